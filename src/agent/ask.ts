import { z } from 'zod/v4';
import { LimitError, messageOf, ModelError } from '../core/errors.js';
import { count, shorten } from '../core/text.js';
import { spentSince } from '../core/usage.js';
import { render } from '../drive/picture.js';
import { KEEP_TO_SCHEMA } from '../model/answer.js';
import type { JsonSchema, Model, ModelReply, ModelRequest } from '../model/model.js';
import { describeScreen } from '../screen/describe.js';
import type { Screen } from '../screen/screen.js';
import { expectSight } from './context/sight.js';
import type { Job, Seat } from './job.js';
import { sections } from './prompts/shared.js';

const TRIES = 3;
/** Characters. A wrong answer can have a fault in each of a thousand items, and they would all be sent back. */
const LONGEST_PROBLEM = 1000;
/** Characters, and some 100,000 tokens. A page of a thousand rows takes a fifth of it. */
const LONGEST_QUESTION = 400_000;
/** Reasoning counts as output, so this is far more than an answer's own length. */
export const OUTPUT_TOKENS = 6000;

/** The unchanging part of a kind of request. */
export interface Prompt<Answer> {
  name: string;
  seat: Seat;
  system: string;
  answer: z.ZodType<Answer>;
  json: JsonSchema;
  outputTokens?: number;
}

export type Checked<T> = { value: T } | { problem: string };

export interface Question<Answer, T> {
  /** It ends with the heading of the screen, if there is one. */
  text: string;
  screen?: Screen;
  /** Asked after each refused answer, in place of the usual number of tries. */
  mayRetry?: () => boolean;
  /** Whether a model that sees on `vision: 'auto'` gets a picture. */
  wantsPicture: boolean;
  /**
   * Holds the answer against the screen. The model hears of a problem, and answers again.
   * `hadPicture` says whether it was sent one for this answer, which a server can refuse at any time.
   */
  check(answer: Answer, hadPicture: boolean): Checked<T> | Promise<Checked<T>>;
}

async function pictureFor({ operator }: Job, { vision }: Model, wanted: boolean): Promise<ModelRequest['picture']> {
  if (vision === false || (vision === 'auto' && !wanted)) return undefined;
  const picture = await operator.picture();
  return picture && { jpeg: await render(picture), size: operator.screen.size };
}

function expectShort({ length }: string): void {
  if (length <= LONGEST_QUESTION) return;
  throw new LimitError(
    `The page is too large to show to a model: the request has ${count(length, 'character')}, and may have ` +
      `${LONGEST_QUESTION}.\nHave the app show less at once, for instance by a search or a filter.`,
  );
}

/** One request, of which the record and the listener hear however it ends. */
async function call(
  job: Job,
  model: Model,
  { screen, ...request }: ModelRequest & { screen: string | undefined },
): Promise<ModelReply> {
  const { clock, meter } = job;
  const [before, start] = [{ ...meter.usage }, performance.now()];
  const tell = (answer: unknown, fault: string | undefined, hadPicture: boolean) => {
    const thinking = { ...spentSince(before, meter.usage), duration: Math.round(performance.now() - start), screen };
    job.timeline.noteCall(model.name, thinking);
    const { schema, system, text, picture } = request;
    const jpeg = hadPicture ? picture?.jpeg : undefined;
    job.listener.asked?.({ prompt: schema.name, model: model.name, system, text, jpeg, answer, fault, thinking });
  };
  const reply = await clock
    .hold(() => model.ask(request, meter, clock.signal))
    .catch((error: unknown) => {
      tell(undefined, job.operator.mask.secrets.mask(messageOf(error)), true);
      throw error;
    });
  tell(reply.json, reply.fault?.why, reply.hadPicture);
  return reply;
}

/** Asks about the goal that is running. */
export async function ask<Answer, T>(
  job: Job,
  prompt: Prompt<Answer>,
  question: Question<Answer, T>,
): Promise<Checked<T>> {
  const screen = question.screen && describeScreen(question.screen);
  const enclosure = question.screen && (await job.context?.enclosureFor(prompt.name, question.screen));
  const text = sections(screen === undefined ? question.text : `${question.text}\n${screen}`, enclosure?.text);
  expectShort(text);
  const model = await job.clock.hold(() => job.model(prompt.seat));
  expectSight(model, enclosure);
  const picture = question.screen && (await pictureFor(job, model, question.wantsPicture));
  const base = {
    system: prompt.system,
    screen,
    picture,
    files: enclosure?.files,
    schema: { name: prompt.name, json: prompt.json },
    effort: job.goal.options.effort,
    maxOutputTokens: prompt.outputTokens ?? OUTPUT_TOKENS,
  };
  const send = async (refusal: string) => {
    const reply = await call(job, model, { ...base, text: text + refusal });
    expectSight(model, enclosure);
    job.record.notes.push(...reply.notes);
    return reply;
  };
  return untilAccepted({ model, send }, prompt, question);
}

interface Respondent {
  model: Model;
  /** Sends the question with this at its end: why the last answer was refused, or nothing. */
  send(refusal: string): Promise<ModelReply>;
}

/** Asks until an answer passes its check, a few times at most. Answers that are not even well formed are a `ModelError`. */
export async function untilAccepted<Answer, T>(
  respondent: Respondent,
  prompt: Pick<Prompt<Answer>, 'answer'>,
  question: Pick<Question<Answer, T>, 'check' | 'mayRetry'>,
): Promise<Checked<T>> {
  const { model } = respondent;
  let problem = '';
  let fix: string | undefined;
  let tries = 0;
  const { mayRetry = () => tries < TRIES } = question;
  do {
    tries++;
    const reply = await respondent.send(problem && `\n\nYour last answer was refused: ${problem}`);
    const parsed = prompt.answer.safeParse(reply.json);
    if (!parsed.success && !reply.fault) model.describeSchemas();
    fix = parsed.success ? undefined : (reply.fault?.fix ?? KEEP_TO_SCHEMA);
    const checked = parsed.success
      ? await question.check(parsed.data, reply.hadPicture)
      : { problem: reply.fault?.why ?? shorten(z.prettifyError(parsed.error), LONGEST_PROBLEM) };
    if ('value' in checked) return checked;
    ({ problem } = checked);
  } while (mayRetry());
  if (fix === undefined) return { problem };
  throw new ModelError(
    `The model "${model.name}" gave no usable answer in ${tries} ${tries === 1 ? 'try' : 'tries'}. The last one: ${problem}\n${fix}`,
  );
}
