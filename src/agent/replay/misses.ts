import { distance } from 'fastest-levenshtein';
import { FlowError, GoalFailedError } from '../../core/errors.js';
import { seconds } from '../../core/text.js';
import type { Sighting } from '../../drive/operator.js';
import type { Step } from '../../flows/flow.js';
import type { Obstacle } from '../../flows/replay/find.js';
import { describeChecks, witnesses, type Check } from '../../screen/check.js';
import { labelOf, neighboursOf } from '../../screen/context.js';
import { describeElement, describeSome, isBlank } from '../../screen/describe.js';
import { describeDifference, isSame, type Difference } from '../../screen/diff.js';
import { fill } from '../../screen/pattern.js';
import { isControl, type Element, type Screen } from '../../screen/screen.js';
import { describeTarget, locate, rowOf, type Target } from '../../screen/target.js';
import { howToGetModel, screenLine } from '../failure.js';
import type { Job } from '../job.js';

const REWRITE = 'If the app now takes other steps on purpose, run the test with -u to record them.';
/** `-u` lets the model go on only where it sees another journey. What looks like a bug fails under it too. */
const RECORD_ANEW = 'If the app changed on purpose, record the goal again with --update-snapshots=all.';

/** What a model made of a miss, where one was asked. */
export interface Opinion {
  finding: 'journey' | 'broken';
  reason: string;
}

function unlikeness(wanted: string, text: string): number {
  return distance(wanted.toLowerCase(), text.toLowerCase()) / Math.max(wanted.length, text.length, 1);
}

/** The elements that come nearest to a target, each with its row. */
export function nearestTo(target: Target, { operator, wording }: Job): string | undefined {
  const [name, around] = [target.name, target.in?.[0]].map((pattern) => pattern && fill(pattern, wording.vars));
  const rowName = (element: Element) =>
    rowOf(element) ? neighboursOf(element).find(({ ref }) => ref < element.ref)?.name : undefined;
  const score = (element: Element) =>
    unlikeness(name ?? '', labelOf(element)) +
    (element.role === target.role ? 0 : 0.3) +
    (around ? unlikeness(around, rowName(element) ?? '') : 0);
  const sameKind = operator.screen.elements.filter(
    (element) => labelOf(element) && isControl(element) === isControl(target),
  );
  const nearest = sameKind.sort((a, b) => score(a) - score(b)).slice(0, 3);
  const lines = nearest.map(
    (element) =>
      describeElement(element) + (around && rowName(element) ? ` in ${JSON.stringify(rowName(element))}` : ''),
  );
  return lines.length ? `Nearest:  ${lines.join(', ')}` : undefined;
}

function adviceOn(job: Job, fault: string, opinion: Opinion | undefined): string {
  if (opinion?.finding === 'journey') return `The journey seems to have changed: ${opinion.reason}\n${REWRITE}`;
  if (opinion) return `This is likely a fault in the app: ${opinion.reason}\n${RECORD_ANEW}`;
  return job.noModel
    ? `${fault}\nIf only the wording changed, a model can heal the flow. ${howToGetModel(job, 'heal it')}`
    : `${fault}\n${RECORD_ANEW}`;
}

export interface TargetMiss {
  at: string;
  step: Step;
  target: Target;
  obstacle: Obstacle;
  /** Why its new name is in another language. */
  foreign?: string;
}

export function describeObstacle(job: Job, target: Target, obstacle: Obstacle): string {
  const { operator, wording } = job;
  const waited = seconds(job.patience);
  const received: Record<Obstacle, string> = {
    missing: `it is not on the page after ${waited}`,
    ambiguous: `${locate(operator.screen, target, wording).length} elements match it`,
    covered: `it is still covered after ${waited}`,
    disabled: `it is still disabled after ${waited}`,
    moving: `it is still moving after ${waited}`,
    swapped: `its name is now on another control than the one with the id "${target.id}"`,
  };
  return received[obstacle];
}

export function targetMiss(
  job: Job,
  { at, target, obstacle, foreign }: TargetMiss,
  opinion?: Opinion,
): FlowError | GoalFailedError {
  const { operator, wording } = job;
  const isApp =
    obstacle === 'disabled' || obstacle === 'swapped' || foreign !== undefined || opinion?.finding === 'broken';
  const failure = {
    at,
    expected: describeTarget(target, wording),
    received: foreign ?? describeObstacle(job, target, obstacle),
    details: [obstacle === 'missing' && nearestTo(target, job), screenLine(operator.screen)],
    advice:
      isApp && !opinion
        ? 'This is likely a fault in the app.'
        : adviceOn(job, 'Either the app is broken or it has changed.', opinion),
  };
  return isApp ? new GoalFailedError(failure) : new FlowError(failure);
}

export interface CheckMiss {
  at: string;
  unmet: Check[];
  surprises: Sighting[];
  /** The screen before the step, and what the step did to it. Unset for a proof. */
  before?: Screen;
  change?: Difference;
}

/** What stands on the screen in place of what a check asks for. */
export function insteadOf(check: Check, job: Job): string | undefined {
  const {
    operator: { screen },
    wording,
  } = job;
  const found = 'absent' in check ? witnesses(check, { screen, wording }) : locate(screen, check, wording);
  return found.length && ('absent' in check || check.name) ? describeSome(found, 3) : undefined;
}

function receivedFor({ unmet, surprises, change }: CheckMiss, job: Job): string {
  const [first] = unmet;
  if (surprises.length)
    return describeSome(
      surprises.map(({ element }) => element),
      3,
    );
  if (change && isSame(change)) return `the screen did not change in ${seconds(job.patience)}`;
  return (
    (first && insteadOf(first, job)) ??
    (change ? describeDifference(change) : `it is not on the page after ${seconds(job.patience)}`)
  );
}

export function checkMiss(job: Job, miss: CheckMiss, opinion?: Opinion): FlowError | GoalFailedError {
  const { at, unmet, before, change } = miss;
  const [first] = unmet;
  const { screen } = job.operator;
  const fault = before
    ? 'The step was done, so this is likely a fault in the app.'
    : 'This is likely a fault in the app.';
  const cannotBeWording = unmet.length === 0 || (change && isSame(change)) || isBlank(screen);
  const isUnseen = first && 'role' in first && first.name && first.role !== 'toast' && !insteadOf(first, job);
  const failure = {
    at,
    expected: describeChecks(unmet, job.wording) || 'no new message',
    received: receivedFor(miss, job),
    details: [isUnseen && !cannotBeWording && nearestTo(first, job), screenLine(screen)],
    advice: cannotBeWording ? fault : adviceOn(job, fault, opinion),
  };
  return opinion?.finding === 'journey' ? new FlowError(failure) : new GoalFailedError(failure);
}

/** Nothing tells a tap that a popup took from one that the app is still working on, so it is not sent again. */
export function swallowed({ wording }: Job, { at, unmet }: CheckMiss): GoalFailedError {
  return new GoalFailedError({
    at,
    expected: describeChecks(unmet, wording),
    received: 'a popup came, and once it was closed nothing had changed',
    advice:
      'Either the popup took the touch, or the control is broken. The step was not repeated, since that could do it twice.',
  });
}

export function proofMiss(unmet: CheckMiss['unmet'], surprises: CheckMiss['surprises'] = []): CheckMiss {
  return { at: 'The proof does not hold.', unmet, surprises };
}
