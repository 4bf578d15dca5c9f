import { yes } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, IMPORTS } from './counter.js';
import { expect, type Project, type Run } from './project.js';

/** It keeps its count until its data is cleared. */
const APP = `<h1>Counter</h1><p></p><button onclick="localStorage.count = count() + 1; show()">Add</button>
<script>
  const count = () => Number(localStorage.count ?? 0);
  const show = () => (document.querySelector('p').textContent = 'Count: ' + count());
  if (location.search) localStorage.count = 1;
  show();
</script>`;

const SPEC = `${IMPORTS}
const count = async (device) => Number(await device.driver.execute('return localStorage.count ?? 0'));
const finds = (wanted) => async ({ device }) => expect(await count(device)).toBe(wanted);

test.describe('kept', () => {
  test.use({ maxSteps: 1, deviceSession: 'test' });
  test.beforeAll(({ agent }) => agent.run('Add one'));
  test.afterAll(finds(2));
  test('first', async ({ agent, device }) => {
    expect(agent.usage).toMatchObject({ calls: 0, steps: 0 });
    expect(await count(device)).toBe(1);
    await agent.run('Add another');
  });
  test('without a device', () => {});
  test.describe(() => test('nested', finds(2)));
});

test('outside', finds(0));

test.describe('only looks', () => {
  test.beforeAll(async ({ agent, device }) => {
    await agent.sees('a counter');
    await device.screenshot();
    await device.find({ button: 'Add' });
    await device.setOffline(device.platform === 'web');
    await device.driver.$('h1').getText();
    await count(device);
  });
  test('changes the app', ({ device }) => device.driver.execute('localStorage.count = 5'));
  test('is reset', finds(0));
});

for (const [way, act] of Object.entries({
  'a scripted step': ({ device }) => device.tap({ button: 'Add' }),
  'a page object': ({ device }) => device.driver.$('button').click(),
  'a link': ({ device }) => device.openLink('/?add'),
}))
  test.describe(() => {
    test.beforeAll(act);
    test('after ' + way, finds(1));
  });

test.describe('retried', () => {
  test.describe.configure({ retries: 1 });
  test.beforeAll(({ agent }) => agent.run('Add before a failure'));
  test('fails once', async ({ device }, { retry }) => {
    expect(await count(device)).toBe(1);
    expect(retry).toBe(1);
  });
});

test.describe('broken', () => {
  test.beforeAll(async ({ agent }) => {
    await agent.run('Add in a broken hook');
    throw new Error('The hook broke');
  });
  test('never runs', () => {});
});`;

const GOALS = ['Add one', 'Add another', 'Add before a failure', 'Add in a broken hook'];

let project: Project;
let run: Run;

test.beforeAll(async ({ createProject, appium }) => {
  test.slow();
  project = await createProject({
    html: APP,
    files: { 'a.spec.ts': SPEC },
    scripts: {
      ...Object.fromEntries(GOALS.map((goal) => [goal, addOne])),
      'a counter': { verdict: (screen) => yes(screen.cite('heading')) },
    },
    config: { use: { appium, pictures: 'off' } },
  });
  run = await project.run();
});

const expectPassed = (...titles: string[]) =>
  expect(titles.map((title) => run.test(title).message)).toEqual(titles.map(() => ''));

test('what beforeAll did is there for all its tests and its afterAll, and is none of their budget', () => {
  expectPassed('first', 'without a device', 'nested');
});

test('a scripted step, a page object and a link prepare the app too', () => {
  expectPassed('after a scripted step', 'after a page object', 'after a link');
});

test('a test is told that its reset was left out, and for what', () => {
  const told = (title: string) => run.test(title).annotations.filter(({ type }) => /beforeAll|note/.test(type));
  expect(told('nested')).toMatchObject([
    { type: 'beforeAll', description: expect.stringContaining('Add one') },
    { type: 'note', description: expect.stringContaining("appReset: 'clear' was left out") },
  ]);
  // All that this one's hook has to say is the note of `sees`.
  expect(told('is reset')).toMatchObject([{ description: expect.stringContaining('So far only true is recorded') }]);
});

test('a test outside its scope is reset, and so is one whose beforeAll only looked', () => {
  expectPassed('outside', 'changes the app', 'is reset');
});

test('its flows are written although its first test fails, so the retry replays them', () => {
  expect(run.test('fails once')).toMatchObject({
    status: 'passed',
    retry: 1,
    record: { goals: [{ goal: 'Add before a failure', source: 'replayed' }] },
  });
});

test('a beforeAll that fails writes nothing', () => {
  expect(run.test('never runs').message).toContain('The hook broke');
  expect(project.list('flows').join()).not.toContain('broken-hook');
});
