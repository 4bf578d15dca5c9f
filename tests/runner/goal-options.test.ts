import path from 'node:path';
import { blocked, found } from '../doubles/script.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, ROOT, test } from './project.js';

const SPEC = `${IMPORTS}
test('counts', async ({ agent }) => {
  await agent.run('Add one', { retries: 2, output: 'the count', guardrails: 'It is a digit' });
});`;

const titlesOf = ({ steps }) => steps.map(({ title, error }) => (error ? `${title} failed` : title));

test('a try that has not acted leaves the next one free to record, and its guardrail replays with no key', async ({
  createProject,
}) => {
  let turns = 0;
  const project = await createProject({
    html: COUNTER,
    files: { 'a.spec.ts': SPEC },
    config: { reporter: [[path.join(ROOT, 'dist/reporter/index.js')]] },
    scripts: {
      'Add one': {
        ...addOne,
        decision: (screen) => (turns++ ? addOne.decision(screen) : blocked('It is not ready.')),
        reading: (screen) => found({ value: '1', ref: screen.ref('text "Count') }),
      },
      'It is a digit': { guardrail: () => ({ reason: 'So it is.', verdict: 'yes' }) },
    },
  });
  const first = await project.run();
  const [goal] = first.test('counts').record!.goals;
  expect(goal).toMatchObject({
    status: 'passed',
    recorded: true,
    tries: [{ status: 'failed', error: { name: 'GoalFailedError' } }, { status: 'passed' }],
    steps: [{ try: 2 }],
  });
  expect(goal!.error).toBeUndefined();
  const { steps } = first.report.suites[0]!.specs[0]!.tests[0]!.results[0]!;
  expect(titlesOf(steps![0]!)).toEqual(['Try 1 of 3 failed', 'Try 2 of 3']);
  expect(first.output).toMatch(/goal retried +counts/);
  expect(first.output).toMatch(/Passed only on try 2: Add one\n +Try 1: The agent could not go on: It is not ready/);

  const second = await project.run({ key: false });
  expect(second.test('counts').record!.goals).toMatchObject([{ status: 'passed', source: 'replayed' }]);
});

test('-u reads anew what a guardrail rejects, and the new place replays with no key', async ({ createProject }) => {
  let label = 'text "Subtotal';
  const project = await createProject({
    html: '<h1>Bill</h1><dl><dt>Subtotal</dt><dd>$9.00</dd><dt>Total</dt><dd>$12.00</dd></dl>',
    files: {
      'a.spec.ts': `${IMPORTS}
test('reads', async ({ agent }) => {
  await agent.read('The total', { guardrails: (text) => text === process.env.WANTED });
});`,
    },
    scripts: { 'The total': { reading: (screen) => found(screen.value('text "$', label)) } },
  });
  const sourceOf = async (options) => {
    const { message, record } = (await project.run(options)).test('reads');
    return message || record!.goals[0]!.source;
  };
  expect(await sourceOf({ env: { WANTED: '$9.00' } })).toBe('model');
  label = 'text "Total';
  const env = { WANTED: '$12.00' };
  expect(await sourceOf({ env, args: ['-u'] })).toBe('healed');
  expect(await sourceOf({ env, key: false })).toBe('replayed');
});
