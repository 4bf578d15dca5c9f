// Which goal a test's error belongs to, so that every report blames the same one.
import type { GoalRecord } from './record.js';
import { normalize } from './text.js';

type Blamable = Pick<GoalRecord, 'status'> & { error?: { message: string } };

const TIMEOUT =
  /^(Test|"\w+" hook|Fixture ".*") timeout of \d+ms exceeded|^Tearing down ".*" exceeded the test timeout/;

/** Whether Playwright made this message when time ran out. */
export function isTimeout(message: string): boolean {
  return TIMEOUT.test(message);
}

/** The goal that threw it. A spec may catch a goal's error and fail later, and a matcher lays one out anew. */
export function throwerOf<Goal extends Blamable>(goals: Goal[], message: string): Goal | undefined {
  const text = normalize(message);
  return goals.findLast(({ error }) => error?.message && text.includes(normalize(error.message)));
}

/** The goal that threw a test's first error, or that a timeout or an interruption cut short. */
export function culpritOf<Goal extends Blamable>(goals: Goal[], message: string | undefined): Goal | undefined {
  if (message && !isTimeout(message)) return throwerOf(goals, message);
  return goals.findLast(({ status }) => status === 'interrupted');
}
