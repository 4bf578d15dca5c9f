import type { FullConfig, FullResult, TestCase } from '@playwright/test/reporter';
import { JUDGED_TAG } from '../../core/labels.js';
import { portablePath } from '../../flows/store/names.js';
import { titleOf, type Collector } from './collector.js';
import { evaluate } from './evaluation/evaluate.js';
import type { Trajectory } from './evaluation/evaluation.js';
import { trajectoriesAmong } from './evaluation/trajectories.js';
import { tokensOf, totalOf } from './figures.js';
import { pendingHealsOf } from './pending-heals.js';
import { SUMMARY_VERSION, type AttemptSummary, type Outcome, type RunSummary, type TestSummary } from './summary.js';

interface Run {
  config: FullConfig;
  status: FullResult['status'];
  isMerge: boolean;
  /** Every test that was to run, whether or not it did. */
  planned?: TestCase[];
}

const OUTCOMES = { expected: 'passed', unexpected: 'failed', flaky: 'flaky', skipped: 'skipped' } as const;
const URGENCY: Outcome[] = ['failed', 'interrupted', 'flaky', 'passed', 'skipped'];

function outcomeOf(test: TestCase): Outcome {
  const outcome = OUTCOMES[test.outcome()];
  // Playwright files a test that was cut off under skipped.
  return outcome === 'skipped' && test.results.some(({ status }) => status === 'interrupted') ? 'interrupted' : outcome;
}

function summaryOf(test: TestCase, attempts: AttemptSummary[], { rootDir }: FullConfig): TestSummary {
  return {
    id: test.id,
    project: test.parent.project()?.name ?? '',
    file: portablePath(rootDir, test.location.file),
    line: test.location.line,
    title: titleOf(test),
    tags: test.tags,
    outcome: outcomeOf(test),
    figures: totalOf(attempts.map(({ figures }) => figures)),
    attempts,
  };
}

function hasRetried({ attempts }: TestSummary): boolean {
  return attempts.some(({ retried }) => retried);
}

/** What needs a look comes first. Nothing rests on the order in which tests ended. */
function byUrgency(a: TestSummary, b: TestSummary): number {
  return (
    URGENCY.indexOf(a.outcome) - URGENCY.indexOf(b.outcome) ||
    Number(hasRetried(b)) - Number(hasRetried(a)) ||
    Math.sign(b.figures.goals.healed) - Math.sign(a.figures.goals.healed) ||
    b.figures.cost - a.figures.cost ||
    tokensOf(b.figures) - tokensOf(a.figures) ||
    a.file.localeCompare(b.file, 'en') ||
    a.line - b.line ||
    a.title.localeCompare(b.title, 'en', { numeric: true }) ||
    a.project.localeCompare(b.project, 'en') ||
    a.id.localeCompare(b.id, 'en')
  );
}

export function trajectoriesIn({ attempts, judged }: Collector, config: FullConfig): Trajectory[] {
  const tests = [...attempts].map(([test, own]) => ({
    test: summaryOf(test, own, config),
    repeat: test.repeatEachIndex,
  }));
  return trajectoriesAmong(tests, judged);
}

function notRunIn({ withAgent }: Collector, { planned = [] }: Run): number {
  const meant = planned.filter(({ tags, expectedStatus }) => tags.includes(JUDGED_TAG) && expectedStatus !== 'skipped');
  return meant.filter((test) => !withAgent.has(test)).length;
}

export function summarize(collector: Collector, run: Run): RunSummary {
  const { attempts, withAgent, warnings } = collector;
  const tests = [...withAgent].map((test) => summaryOf(test, attempts.get(test) ?? [], run.config)).sort(byUrgency);
  const countOf = (outcome: Outcome) => tests.filter((test) => test.outcome === outcome).length;
  return {
    version: SUMMARY_VERSION,
    status: run.status,
    outcomes: {
      failed: countOf('failed'),
      interrupted: countOf('interrupted'),
      flaky: countOf('flaky'),
      passed: countOf('passed'),
      skipped: countOf('skipped'),
    },
    retries: tests.reduce((sum, test) => sum + test.attempts.length - 1, 0),
    otherFailures: [...attempts.keys()].filter((test) => !withAgent.has(test) && !test.ok()).length,
    totals: totalOf(tests.map(({ figures }) => figures)),
    evaluation: evaluate(trajectoriesIn(collector, run.config), notRunIn(collector, run)),
    pendingHeals: pendingHealsOf(tests, run),
    warnings,
    tests,
  };
}
