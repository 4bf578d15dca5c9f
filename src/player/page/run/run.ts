import type { GoalRecord } from '../../../core/record.js';
import { normalize } from '../../../core/text.js';
import type { Outcome, PlayerData } from '../../data.js';
import { byTime, chaptersOf, sourceOf, type Chapter, type Moment } from './moments.js';

export type Status = Outcome['status'] | 'empty';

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

const OUTSIDE: Partial<Record<Status, string>> = {
  failed: 'Failed outside any goal',
  timedOut: 'Ran out of time',
  interrupted: 'Was interrupted',
};

function statusOf({ outcome, record: { goals } }: PlayerData): Status {
  const worst = (['failed', 'interrupted', 'passed'] as const).find((each) =>
    goals.some(({ status }) => status === each),
  );
  return outcome?.status ?? worst ?? 'empty';
}

/** The step that the error names, or else the last that was seen of the goal. */
function faultOf({ goal, moments }: Chapter): Moment | undefined {
  if (goal.status === 'passed') return undefined;
  const at = goal.error?.at?.toLowerCase();
  const step = moments.findLast(({ kind }) => kind === 'step');
  return step && at?.includes(step.entry.title.toLowerCase()) ? step : moments.at(-1);
}

/** Whether the run's error is this goal's. One that was caught is not to blame for what failed later. */
function explains({ status, error }: GoalRecord, text: string | undefined): boolean {
  if (!text || status === 'interrupted') return true;
  // A matcher lays its goal's message out anew.
  return error !== undefined && normalize(text).includes(normalize(error.message));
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
  const failure = faults.findLast(({ goal }) => goal && explains(goal, data.outcome?.error));
  if (failure) return { ...run, failure };
  const outside: Moment = { kind: 'note', entry: { title }, time: elapsed };
  return { ...run, moments: [...moments, outside], faults: [...faults, outside], failure: outside };
}

/** What most needs a look: the failure, or else the first heal, or else the start. */
export function openingOf({ moments, failure, chapters }: Run): Moment | undefined {
  const healedGoal = chapters.find(({ goal }) => goal.source === 'healed');
  return failure ?? moments.find((moment) => sourceOf(moment) === 'healed') ?? healedGoal?.moments.at(-1) ?? moments[0];
}

/** The fault that a moment is, or that it follows in its goal. */
export function faultAt({ faults, moments }: Run, moment: Moment): Moment | undefined {
  return faults.find((fault) => fault.goal === moment.goal && moments.indexOf(fault) <= moments.indexOf(moment));
}

export type Tone = 'passed' | 'failed' | 'healed' | 'model' | 'replayed' | 'neutral';

export function toneOf({ faults }: Run, moment: Moment): Tone {
  const source = sourceOf(moment);
  return faults.includes(moment) ? 'failed' : !source || source === 'scripted' ? 'neutral' : source;
}
