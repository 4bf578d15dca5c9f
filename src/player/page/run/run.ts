import { culpritOf, isTimeout } from '../../../core/blame.js';
import type { GoalRecord } from '../../../core/record.js';
import type { Outcome, PlayerData } from '../../data.js';
import { byTime, chaptersOf, sourceOf, type Chapter, type Moment } from './moments.js';

/** `test.fail` turns a failure into one that is `expected`, and a pass into an `unexpected` one. */
export type Status = Outcome['status'] | 'expected' | 'unexpected' | 'empty';

/** A record, laid out for showing. */
export interface Run extends PlayerData {
  status: Status;
  chapters: Chapter[];
  /** In order of time, across all goals. */
  moments: Moment[];
  /** Where each goal that did not pass went wrong, and the failure outside any goal. */
  faults: Moment[];
  /** The fault that the run ended with. */
  failure?: Moment;
  /** Milliseconds from the first goal's start to the last one's end. */
  elapsed: number;
}

const NO_GOAL = 'Failed outside any goal';
const OUTSIDE: Partial<Record<Status, string>> = {
  failed: NO_GOAL,
  expected: NO_GOAL,
  unexpected: 'Expected to fail, but passed',
  timedOut: 'Ran out of time',
  interrupted: 'Was interrupted',
};

function statusOf({ outcome, record: { goals } }: PlayerData): Status {
  if (outcome?.shouldFail && outcome.status === 'failed') return 'expected';
  if (outcome?.shouldFail && outcome.status === 'passed') return 'unexpected';
  const worst = (['failed', 'interrupted', 'passed'] as const).find((each) =>
    goals.some(({ status }) => status === each),
  );
  return outcome?.status ?? worst ?? 'empty';
}

/** The step that the error names, or else the last that was seen of the goal. */
function faultOf({ goal, moments }: Chapter): Moment | undefined {
  if (goal.status === 'passed') return undefined;
  const at = goal.error?.at?.toLowerCase();
  const step = moments.findLast(({ kind, entry }) => kind === 'step' && entry.try === goal.tries?.length);
  return step && (goal.kind === 'step' || at?.includes(step.entry.title.toLowerCase())) ? step : moments.at(-1);
}

export function runOf(data: PlayerData): Run {
  const status = statusOf(data);
  const chapters = chaptersOf(data.record);
  const moments = chapters.flatMap((chapter) => chapter.moments).sort(byTime);
  const elapsed = Math.max(0, ...chapters.map(({ end }) => end), moments.at(-1)?.time ?? 0);
  const faults = chapters.flatMap((chapter) => faultOf(chapter) ?? []);
  const run = { ...data, status, chapters, moments, faults, elapsed };
  const title = OUTSIDE[status];
  if (!title) return run;
  const error = data.outcome?.error;
  const culprit = culpritOf(data.record.goals, error);
  const isUnexplained = status === 'failed' && !error;
  const failure = faults.findLast(({ goal }) => isUnexplained || goal === culprit);
  if (failure) return { ...run, failure };
  const outside: Moment = {
    kind: 'note',
    entry: { title: error && !isTimeout(error) ? NO_GOAL : title },
    time: elapsed,
  };
  return { ...run, moments: [...moments, outside], faults: [...faults, outside], failure: outside };
}

/** What most needs a look: the failure, or else the first heal, or else the end of a judged task, or else the start. */
export function openingOf({ moments, failure, chapters }: Run): Moment | undefined {
  const healedGoal = chapters.find(({ goal }) => goal.source === 'healed');
  const notable = healedGoal ?? chapters.find(({ goal }) => goal.verdict);
  return failure ?? moments.find((moment) => sourceOf(moment) === 'healed') ?? notable?.moments.at(-1) ?? moments[0];
}

/** The fault that a moment is, or that it follows in its goal. */
export function faultAt({ faults, moments }: Run, moment: Moment): Moment | undefined {
  return faults.find((fault) => fault.goal === moment.goal && moments.indexOf(fault) <= moments.indexOf(moment));
}

/** The phone that a goal ran on, where there are several to tell apart. */
export function phoneOf({ record }: Run, goal: GoalRecord | undefined): string | undefined {
  return (record.devices?.length ?? 0) > 1 ? goal?.device : undefined;
}

export type Tone = 'passed' | 'failed' | 'healed' | 'model' | 'replayed' | 'neutral';

export function toneOf({ faults }: Run, moment: Moment): Tone {
  const source = sourceOf(moment);
  return faults.includes(moment) ? 'failed' : !source || source === 'scripted' ? 'neutral' : source;
}
