import type { Suspect } from '../core/errors.js';
import { pictureHash } from '../drive/picture.js';
import { expectWhole, isPartial, survey } from '../drive/survey.js';
import { digestOf } from '../flows/digest.js';
import type { Journey, Outcome } from '../flows/record/route.js';
import { needsWholePage } from '../screen/check.js';
import { isBlank } from '../screen/describe.js';
import { buildScreen, elementAt, type Element, type Screen } from '../screen/screen.js';
import { ask, type Checked } from './ask.js';
import { absencesOf, checkEvidence } from './evidence.js';
import type { Job } from './job.js';
import { whyNoProgress } from './novelty.js';
import { conversationLines } from './prompts/conversation.js';
import { JUDGE, type JudgeAnswer } from './prompts/judge.js';
import { goalLines, sections, stepLines } from './prompts/shared.js';
import { recalledLines } from './recall.js';

/** Older ones are left out, so that a long goal's requests do not grow. */
const MESSAGES_SHOWN = 20;

/** A verdict whose evidence code has found on the screen. */
export interface Proved {
  holds: boolean;
  reason: string;
  outcome: Outcome;
  evidence: Element[];
  /** The goal asks a question, which is still to be answered. */
  asks: boolean;
}

export interface Undecided {
  holds: undefined;
  reason: string;
  suspect: Suspect;
  /** Code refused the judge's evidence. The goal may well have been reached, so to act again could order twice. */
  isRefused?: boolean;
}

export type Verdict = Proved | Undecided;

/** The page with the toasts that came during the goal, which are evidence although they have gone. */
export function withPastToasts({ operator }: Job, page: Screen): Screen {
  const toasts = operator.messages
    .slice(-MESSAGES_SHOWN)
    .map(({ element }) => element)
    .filter(({ role }) => role === 'toast');
  const gone = new Map(
    toasts
      .filter(({ name }) => !page.elements.some((other) => other.name === name))
      .map((toast) => [toast.name, toast]),
  );
  return gone.size ? buildScreen({ ...page, nodes: [...page.roots, ...gone.values()] }) : page;
}

/** Whether the judge has to see the whole page before this answer can count. */
function needsAllOfIt(answer: JudgeAnswer, page: Screen): boolean {
  const countsRows = answer.evidence.some(({ ref }) => elementAt(page, ref)?.role === 'list');
  return answer.verdict === 'scroll' || answer.basis === 'judgement' || countsRows;
}

/** Resolves to undefined where the judge has to see the whole page first. */
async function judgePage(job: Job, visible: Screen, journey: Journey | undefined): Promise<Verdict | undefined> {
  const { goal, wording, operator } = job;
  const page = withPastToasts(job, visible);
  const isWhole = visible !== operator.screen || !isPartial(visible);
  let suspect: Suspect = 'model';
  const check = async (answer: JudgeAnswer, hadPicture: boolean): Promise<Checked<Verdict | undefined>> => {
    const { verdict, reason, basis, asks } = answer;
    if (!isWhole && needsAllOfIt(answer, page)) return { value: undefined };
    if (verdict === 'scroll') return { problem: 'This is the whole page' };
    if (verdict === 'unsure') return { value: { holds: undefined, reason, suspect: 'goal' } };
    if (verdict === 'no' && goal.kind === 'run')
      return { value: { holds: false, reason, outcome: { proof: [] }, evidence: [], asks } };
    const seen = basis === 'picture' && hadPicture ? await operator.picture() : undefined;
    if (basis === 'picture' && !seen) return { problem: 'You were given no picture' };
    const checked = checkEvidence(answer, job, page);
    if ('problem' in checked) return checked;
    const { proof, evidence } = checked.value;
    const pleading = { proof, evidence, needsNoChange: answer.unchanged || asks, isPictured: seen !== undefined };
    const stale = journey && whyNoProgress(journey, pleading, wording);
    suspect = stale ? 'app' : 'model';
    if (stale) return { problem: stale };
    if (basis === 'judgement' || proof.some(needsWholePage)) expectWhole(page);
    // Code can look for missing words by itself. The judge has to see the rest only if they turn up there.
    if (!isWhole && answer.absent.length && 'problem' in absencesOf(answer, job, await survey(operator)))
      return { value: undefined };
    const picture = seen && pictureHash(seen);
    const judged =
      basis === 'evidence'
        ? undefined
        : digestOf({ page: picture ? operator.screen : visible, wording, proof }, picture);
    return { value: { holds: verdict === 'yes', reason, outcome: { proof, judged }, evidence, asks } };
  };
  const text = sections(
    goalLines(goal.kind === 'run' ? 'Goal' : 'Claim', wording),
    conversationLines(job),
    goal.kind === 'run' && stepLines(job.record.steps),
    recalledLines(job, ' If the verdict rests on it, the basis is "judgement".'),
    `Screen${page === visible ? '' : ', ending with toasts that came and went'}:`,
  );
  const result = await ask(job, JUDGE, { text, screen: page, wantsPicture: true, check });
  return 'value' in result
    ? result.value
    : { holds: undefined, reason: `The judge's evidence was refused. ${result.problem}.`, suspect, isRefused: true };
}

/** Has a model that saw none of the actor's thoughts say whether the goal was reached, or the claim is true. */
export async function judge(job: Job, journey?: Journey): Promise<Verdict> {
  const { operator } = job;
  if (isBlank(operator.screen)) return { holds: undefined, reason: 'The screen is blank.', suspect: 'app' };
  const verdict =
    (await judgePage(job, operator.screen, journey)) ?? (await judgePage(job, await survey(operator), journey));
  return verdict ?? { holds: undefined, reason: 'The page could not be seen whole.', suspect: 'model' };
}

/** Who is likely at fault for a verdict that is not the one wanted. */
export function suspectOf(verdict: Verdict): Suspect {
  return verdict.holds === undefined ? verdict.suspect : 'app';
}

export function noteDigest({ record, flows }: Job, { judged }: Outcome): void {
  if (!judged) return;
  if (judged.picture) record.notes.push('Judged from the picture, which code cannot check.');
  if (flows)
    record.notes.push(
      `The verdict is a judgement, so it replays only while the ${judged.picture ? 'picture' : 'screen'} is unchanged.`,
    );
}
