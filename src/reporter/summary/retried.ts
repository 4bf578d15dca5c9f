import type { ReadGoal } from './read-record.js';
import type { RetriedGoal, TestSummary } from './summary.js';
import { oneLine } from './words.js';

export function retriedIn(goals: ReadGoal[]): RetriedGoal[] | undefined {
  const retried = goals.flatMap(({ goal, status, tries = [] }) => {
    const failures = tries.flatMap(({ reason }) => reason ?? []);
    return tries.length > 1 ? { goal, hasPassed: status === 'passed', failures } : [];
  });
  return retried.length ? retried : undefined;
}

/** Each retried goal as every format words it. `goal` and `tries` are foreign text. */
export function triesIn(tests: TestSummary[]): { goal: string; ending: string; tries: string[] }[] {
  const retried = tests.flatMap(({ attempts }) => attempts.flatMap((attempt) => attempt.retried ?? []));
  return retried.map(({ goal, hasPassed, failures }) => ({
    goal: oneLine(goal),
    ending: hasPassed ? `Passed only on try ${failures.length + 1}` : `Failed in ${failures.length} tries`,
    tries: failures.map((reason, at) => `Try ${at + 1}: ${oneLine(reason)}`),
  }));
}
