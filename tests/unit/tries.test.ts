import { expect, test } from '@playwright/test';
import { inTries } from '../../src/agent/tries.js';
import { CrashError, GoalFailedError } from '../../src/core/errors.js';
import { newGoalRecord } from '../../src/core/record.js';

async function triesAt(error) {
  const whole = {
    goal: { options: { retries: 2 } },
    record: newGoalRecord('Pay', 'run'),
    clock: { signal: new AbortController().signal, hold: (work) => work() },
    listener: { entry: (_, work) => work() },
    timeline: { time: (_, work) => work() },
  };
  await expect(inTries(whole, () => Promise.reject(error))).rejects.toBe(error);
  return whole.record.tries.length;
}

test('a crash ends the tries, and another failure does not', async () => {
  expect(await triesAt(new CrashError('The app crashed.', ''))).toBe(1);
  expect(await triesAt(new GoalFailedError('No.'))).toBe(3);
});
