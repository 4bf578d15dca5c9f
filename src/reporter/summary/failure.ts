import { stripVTControlCharacters } from 'node:util';
import type { TestResult } from '@playwright/test/reporter';
import { shorten } from '../../core/text.js';
import type { ReadGoal } from './read-record.js';
import type { Failure } from './summary.js';
import { oneLine } from './words.js';

const MOST_LINES = 12;
const MOST_CHARACTERS = 1000;

function excerptOf(message: string): string {
  const lines = stripVTControlCharacters(message).trim().split('\n');
  return shorten(
    [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ['…'] : [])].join('\n'),
    MOST_CHARACTERS,
  );
}

/** A spec may catch a goal's error, so a failed goal is to blame only if one of the test's errors is its own. */
function culpritOf(goals: ReadGoal[], messages: string[]): ReadGoal | undefined {
  const owners = messages
    .map(oneLine)
    .map((message) => goals.findLast(({ error }) => error && message.includes(oneLine(error.message))));
  return owners.find(Boolean) ?? goals.find(({ status }) => status === 'interrupted');
}

/** Why an attempt did not end as it should have. */
export function failureOf({ status, errors }: TestResult, goals: ReadGoal[]): Failure {
  const messages = errors.map(({ message, value }) => message ?? value ?? '');
  const silent = status === 'passed' ? 'Expected to fail, but passed.' : 'The test was interrupted.';
  const culprit = culpritOf(goals, messages);
  return { goal: culprit?.goal, ...culprit?.error, message: excerptOf(messages[0] ?? silent) };
}
