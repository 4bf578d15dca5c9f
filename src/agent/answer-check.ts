import type { Cited } from '../core/shape.js';
import { quote } from '../core/text.js';
import { spoken } from '../core/vars.js';
import { survey } from '../drive/survey.js';
import { inventedIn, unshown } from '../flows/bindings/index.js';
import { patternOf } from '../flows/record/proof.js';
import { shapeKey } from '../model/output/index.js';
import { describeElement } from '../screen/describe.js';
import type { Element, Screen } from '../screen/screen.js';
import { ask, type Checked } from './ask.js';
import { showsPrivateValue } from './disclose.js';
import { citedOn, isPictured } from './evidence.js';
import type { Output } from './goal.js';
import type { Job } from './job.js';
import { CHECKER, type CheckerAnswer } from './prompts/checker.js';
import { conversationLines } from './prompts/conversation.js';
import { goalLines, sections } from './prompts/shared.js';
import { historyOf } from './recall.js';

/** An output as the model read it. */
export interface Answer {
  plain: unknown;
  cited: Cited;
  page: Screen;
  /** The page was scrolled through for it. */
  isSurveyed: boolean;
}

function evidenceOf(answer: CheckerAnswer, page: Screen, { wording }: Job): Checked<Element[]> {
  const cited = citedOn(page, answer.evidence);
  if ('problem' in cited) return cited;
  const misquoted = cited.value.find((citation) => patternOf(citation, wording) === undefined);
  if (misquoted) {
    const { ref, element, text } = misquoted;
    return { problem: `${ref} is ${describeElement(element)}, which does not say ${quote(text)}` };
  }
  const evidence = cited.value.map(({ element }) => element);
  return evidence.length ? { value: evidence } : { problem: 'A verdict needs evidence' };
}

/** Has a second model hold an answer against a fresh read of the screen. The value is what it finds wrong. */
async function secondOpinion(answer: Answer, output: Output, job: Job): Promise<Checked<string | undefined>> {
  const { operator, wording, record } = job;
  const { description } = output.shape;
  const doubtful = unshown(answer.cited, answer.page);
  await operator.settle();
  const page = answer.isSurveyed ? await survey(operator) : operator.screen;

  const check = (reply: CheckerAnswer, hadPicture: boolean): Checked<string | undefined> => {
    if (reply.verdict === 'wrong') return { value: reply.reason };
    const evidence = evidenceOf(reply, page, job);
    if ('problem' in evidence) return evidence;
    if (doubtful.some(({ value }) => typeof value === 'number') && showsPrivateValue(evidence.value))
      return { value: 'It would be worked out from a private value, which no model sees.' };
    const isFromPicture = doubtful.length > 0 && hadPicture && evidence.value.some(isPictured);
    if (isFromPicture) record.notes.push('Read from the picture, which code cannot check.');
    const question = `${spoken(wording)} ${description ?? ''} ${shapeKey(output.shape)}`;
    const grounds = { evidence: evidence.value, all: page.elements, question, locale: job.flows?.key.locale };
    const invented = (isFromPicture ? [] : doubtful)
      .map(({ value }) => inventedIn(value, grounds))
      .find((part) => part !== undefined);
    if (invented !== undefined)
      return { problem: `${JSON.stringify(invented)} is not on the screen, and does not follow from that evidence` };
    return { value: undefined };
  };
  const text = sections(
    goalLines(job.goal.kind === 'run' ? 'Goal, whose steps are done' : 'Question', wording),
    conversationLines(job),
    ...historyOf(job),
    description && `Asked for: ${description}`,
    output.schema && `Form: ${shapeKey(output.shape)}`,
    `Answer: ${JSON.stringify(answer.plain)}`,
    'Screen:',
  );
  return ask(job, CHECKER, { text, screen: page, wantsPicture: page.elements.some(isPictured), check });
}

/** Whether the answer is found wrong, which is more than that it could not be proved right. */
export async function isRefuted(answer: Answer, output: Output, job: Job): Promise<boolean> {
  const result = await secondOpinion(answer, output, job);
  return 'value' in result && result.value !== undefined;
}

/** Resolves to why the answer cannot be taken for right. */
export async function objectionTo(answer: Answer, output: Output, job: Job): Promise<string | undefined> {
  const result = await secondOpinion(answer, output, job);
  return 'value' in result ? result.value : `${result.problem}.`;
}
