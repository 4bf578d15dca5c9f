import { isDeepStrictEqual } from 'node:util';
import { NoAnswerError, OutputError, type Suspect } from '../core/errors.js';
import type { Cited, Shape } from '../core/shape.js';
import { shorten } from '../core/text.js';
import { expectWhole, isPartial, survey } from '../drive/survey.js';
import { bind, unshown, unsupported } from '../flows/bindings/index.js';
import { digestOf } from '../flows/digest.js';
import type { Reading } from '../flows/flow.js';
import { decodeCited, plainValue } from '../model/output/index.js';
import { summarize } from '../screen/describe.js';
import { elementAt, type Screen } from '../screen/screen.js';
import { objectionTo, type Answer } from './answer-check.js';
import { ask, type Checked } from './ask.js';
import { isPictured } from './evidence.js';
import type { Output } from './goal.js';
import { guard, rejected } from './guardrails/guard.js';
import { mayReplace, objectionFrom } from './guardrails/steering.js';
import type { Job } from './job.js';
import { contextOf, parse, partsOf, showOutput } from './output.js';
import { conversationLines } from './prompts/conversation.js';
import { readerOf, type ReaderAnswer } from './prompts/reader.js';
import { goalLines, sections } from './prompts/shared.js';
import { historyOf } from './recall.js';

const OUTPUT_RETRIES = 3;

function hasRows(shape: Shape): boolean {
  if (shape.kind === 'object') return Object.values(shape.fields).some(hasRows);
  if (shape.kind === 'union') return shape.options.some(hasRows);
  return shape.kind === 'list' || shape.kind === 'record' || shape.kind === 'tuple';
}

/** Whether the answer says something about what is not there, as a count, a "no" or a missing field does. */
function speaksOfAll(cited: Cited, page: Screen): boolean {
  return partsOf(cited).some((part) => {
    if (part.kind !== 'leaf') return true;
    const element = elementAt(page, part.ref ?? 0);
    return element?.role === 'list' || (typeof part.value === 'boolean' && element?.checked === undefined);
  });
}

type Answered = Answer & { value: unknown; reason: string };

interface Extraction {
  output: Output;
  /** What was wrong with an earlier answer. */
  objection?: string;
  /** The answers that a guardrail has rejected. */
  refused?: unknown[];
  /** Uses up one of the goal's `outputRetries`, whatever was wrong. */
  mayRetry: () => boolean;
}

/** Resolves to undefined where the model has to see the whole page first. */
async function readPage(
  job: Job,
  { output, objection, mayRetry }: Extraction,
  page: Screen,
): Promise<Answered | undefined> {
  const { goal, wording, operator } = job;
  const isSurveyed = page !== operator.screen;
  const isWhole = isSurveyed || !isPartial(page);
  // A value that the screen bears out and the schema refuses is the app's doing.
  let suspect: Suspect = 'model';
  const check = async ({ found, reason, output: json }: ReaderAnswer): Promise<Checked<Answered | undefined>> => {
    if (found !== 'yes' && !isWhole) return { value: undefined };
    if (found === 'scroll') return { problem: 'This is the whole page.' };
    if (found === 'no' && !output.shape.missing)
      throw new NoAnswerError(`The answer is not on the screen: ${reason}\nScreen: ${summarize(page)}`);
    const decoded = decodeCited(output.shape, json);
    if ('problem' in decoded) return decoded;
    const { cited } = decoded;
    if (!isWhole && speaksOfAll(cited, page)) return { value: undefined };
    if (hasRows(output.shape) || speaksOfAll(cited, page)) expectWhole(page);
    const problem = unsupported(cited, contextOf(job, output, page));
    if (problem) return { problem };
    const plain = plainValue(output.shape, cited);
    const parsed = await parse(job, output, { plain, cited, page });
    if ('problem' in parsed && unshown(cited, page).length === 0) suspect = 'app';
    return 'problem' in parsed ? parsed : { value: { value: parsed.value, plain, cited, page, isSurveyed, reason } };
  };
  const text = sections(
    goalLines(
      goal.kind === 'run' ? 'Read the output that the answer format describes, now that this goal is done' : 'Read',
      wording,
    ),
    conversationLines(job),
    output.shape.description && `The output: ${output.shape.description}`,
    ...historyOf(job),
    objection,
    'Screen:',
  );
  const wantsPicture = page.elements.some(isPictured);
  const result = await ask(job, readerOf(output.shape), { text, screen: page, wantsPicture, check, mayRetry });
  if ('problem' in result)
    throw new OutputError(`What the model read does not fit the output's schema, or the screen.\n${result.problem}`, {
      suspect,
    });
  return result.value;
}

