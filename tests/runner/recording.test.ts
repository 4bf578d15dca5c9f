import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect } from './project.js';

const PASSING = `${IMPORTS}
test('passes', ({ agent }) => agent.run('Add one'));`;

const FAILING_LATE = `${IMPORTS}
import { mergeTests, test as base } from '@playwright/test';

const broken = () => expect(1).toBe(2);

test.describe(() => {
  test.afterEach(broken);
  test('afterEach', ({ agent }) => agent.run('Add before afterEach'));
});

test.describe(() => {
  test.afterAll(({ agent }) => broken());
  test('afterAll', ({ agent }) => agent.run('Add before afterAll'));
});

// Set up before the agent, and so torn down after it.
const withLate = mergeTests(test, base.extend({ late: [({}, use) => use().then(broken), { auto: true }] }));
withLate('teardown', ({ agent }) => agent.run('Add before teardown'));`;

const GOALS = ['Add one', 'Add before afterEach', 'Add before afterAll', 'Add before teardown'];

const blueprint = (appium: string, spec: string) => ({
  html: COUNTER,
  files: { 'a.spec.ts': spec },
  scripts: Object.fromEntries(GOALS.map((goal) => [goal, addOne])),
  config: { use: { appium, pictures: 'off' } },
});

test('a test that passed writes its flow, and the next run needs no call and no key', async ({
  createProject,
  appium,
}) => {
  const project = await createProject(blueprint(appium, PASSING));
  const first = await project.run();
  expect(first.test('passes').record?.goals, first.output).toMatchObject([{ status: 'passed', source: 'model' }]);
  expect(project.list('flows')).toEqual([expect.stringMatching(/^flows\/web\/add-one-\w+\.yaml$/)]);

  const second = await project.run({ key: false });
  expect(second.exitCode, second.output).toBe(0);
  expect(second.test('passes').record).toMatchObject({
    usage: { calls: 0, steps: 1 },
    goals: [{ source: 'replayed' }],
  });
  expect(second.requests).toEqual([]);
});

test('a test that fails after its goal has passed writes nothing', async ({ createProject, appium }) => {
  const project = await createProject(blueprint(appium, FAILING_LATE));
  const { tests, output } = await project.run();
  const failedLate = { status: 'failed', record: { goals: [{ status: 'passed' }] } };
  expect(tests, output).toMatchObject([failedLate, failedLate, failedLate]);
  expect(project.list('flows')).toEqual([]);
});

test('in CI no model is called, though there is a key', async ({ createProject, appium }) => {
  const project = await createProject(blueprint(appium, PASSING));
  const run = await project.run({ env: { CI: 'true' } });
  expect(run.test('passes').message).toMatch(/^FlowError: Add one.*has not been recorded.*AGENT_FLOWS=auto/s);
  expect(run.requests).toEqual([]);
});

test('AGENT_FLOWS lets CI call the model, and --update-snapshots=none writes no flow', async ({
  createProject,
  appium,
}) => {
  const project = await createProject(blueprint(appium, PASSING));
  const run = await project.run({ args: ['--update-snapshots=none'], env: { CI: 'true', AGENT_FLOWS: 'auto' } });
  expect(run.exitCode, run.output).toBe(0);
  expect(run.requests).toHaveLength(2);
  expect(project.list('flows')).toEqual([]);
});
