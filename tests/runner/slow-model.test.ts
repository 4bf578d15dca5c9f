import { setTimeout as sleep } from 'node:timers/promises';
import { yes } from '../doubles/script.js';
import { COUNTER, IMPORTS } from './counter.js';
import { expect, test, type Run } from './project.js';

/** Ample for looking at one screen on a busy machine, and shorter than each of the model's answers. */
const TIMEOUT = 5000;

const SPEC = `${IMPORTS}
const see = ({ agent }) => expect(agent).toSee('a counter, slowly');

test.describe(() => {
  test.beforeAll(see);
  test.afterEach(see);
  test('slow', see);
});

test.describe(() => {
  test.beforeAll(async ({ agent }) => {
    test.setTimeout(60_000);
    await expect(agent).toSee('a counter');
    await new Promise((resolve) => setTimeout(resolve, ${TIMEOUT + 500}));
  });
  test('longer hook', () => {});
});`;

let run: Run;

test.beforeAll(async ({ createProject }) => {
  const verdict = (screen) => yes(screen.cite('heading'));
  const project = await createProject({
    html: COUNTER,
    files: { 'slow.spec.ts': SPEC },
    config: { timeout: TIMEOUT, expect: { timeout: 1000 }, use: { flows: 'off', pictures: 'off' } },
    scripts: {
      'a counter': { verdict },
      'a counter, slowly': { verdict: (screen) => sleep(TIMEOUT + 500, verdict(screen)) },
    },
  });
  run = await project.run();
});

test("a model that is slower than the test's and the matcher's timeouts passes, in hooks too", () => {
  expect(run.test('slow').status, run.output).toBe('passed');
  expect(run.requests.filter(({ text }) => text.includes('slowly'))).toHaveLength(3);
});

test('a timeout that beforeAll sets for itself outlasts a goal', () => {
  expect(run.test('longer hook').status, run.output).toBe('passed');
});
