import { OutputError, type Suspect } from '../core/errors.js';
import type { Cited, Shape } from '../core/shape.js';
import { shorten } from '../core/text.js';
import { expectWhole, isPartial, survey } from '../drive/survey.js';
import { bind, readBinding, unshown, unsupported, type BindingContext } from '../flows/bindings/index.js';
import { digestOf, isUnchanged } from '../flows/digest.js';
import type { Reading } from '../flows/flow.js';
import { patiently, type Stage } from '../flows/replay/stage.js';
import { decodeCited, parseOutput, plainValue } from '../model/output/index.js';
import { describeScreen, summarize } from '../screen/describe.js';
import { elementAt, type Screen } from '../screen/screen.js';
import { objectionTo, type Answer } from './answer-check.js';
import { ask, type Checked } from './ask.js';
import type { Output } from './goal.js';
import type { Job } from './job.js';
import { showFinding } from './journal.js';
import { readerOf, type ReaderAnswer } from './prompts/reader.js';
import { goalLines, sections } from './prompts/shared.js';

/** An output as it was read, before the user's schema has parsed it. */
interface Read {
  plain: unknown;
  cited?: Cited;
  page: Screen;
}

function hasRows(shape: Shape): boolean {
  if (shape.kind === 'object') return Object.values(shape.fields).some(hasRows);
  if (shape.kind === 'union') return shape.options.some(hasRows);
  return shape.kind === 'list' || shape.kind === 'record' || shape.kind === 'tuple';
}

function partsOf(cited: Cited): Cited[] {
  switch (cited.kind) {
    case 'leaf':
    case 'missing':
      return [cited];
    case 'list':
      return cited.items.flatMap(partsOf);
    case 'object':
      return Object.values(cited.fields).flatMap(partsOf);
    case 'record':
      return cited.entries.flatMap(({ key, value }) => [key, value].flatMap(partsOf));
    case 'union':
      return partsOf(cited.value);
  }
}

/** Whether the answer says something about what is not there, as a count, a "no" or a missing field does. */
function speaksOfAll(cited: Cited, page: Screen): boolean {
  return partsOf(cited).some((part) => {
    if (part.kind !== 'leaf') return true;
    const element = elementAt(page, part.ref ?? 0);
    return element?.role === 'list' || (typeof part.value === 'boolean' && element?.checked === undefined);
  });
}

function contextOf({ wording, flows }: Job, { shape }: Output, screen: Screen): BindingContext {
  return { shape, screen, wording, locale: flows?.key.locale ?? 'en-US' };
}

async function parse({ schema }: Output, plain: unknown): Promise<Checked<unknown>> {
  return schema ? parseOutput(schema, plain) : { value: plain };
}

async function showOutput(job: Job, { plain, cited, page }: Read, thought?: string): Promise<void> {
  const elements = (cited ? partsOf(cited) : []).flatMap((part) =>
    part.kind === 'leaf' ? (elementAt(page, part.ref ?? 0) ?? []) : [],
  );
  await showFinding(job, { title: `Read ${shorten(JSON.stringify(plain) ?? 'nothing', 160)}`, thought }, elements);
}

type Answered = Answer & { value: unknown; reason: string };

interface Request {
  output: Output;
  /** What was wrong with an earlier answer. */
  objection?: string;
}

