// Decides what each mutation's test result counts as.
import { stripVTControlCharacters } from 'node:util';

/**
 * @typedef {import('./catalogue.js').Mutation} Mutation
 * @typedef {import('@playwright/test/reporter').JSONReportTestResult} Result
 * @typedef {'caught' | 'passed' | 'healed' | 'failed' | 'failed for another reason'} Outcome
 * @typedef {{ mutation: Mutation, outcome: Outcome, calls: number, error: string }} Score
 */

/** A failure of these kinds says nothing about the app. */
const NOT_THE_APP = /^(DeviceError|ModelError|ConfigError|LimitError|Test timeout)/;

/** @param {Result} result @returns {import('playwright-mobile-agent').RunRecord | undefined} */
function recordOf({ attachments }) {
  const body = attachments.find(({ name }) => name === 'agent-run.json')?.body;
  return body === undefined ? undefined : JSON.parse(Buffer.from(body, 'base64').toString());
}

/** @param {Mutation} mutation @param {Result} result @returns {Score} */
export function score(mutation, result) {
  const record = recordOf(result);
  const calls = record?.usage.calls ?? 0;
  const error = stripVTControlCharacters(result.errors[0]?.message ?? '');
  if (result.status === 'passed') {
    const outcome = record?.goals.some(({ source }) => source !== 'replayed') ? 'healed' : 'passed';
    return { mutation, outcome, calls, error };
  }
  if (mutation.kind !== 'bug') return { mutation, outcome: 'failed', calls, error };
  const opening = error.split('\n').slice(0, 3).join('\n');
  const isItsDoing = !NOT_THE_APP.test(error) && mutation.at?.test(opening);
  return { mutation, outcome: isItsDoing ? 'caught' : 'failed for another reason', calls, error };
}

/** @param {Score} score */
export function hasPassed({ outcome }) {
  return outcome === 'passed' || outcome === 'healed';
}