type Bound = Answered & { bound: ReturnType<typeof bind> };

async function readingOf(job: Job, output: Output, { plain, cited, page, isSurveyed, bound }: Bound): Promise<Reading> {
  const { operator, wording } = job;
  if ('binding' in bound) return hasRows(output.shape) || speaksOfAll(cited, page) ? { ...bound, scroll: true } : bound;
  job.record.notes.push(
    `The output cannot be read without a model, so it replays only while the screen is unchanged: ${bound.reason}`,
  );
  const whole = isSurveyed ? page : await survey(operator);
  return { digest: digestOf({ page: whole, wording, proof: [] }), answer: plain };
}

async function readAnswer(job: Job, request: Extraction): Promise<Bound> {
  const { operator } = job;
  const glance = hasRows(request.output.shape) ? undefined : await readPage(job, request, operator.screen);
  const answered = glance ?? (await readPage(job, request, await survey(operator)));
  if (!answered) throw new OutputError('The page could not be seen whole.', { suspect: 'model' });
  return { ...answered, bound: bind(answered.cited, contextOf(job, request.output, answered.page)) };
}

/** Typed data that code reads back from the cited elements needs no second opinion. All else gets one. */
async function readChecked(job: Job, request: Extraction, doubted: unknown[] = []): Promise<Bound> {
  const { output, refused = [] } = request;
  const answer = await readAnswer(job, request);
  if (isAmong(refused, answer)) return answer;
  const isProved = output.schema && 'binding' in answer.bound && unshown(answer.cited, answer.page).length === 0;
  const objection = isProved && refused.length === 0 ? undefined : await objectionTo(answer, output, job);
  if (objection === undefined) return answer;
  if (!isAmong(doubted, answer) && request.mayRetry())
    return readChecked(job, { ...request, objection: `An earlier answer was found wrong: ${objection}` }, [
      ...doubted,
      answer.plain,
    ]);
  throw new OutputError(
    `The answer ${shorten(JSON.stringify(answer.plain) ?? 'nothing', 160)} failed its check: ${objection}\n` +
      'If it has to be worked out, read its parts and work it out in the spec.',
    { suspect: 'model' },
  );
}

function isAmong(earlier: unknown[], { plain }: Answer): boolean {
  return earlier.some((other) => isDeepStrictEqual(other, plain));
}

/** Reads until the guardrails accept an answer. One that the model stands by is not put to them twice. */
async function readGuarded(job: Job, request: Extraction, isFinal: boolean): Promise<Bound> {
  const { output, mayRetry } = request;
  const plains: unknown[] = [];
  for (let was = await readChecked(job, request); ;) {
    await showOutput(job, output, was);
    const rejection = await guard(job, was.value);
    if (!rejection) return was;
    if (isFinal) throw rejected(rejection, 'This is likely a fault in the app.');
    if (!mayRetry()) throw rejected(rejection, 'The option outputRetries allows no further reading.');
    plains.push(was.plain);
    const again = { ...request, objection: objectionFrom(rejection, was), refused: plains };
    const now = await readChecked(job, again).catch((error: unknown) => {
      if (!(error instanceof OutputError)) throw error;
    });
    if (!now || isAmong(plains, now) || !(await mayReplace(job, output, { was, now })))
      throw rejected(
        rejection,
        'It was read again, and the screen bears out no other. This is likely a fault in the app.',
      );
    was = now;
  }
}

/**
 * Has the model read the output off the screen, and works out how to read it next time without one. `isFinal` says
 * that a guardrail's rejection does not go back to the model.
 */
export async function extract(
  job: Job,
  output: Output,
  isFinal = false,
): Promise<{ value: unknown; reading: Reading | undefined }> {
  let left = job.goal.options.outputRetries ?? OUTPUT_RETRIES;
  const answered = await readGuarded(job, { output, mayRetry: () => left-- > 0 }, isFinal);
  return { value: answered.value, reading: job.flows && (await readingOf(job, output, answered)) };
}