/** Undefined asks for the whole page. */
async function readPage(job: Job, { output, objection }: Request, page: Screen): Promise<Answered | undefined> {
  const { goal, wording, operator } = job;
  const isSurveyed = page !== operator.screen;
  const isWhole = isSurveyed || !isPartial(page);
  // A value that the screen bears out and the schema refuses is the app's doing.
  let suspect: Suspect = 'model';
  const check = async ({ found, reason, output: json }: ReaderAnswer): Promise<Checked<Answered | undefined>> => {
    if (found !== 'yes' && !isWhole) return { value: undefined };
    if (found === 'scroll') return { problem: 'This is the whole page.' };
    if (found === 'no' && !output.shape.missing)
      throw new OutputError(`The answer is not on the screen: ${reason}\nScreen: ${summarize(page)}`);
    const decoded = decodeCited(output.shape, json);
    if ('problem' in decoded) return decoded;
    const { cited } = decoded;
    if (!isWhole && speaksOfAll(cited, page)) return { value: undefined };
    if (hasRows(output.shape) || speaksOfAll(cited, page)) expectWhole(page);
    const problem = unsupported(cited, contextOf(job, output, page));
    if (problem) return { problem };
    const plain = plainValue(output.shape, cited);
    const parsed = await parse(output, plain);
    if ('problem' in parsed && unshown(cited, page).length === 0) suspect = 'app';
    return 'problem' in parsed ? parsed : { value: { value: parsed.value, plain, cited, page, isSurveyed, reason } };
  };
  const text = sections(
    goalLines(
      goal.kind === 'run' ? 'Read the output that the answer format describes, now that this goal is done' : 'Read',
      wording,
    ),
    output.shape.description && `The output: ${output.shape.description}`,
    objection && `An earlier answer was found wrong: ${objection}`,
    `Screen:\n${describeScreen(page)}`,
  );
  const wantsPicture = page.elements.some(({ role }) => role === 'canvas' || role === 'image');
  const result = await ask(job, readerOf(output.shape), { text, wantsPicture, check });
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

async function readAnswer(job: Job, request: Request): Promise<Bound> {
  const { operator } = job;
  const glance = hasRows(request.output.shape) ? undefined : await readPage(job, request, operator.screen);
  const answered = glance ?? (await readPage(job, request, await survey(operator)));
  if (!answered) throw new OutputError('The page could not be seen whole.', { suspect: 'model' });
  return { ...answered, bound: bind(answered.cited, contextOf(job, request.output, answered.page)) };
}

/** Typed data that code reads back from the cited elements needs no second opinion. All else gets one. */
async function readChecked(job: Job, request: Request): Promise<Bound> {
  const { output } = request;
  const answer = await readAnswer(job, request);
  const isProved = output.schema && 'binding' in answer.bound && unshown(answer.cited, answer.page).length === 0;
  const objection = isProved ? undefined : await objectionTo(answer, output, job);
  if (objection === undefined) return answer;
  if (request.objection === undefined) return readChecked(job, { output, objection });
  throw new OutputError(
    `The answer ${shorten(JSON.stringify(answer.plain) ?? 'nothing', 160)} failed its check: ${objection}\n` +
      'If it has to be worked out, read its parts and work it out in the spec.',
    { suspect: 'model' },
  );
}

/** Has the model read the output off the screen, and works out how to read it next time without one. */
export async function extract(job: Job, output: Output): Promise<{ value: unknown; reading: Reading | undefined }> {
  const answered = await readChecked(job, { output });
  await showOutput(job, answered, answered.reason);
  return { value: answered.value, reading: job.flows && (await readingOf(job, output, answered)) };
}

async function readOnce(job: Job, output: Output, readings: Reading[]): Promise<Read | { miss: string }> {
  const { operator, wording } = job;
  let whole: Screen | undefined;
  let miss = 'the screen is not the one that the model read, and this output needs a model';
  for (const reading of readings) {
    const glance =
      'binding' in reading && !reading.scroll && !whole
        ? readBinding(reading.binding, contextOf(job, output, operator.screen))
        : undefined;
    if (glance && 'cited' in glance)
      return { ...glance, plain: plainValue(output.shape, glance.cited), page: operator.screen };
    const page = (whole ??= await survey(operator));
    if ('digest' in reading || reading.scroll) expectWhole(page);
    if ('digest' in reading) {
      if (await isUnchanged(reading.digest, { page, wording, proof: [] }, operator))
        return { plain: reading.answer, page };
      continue;
    }
    const read = readBinding(reading.binding, contextOf(job, output, page));
    if ('cited' in read) return { ...read, plain: plainValue(output.shape, read.cited), page };
    ({ miss } = read);
  }
  return { miss };
}

/** Reads the output live, by the first of the readings that fits the screen. */
export async function reread(
  job: Job,
  stage: Stage,
  { output, readings }: { output: Output; readings: Reading[] },
): Promise<{ value: unknown } | { miss: string }> {
  const read = await patiently(
    stage,
    () => readOnce(job, output, readings),
    (result) => 'plain' in result,
  );
  if ('miss' in read) return read;
  await showOutput(job, read);
  const parsed = await parse(output, read.plain);
  if ('problem' in parsed)
    throw new OutputError(`What the screen shows does not fit the output's schema.\n${parsed.problem}`);
  return parsed;
}
