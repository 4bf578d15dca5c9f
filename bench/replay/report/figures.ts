import type { Sample } from '../sample.js';

/** A sample with what only the runner knows of its test. */
export type Result = Sample & {
  attached: number;
  /** Milliseconds that the runner counts for the whole test. */
  duration: number;
};

export type ResultOf<Kind extends Result['of']> = Extract<Result, { of: Kind }>;

export function resultsOf<Kind extends Result['of']>(results: Result[], kind: Kind): ResultOf<Kind>[] {
  return results.filter((result): result is ResultOf<Kind> => result.of === kind);
}

export function sum<T>(items: T[], figure: (item: T) => number): number {
  return items.reduce((total, item) => total + figure(item), 0);
}

export function median<T>(items: T[], figure: (item: T) => number): number {
  const sorted = items.map(figure).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): [Key, T[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}
