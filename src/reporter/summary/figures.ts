import type { LimitsRecord } from '../../core/record.js';
import { unpricedInGoals } from '../../core/usage.js';
import type { ReadGoal, ReadRecord } from './read-record.js';
import type { Figures, GoalCounts } from './summary.js';

/** Sums whole billionths, because a sum of fractions depends on its order, which shards change. */
export function sumOfDollars(amounts: number[]): number {
  return sumOf(amounts.map((amount) => amount * 1e9)) / 1e9;
}

function sumOf(amounts: number[]): number {
  return amounts.reduce((sum, amount) => sum + Math.round(amount), 0);
}

/** A sum with an unknown part is unknown. */
function sumIfKnown(amounts: (number | null | undefined)[], sum = sumOf): number | undefined {
  const known = amounts.filter((amount) => typeof amount === 'number');
  return known.length === amounts.length ? sum(known) : undefined;
}

function goalCounts(countOf: (ending: keyof GoalCounts) => number): GoalCounts {
  return {
    replayed: countOf('replayed'),
    healed: countOf('healed'),
    recorded: countOf('recorded'),
    unrecorded: countOf('unrecorded'),
    failed: countOf('failed'),
  };
}

/** A scripted step that passed is no goal, and counts only among the steps. */
function endingOf({ status, source, recorded }: ReadGoal, isKept: boolean): keyof GoalCounts | 'scripted' {
  if (status !== 'passed') return 'failed';
  if (source !== 'model') return source;
  return recorded && isKept ? 'recorded' : 'unrecorded';
}

export function tokensOf({ inputTokens, outputTokens }: Pick<Figures, 'inputTokens' | 'outputTokens'>): number {
  return inputTokens + outputTokens;
}

/** `isKept` says whether what its goals recorded was written, as it is once the test has passed. */
export function figuresOf({ usage, goals }: ReadRecord, isKept: boolean): Figures {
  return {
    ...usage,
    unpricedTokens: unpricedInGoals(goals),
    goals: goalCounts((ending) => goals.filter((goal) => endingOf(goal, isKept) === ending).length),
    goalTime: sumOf(goals.map(({ duration }) => duration)),
    modelTime: sumIfKnown(goals.map((goal) => goal.modelTime ?? (goal.usage.calls ? null : 0))) ?? null,
  };
}

export function totalOf(parts: Figures[]): Figures {
  const total = (key: Exclude<keyof Figures, 'goals' | 'modelTime'>) => sumOf(parts.map((part) => part[key]));
  return {
    steps: total('steps'),
    calls: total('calls'),
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cost: sumOfDollars(parts.map(({ cost }) => cost)),
    unpricedTokens: total('unpricedTokens'),
    goals: goalCounts((ending) => sumOf(parts.map(({ goals }) => goals[ending]))),
    goalTime: total('goalTime'),
    modelTime: sumIfKnown(parts.map(({ modelTime }) => modelTime)) ?? null,
  };
}

export function limitsOf(records: ReadRecord[]): LimitsRecord {
  if (records.length === 0) return {};
  const all = (key: keyof LimitsRecord) => records.map(({ limits }) => limits?.[key]);
  return {
    steps: sumIfKnown(all('steps')),
    dollars: sumIfKnown(all('dollars'), sumOfDollars),
    tokens: sumIfKnown(all('tokens')),
  };
}
