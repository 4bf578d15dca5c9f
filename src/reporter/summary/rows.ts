import type { AttemptSummary, HealSummary, Outcome, RunSummary, TestSummary } from './summary.js';
import { costOf, oneLine, stepsOf, tally, timeOf } from './words.js';

/** One attempt as every table shows it. Limits hold for an attempt, so a retry has a row of its own. */
export interface Row {
  attempt: AttemptSummary;
  /** How it is coloured and marked. */
  tone: Outcome;
  result: string;
  /** Foreign text, on one line. */
  name: string;
  steps: string;
  cost: string;
  goals: string;
  time: string;
}

/** Names the tests of a run, with their projects if there are several. */
export function namesIn({ tests }: RunSummary): (test: TestSummary) => string {
  const hasProjects = new Set(tests.map(({ project }) => project)).size > 1;
  return ({ project, title }) => oneLine(hasProjects && project ? `[${project}] ${title}` : title);
}

export function placeOf({ file, line }: TestSummary): string {
  return oneLine(`${file}:${line}`);
}

function toneOf({ status, failure, retried }: AttemptSummary, { outcome }: TestSummary): Outcome {
  if (status === 'skipped' || status === 'interrupted') return status;
  if (failure) return 'failed';
  return outcome === 'flaky' || retried?.some(({ hasPassed }) => hasPassed) ? 'flaky' : 'passed';
}

function resultOf({ status, failure, retry, retried }: AttemptSummary, tone: Outcome): string {
  if (tone === 'flaky' && status === 'passed' && retry === 0 && retried) return 'goal retried';
  if (status === 'timedOut') return 'timed out';
  return status === 'failed' && !failure ? 'failed as expected' : tone;
}

export function rowsOf(test: TestSummary, name: string): Row[] {
  return test.attempts.map((attempt) => {
    const { figures, limits, retry } = attempt;
    const tone = toneOf(attempt, test);
    return {
      attempt,
      tone,
      result: resultOf(attempt, tone),
      name: retry ? `${name} (retry ${retry})` : name,
      steps: stepsOf(figures, limits),
      cost: costOf(figures, limits),
      goals: tally(figures.goals),
      time: timeOf(figures.goalTime),
    };
  });
}

/** The last attempt that went wrong, which a flaky test has too. One that was cut off does not tell why the test failed. */
export function failedAttemptOf({ attempts }: TestSummary): AttemptSummary | undefined {
  const failed = attempts.filter(({ failure }) => failure);
  return failed.findLast(({ status }) => status !== 'interrupted') ?? failed.at(-1);
}

/** Each heal once, however many tests and retries made it. */
export function healsIn(tests: TestSummary[]): HealSummary[] {
  const heals = tests.flatMap(({ attempts }) => attempts.flatMap((attempt) => attempt.heals));
  return [...new Map(heals.map((heal) => [JSON.stringify(heal), heal])).values()];
}
