import type { Action } from '../core/actions.js';
import { area } from '../core/geometry.js';
import type { Change, Entry, Source, StepRecord } from '../core/record.js';
import { riskOfLabel, type Risk } from '../core/risk.js';
import { shorten } from '../core/text.js';
import { entrust } from '../drive/entrust.js';
import { marksOf, perform } from '../drive/perform.js';
import { visiblePart } from '../drive/scroll.js';
import type { Route } from '../flows/flow.js';
import { describeCheck } from '../screen/check.js';
import { labelOf } from '../screen/context.js';
import { describeElement, describeScreen } from '../screen/describe.js';
import type { Element } from '../screen/screen.js';
import type { Target } from '../screen/target.js';
import type { Job } from './job.js';
import { stepTitle } from './titles.js';

/** Does work under a heading in the report. It calls `show` at the moment whose screen belongs there. */
function enter<T>(job: Job, entry: Entry, work: (show: () => Promise<void>) => Promise<T>): Promise<T> {
  const { operator, listener, timeline } = job;
  return listener.entry(entry, (tell) => {
    const show = async () => {
      const { screen } = operator;
      entry.size = screen.size;
      const picture = listener.wantsPictures ? await operator.picture() : undefined;
      tell({ picture, screen: () => describeScreen(screen) });
    };
    return timeline.enter(entry, () => work(show));
  });
}

export interface OpenStep {
  record: StepRecord;
  /** Takes the step's picture, with the target marked, and does the action. */
  act: (action: Action<Element>) => Promise<void>;
}

export interface StepStart {
  action: Action<Target>;
  /** Defaults to that of the action. */
  title?: string;
  thought: string | undefined;
  /** The model's mark. */
  risk?: Risk;
  source: Source;
}

/** Does the work of one step under its own heading in the report, and counts it against the limits. */
export async function takeStep<T>(
  job: Job,
  { action, title = stepTitle(action, job.wording), thought, risk, source }: StepStart,
  work: (step: OpenStep) => Promise<T>,
): Promise<T> {
  const { operator, goal, wording } = job;
  job.meter.expectStep();
  const record: StepRecord = { title, action: action.do, thought, source, duration: 0 };
  job.record.steps.push(record);
  return enter(job, record, (show) => {
    const act = async (resolved: Action<Element>) => {
      record.risk = risk ?? (resolved.do === 'tap' && resolved.on ? riskOfLabel(labelOf(resolved.on)) : undefined);
      await job.approver.clear(job, record, resolved);
      job.meter.step();
      record.marks = marksOf(resolved, operator.screen);
      await show();
      const sender = { vars: goal.vars, wording, lock: job.lock?.id, isReplayed: record.source === 'replayed' };
      await perform(operator, entrust(operator, resolved, sender), (name) => job.context?.files.take(name));
    };
    return work({ record, act });
  });
}

/** Puts what the agent looked at in the report, with the elements that it went by outlined. */
export function showFinding(job: Job, entry: Entry, elements: Element[] = []): Promise<void> {
  return underFinding(job, { entry, elements }, async () => {});
}

/** Shows a finding, and does what follows from it under its heading. */
export async function underFinding(
  job: Job,
  { entry, elements }: { entry: Entry; elements: Element[] },
  work: () => Promise<void>,
): Promise<void> {
  const { screen } = job.operator;
  const isInView = (element: Element) =>
    screen.elements.some(({ name, bounds }) => name === element.name && Math.abs(bounds.y - element.bounds.y) < 3);
  const boxes = elements
    .filter(isInView)
    .map((element) => visiblePart(element, screen))
    .filter(area);
  const finding = { ...entry, marks: { boxes, path: [] } };
  job.record.findings.push(finding);
  await enter(job, finding, (show) => show().then(work));
}

export function noteHeal({ record }: Job, heal: string, step?: StepRecord): void {
  record.source = 'healed';
  record.heals.push(heal);
  if (step) Object.assign(step, { source: 'healed', heals: [...(step.heals ?? []), heal] });
}

/** A heal that puts one thing for another. */
export function noteChange(job: Job, change: Change, step?: StepRecord): void {
  noteHeal(job, `${change.was} is now ${change.now}`, step);
  for (const record of [job.record, step]) if (record) record.changes = [...(record.changes ?? []), change];
}

export interface ShownProof extends Pick<Route, 'proof' | 'judged'> {
  evidence: Element[];
  thought?: string;
  /** What it proves, where that could have been either. */
  answer?: boolean;
}

export async function showProof(job: Job, { proof, judged, evidence, thought, answer }: ShownProof): Promise<void> {
  const absences = proof.filter((check) => 'absent' in check).map((check) => describeCheck(check, job.wording));
  const checks = [...evidence.map((element) => describeElement(element)), ...absences].join(', ');
  const basis = judged?.picture ? 'Judged from the picture' : judged ? 'Judged' : 'Proof';
  const kind = answer === undefined ? basis : `${answer ? 'Yes' : 'No'}. ${basis}`;
  await showFinding(job, { title: checks ? `${kind}: ${shorten(checks, 200)}` : kind, thought }, evidence);
}
