import type { Entry, GoalRecord, RunRecord, Source, StepRecord } from '../../../core/record.js';

/** One place where the player can stop. */
export interface Moment {
  /** A `note` stands for a goal that has no entry, or for a failure outside any goal. */
  kind: 'step' | 'finding' | 'note';
  entry: Entry & Partial<StepRecord>;
  goal?: GoalRecord;
  /** A step's place in its goal, from 1. A scripted step is in no goal. */
  number?: number;
  /** Milliseconds since the first goal began. */
  time: number;
}

export interface Chapter {
  goal: GoalRecord;
  start: number;
  end: number;
  moments: Moment[];
}

const WITHOUT_ENTRIES: Record<GoalRecord['status'], string> = {
  passed: 'Done without a step',
  failed: 'Failed before its first step',
  interrupted: 'Interrupted before its first step',
};

/** Whether it is a scripted step whose entry has its title, so that it needs no heading of its own. */
export function isBare({ kind, status, steps }: GoalRecord): boolean {
  return kind === 'step' && (status === 'passed' || steps.length > 0);
}

export function byTime(a: Moment, b: Moment): number {
  return a.time - b.time;
}

function momentsOf(goal: GoalRecord, start: number, origin: number): Moment[] {
  const entries: Omit<Moment, 'time'>[] = [
    ...goal.steps.map((entry, at) => ({
      kind: 'step' as const,
      entry,
      number: goal.kind === 'step' ? undefined : at + 1,
    })),
    ...goal.findings.map((entry) => ({ kind: 'finding' as const, entry })),
  ];
  if (!entries.length) entries.push({ kind: 'note', entry: { title: WITHOUT_ENTRIES[goal.status] } });
  let clock = start;
  const timed = entries.map((moment) => {
    const time = moment.entry.start === undefined ? clock : moment.entry.start - origin;
    clock = time + (moment.entry.duration ?? 0);
    return { ...moment, goal, time };
  });
  return timed.sort(byTime);
}

/** The goals on one clock. What has no `start`, as in an older record, follows what came before it. */
export function chaptersOf({ goals }: RunRecord): Chapter[] {
  const starts = goals.flatMap(({ start }) => start ?? []);
  const origin = starts.length ? Math.min(...starts) : 0;
  let end = 0;
  return goals.map((goal) => {
    const start = goal.start === undefined ? end : goal.start - origin;
    end = start + goal.duration;
    return { goal, start, end, moments: momentsOf(goal, start, origin) };
  });
}

/** Who decided. Of a finding, that is known only where it was healed or a model was asked. */
export function sourceOf({ entry, goal }: Moment): Source | undefined {
  if (goal?.kind === 'step') return 'scripted';
  if (entry.source) return entry.source;
  if (entry.heals?.length || entry.changes?.length) return 'healed';
  return entry.thinking && 'model';
}
