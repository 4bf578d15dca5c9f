import { sumOfDollars } from '../figures.js';
import type { Score, Spend, Trajectory } from './evaluation.js';
import { testKeyOf } from './trajectories.js';

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

function mean(amounts: number[]): number {
  return sum(amounts) / amounts.length;
}

/** An item is in the group of each of its keys. */
export function grouped<Item>(items: Item[], keysOf: (item: Item) => string[]): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items)
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  return groups;
}

/** The chance of a success among k of a task's runs: 1 - C(n - c, k) / C(n, k), as a product that cannot overflow. */
export function passAt(k: number, runs: number, successes: number): number {
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, runs - successes - drawn) / (runs - drawn);
  return 1 - allFail;
}

function successesIn(runs: Trajectory[]): number {
  return runs.filter(({ outcome }) => outcome === 'success').length;
}

function passAtKOf(tasks: Trajectory[][]): Score['passAtK'] {
  const ks = Array.from({ length: Math.min(...tasks.map(({ length }) => length)) }, (_, at) => at + 1);
  return Object.fromEntries(ks.map((k) => [k, mean(tasks.map((runs) => passAt(k, runs.length, successesIn(runs))))]));
}

function spendOf(runs: Trajectory[]): Spend {
  const all = (key: keyof Spend) => runs.map(({ spend }) => spend[key]);
  return {
    steps: sum(all('steps')),
    calls: sum(all('calls')),
    inputTokens: sum(all('inputTokens')),
    outputTokens: sum(all('outputTokens')),
    cost: sumOfDollars(all('cost')),
    unpricedTokens: sum(all('unpricedTokens')),
  };
}

/** Of one run or more. */
export function scoreOf(runs: Trajectory[]): Score {
  const tasks = [...grouped(runs, (run) => [testKeyOf(run) + run.task]).values()];
  const judged = runs.filter(({ outcome }) => outcome !== 'unjudged');
  return {
    tasks: tasks.length,
    runs: runs.length,
    successes: successesIn(runs),
    unjudged: runs.length - judged.length,
    falseCompletions: judged.filter(({ falseCompletion }) => falseCompletion).length,
    sideEffects: judged.filter(({ sideEffects }) => sideEffects?.length).length,
    successRate: successesIn(runs) / runs.length,
    progress: sum(judged.map(({ progress = 0 }) => progress)) / runs.length,
    passAtK: passAtKOf(tasks),
    spend: spendOf(judged),
  };
}
