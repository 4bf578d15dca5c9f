import { stripVTControlCharacters } from 'node:util';
import type { TestResult } from '@playwright/test/reporter';
import { culpritOf } from '../../core/blame.js';
import { shorten } from '../../core/text.js';
import type { ReadGoal } from './read-record.js';
import type { Failure } from './summary.js';

const MOST_LINES = 12;
const MOST_CHARACTERS = 1000;

function excerptOf(message: string): string {
  const lines = message.trim().split('\n');
  return shorten(
    [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ['…'] : [])].join('\n'),
    MOST_CHARACTERS,
  );
}

/** Why an attempt did not end as it should have. */
export function failureOf({ status, errors }: TestResult, goals: ReadGoal[]): Failure {
  const [first, ...later] = messagesOf(errors);
  const silent = status === 'passed' ? 'Expected to fail, but passed.' : 'The test was interrupted.';
  const culprit = culpritOf(goals, first);
  const laterErrors = later.length ? later.map(excerptOf) : undefined;
  return { goal: culprit?.goal, ...culprit?.error, message: excerptOf(first ?? silent), laterErrors };
}

export function messagesOf(errors: TestResult['errors']): string[] {
  return errors.map(({ message, value }) => stripVTControlCharacters(message ?? value ?? ''));
}
