import { mock } from 'node:test';
import { expect, test } from '@playwright/test';
import { GOAL_PARAMS } from '../../dist/reporter/summary/goal-step.js';
import { Progress } from '../../dist/reporter/summary/progress.js';

const TEST = { parent: { project: () => ({ name: 'ios' }) }, titlePath: () => ['', 'ios', 'a.spec.ts', 'buys'] };
const STEP = { category: 'test.step', title: 'Tap "Add"', steps: [] };
const GOAL = { ...STEP, title: 'Add a\nmug', params: GOAL_PARAMS, steps: [STEP] };

/** What is printed while `work` runs, on a clock that only `wait` moves. */
function printed(isTTY: boolean, work: (progress: Progress, wait: (seconds: number) => void) => void): string[] {
  const chunks: string[] = [];
  mock.timers.enable({ apis: ['setInterval', 'Date'] });
  mock.method(process.stdout, 'write', (chunk: string) => chunks.push(chunk));
  try {
    const screen = { stream: process.stdout, isTTY, width: 80, paint: (_, text) => text };
    const progress = new Progress(screen, 10_000, { reporter: [['list']] });
    work(progress, (seconds) => Array.from({ length: seconds }, () => mock.timers.tick(1000)));
    progress.stop();
  } finally {
    mock.reset();
  }
  return chunks;
}

test('a log gets a line after 10 s and then every 30 s, until the goal ends', () => {
  const lines = printed(false, (progress, wait) => {
    progress.begin(TEST, GOAL);
    wait(75);
    progress.end(GOAL);
    wait(60);
  });
  expect(lines).toEqual(
    ['10 s', '40 s', '1 min 10 s'].map((time) => `  Running for ${time}: [ios] buys › Add a mug › Tap "Add"\n`),
  );
});

test("a spec's own step shows no progress, nor does the goal of a worker that died", () => {
  const lines = printed(false, (progress, wait) => {
    progress.begin(TEST, GOAL);
    progress.endTest(TEST);
    progress.begin(TEST, STEP);
    wait(60);
  });
  expect(lines).toEqual([]);
});

test('on a terminal it adds no line, and is erased before another reporter prints', () => {
  const [status, ...rest] = printed(true, (progress, wait) => {
    progress.begin(TEST, GOAL);
    progress.begin(TEST, { ...GOAL });
    wait(10);
    process.stdout.write('a row of the list\n');
  });
  expect(status).toContain('Running for 10 s: [ios] buys › Add a mug › Tap "Add" (+1 more)');
  expect(status).not.toContain('\n');
  expect(rest).toEqual(['\x1b[K', 'a row of the list\n']);
});
