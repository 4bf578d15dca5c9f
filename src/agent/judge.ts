import { quote } from '../core/text.js';
import { pictureHash } from '../drive/picture.js';
import { expectWhole, isPartial, survey } from '../drive/survey.js';
import { digestOf } from '../flows/digest.js';
import { proofOf, type Evidence } from '../flows/record/proof.js';
import type { Outcome } from '../flows/record/route.js';
import { needsWholePage, witnesses, type Check } from '../screen/check.js';
import { titleOf } from '../screen/context.js';
import { describeElement, describeScreen } from '../screen/describe.js';
import { hasWildcard, varsIn, withVars } from '../screen/pattern.js';
import { buildScreen, elementAt, withoutToasts, type Element, type Screen } from '../screen/screen.js';
import { ask, type Checked } from './ask.js';
import type { Job } from './job.js';
import { JUDGE, type JudgeAnswer } from './prompts/judge.js';
import { goalLines, sections, stepLines } from './prompts/shared.js';

/** A verdict whose evidence code has found on the screen. */
export interface Proved {
  holds: boolean;
  reason: string;
  outcome: Outcome;
  evidence: Element[];
  /** The goal asks a question, which is still to be answered. */
  asks: boolean;
}

export type Verdict = Proved | { holds: undefined; reason: string };

/** The page with the toasts that came during the goal, which are evidence although they have gone. */
export function withPastToasts({ operator }: Job, page: Screen): Screen {
  const toasts = operator.messages.map(({ element }) => element).filter(({ role }) => role === 'toast');
  const gone = new Map(
    toasts
      .filter(({ name }) => !page.elements.some((other) => other.name === name))
      .map((toast) => [toast.name, toast]),
  );
  return gone.size ? buildScreen({ ...page, nodes: [...page.roots, ...gone.values()] }) : page;
}

function absencesOf({ absent }: JudgeAnswer, job: Job, page: Screen): Checked<Check[]> {
  const { wording } = job;
  const screen = job.record.steps.length ? withoutToasts(page) : page;
  const checks = absent.map((words) => ({ absent: varsIn(words).length ? words : withVars(words, wording) }));
  for (const check of checks) {
    const [there] = witnesses(check, { screen, wording });
    if (there) return { problem: `${quote(check.absent)} is not absent: the page has ${describeElement(there)}` };
    const isVacuous =
      !check.absent.trim() || hasWildcard(check.absent) || varsIn(check.absent).some((name) => !(name in wording.vars));
    if (isVacuous)
      return { problem: `${quote(check.absent)} cannot be looked for. Give plain words, or a var of the sentence` };
  }
  return { value: checks };
}

function checkEvidence(answer: JudgeAnswer, job: Job, page: Screen): Checked<{ proof: Check[]; evidence: Element[] }> {
  const cited: Evidence[] = [];
  for (const { ref, text, byPosition } of answer.evidence) {
    const element = elementAt(page, ref);
    if (!element) return { problem: `The screen has no element ${ref}` };
    cited.push({ element, text, byPosition });
  }
  const present = proofOf(cited, { screen: page, wording: job.wording });
  if ('problem' in present) return present;
  const absent = absencesOf(answer, job, page);
  if ('problem' in absent) return absent;
  const proof = [...present.checks, ...absent.value];
  // Only an absence or a picture can stand with nothing to point to.
  const mayBeBare = answer.basis === 'picture' || (answer.basis === 'judgement' && job.goal.kind === 'see');
  if (proof.length === 0 && !mayBeBare) return { problem: 'A verdict needs evidence' };
  if (answer.absent.length && cited.length === 0)
    return {
      problem: 'Words are absent from any other screen too. Also cite an element that shows which screen this is',
    };
  const isOnlyFrame = cited.every(({ element }) => element === titleOf(page) || element.role === 'tab');
  if (answer.verdict === 'no' && answer.basis === 'evidence' && isOnlyFrame && answer.absent.length === 0) {
    return {
      problem:
        'That evidence would be there if the claim were true. Cite what belies it, give the words that are absent, or use the basis "judgement"',
    };
  }
  return { value: { proof, evidence: cited.map(({ element }) => element) } };
}

/** Whether the judge has to see the whole page before this answer can count. */
function needsAllOfIt(answer: JudgeAnswer, page: Screen): boolean {
  const countsRows = answer.evidence.some(({ ref }) => elementAt(page, ref)?.role === 'list');
  return answer.verdict === 'scroll' || answer.basis === 'judgement' || countsRows;
}

/** Undefined asks for the whole page. */
async function judgePage(job: Job, visible: Screen): Promise<Verdict | undefined> {
  const { goal, wording, operator } = job;
  const page = withPastToasts(job, visible);
  const isWhole = visible !== operator.screen || !isPartial(visible);
  const canSee = (await job.clock.hold(() => job.model('judge'))).vision !== false;
  const seen = canSee ? await operator.picture() : undefined;
  const check = async (answer: JudgeAnswer): Promise<Checked<Verdict | undefined>> => {
    const { verdict, reason, basis, asks } = answer;
    if (!isWhole && needsAllOfIt(answer, page)) return { value: undefined };
    if (verdict === 'scroll') return { problem: 'This is the whole page' };
    if (verdict === 'unsure') return { value: { holds: undefined, reason } };
    if (verdict === 'no' && goal.kind === 'run')
      return { value: { holds: false, reason, outcome: { proof: [] }, evidence: [], asks } };
    if (basis === 'picture' && !seen) return { problem: 'You were given no picture' };
    const checked = checkEvidence(answer, job, page);
    if ('problem' in checked) return checked;
    const { proof, evidence } = checked.value;
    if (basis === 'judgement' || proof.some(needsWholePage)) expectWhole(page);
    // Code can look for missing words by itself. The judge has to see the rest only if they turn up there.
    if (!isWhole && answer.absent.length && 'problem' in absencesOf(answer, job, await survey(operator)))
      return { value: undefined };
    const picture = basis === 'picture' && seen ? pictureHash(seen) : undefined;
    const judged =
      basis === 'evidence'
        ? undefined
        : digestOf({ page: picture ? operator.screen : visible, wording, proof }, picture);
    return { value: { holds: verdict === 'yes', reason, outcome: { proof, judged }, evidence, asks } };
  };
  const text = sections(
    goalLines(goal.kind === 'run' ? 'Goal' : 'Claim', wording),
    goal.kind === 'run' && stepLines(job.record.steps),
    `Screen${page === visible ? '' : ', ending with toasts that came and went'}:\n${describeScreen(page)}`,
  );
  const result = await ask(job, JUDGE, { text, wantsPicture: true, check });
  return 'value' in result
    ? result.value
    : { holds: undefined, reason: `The judge's evidence was refused. ${result.problem}.` };
}

/** Has a model that saw none of the actor's thoughts say whether the goal was reached, or the claim is true. */
export async function judge(job: Job): Promise<Verdict> {
  const verdict = (await judgePage(job, job.operator.screen)) ?? (await judgePage(job, await survey(job.operator)));
  return verdict ?? { holds: undefined, reason: 'The page could not be seen whole.' };
}

export function noteDigest({ record, flows }: Job, { judged }: Outcome): void {
  if (!judged) return;
  if (judged.picture) record.notes.push('Judged from the picture, which code cannot check.');
  if (flows)
    record.notes.push(
      `The verdict is a judgement, so it replays only while the ${judged.picture ? 'picture' : 'screen'} is unchanged.`,
    );
}
