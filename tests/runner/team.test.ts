import { done, next, tap } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect } from './project.js';

const APP = `${COUNTER}
<dialog aria-label="Half price"><button onclick="this.parentNode.remove()">Close</button></dialog>`;

const SPEC = `${IMPORTS}
const inPage = async (team, name, script) => (await team.device(name)).driver.execute(script);

test.describe('two', { tag: '@devices:2' }, () => {
  test.describe('prepared', () => {
    test.beforeAll(async ({ team }) => {
      await (await team.device('bob')).driver.execute("localStorage.owner = 'bob'");
      await team.agent('bob').run('Add one');
    });

    test('has what the hook left', async ({ team }) => {
      const owners = ['alice', 'bob'].map((name) => inPage(team, name, 'return localStorage.owner ?? null'));
      expect(await Promise.all(owners)).toEqual([null, 'bob']);
      await (await team.device('bob')).setOffline(true);
      expect(await inPage(team, 'bob', 'return navigator.onLine')).toBe(false);
    });

    test('has its controls undone', async ({ team }) => {
      expect(await inPage(team, 'bob', 'return navigator.onLine')).toBe(true);
    });
  });

  test('refuses overlaps', async ({ agent, team }) => {
    const first = agent.run('Add one');
    await expect(agent.run('Add two')).rejects.toThrow('"Add one" is still running');
    await first;
    const onComplete = () => team.agent('carol', { device: 'main' }).run('Add one');
    await expect(agent.run('Add one', { onComplete, flows: 'off' })).rejects.toThrow('"Add one" is still running');
  });

  test('loses a session', async ({ team }) => {
    await (await team.device('bob')).driver.deleteSession();
    await expect(team.agent('bob').run('Add one')).rejects.toMatchObject({ name: 'DeviceError' });
    await team.agent('alice').run('Add one');
  });

  test('gets a new one', async ({ team }) => {
    const bob = team.agent('bob', { profile: 'careful' });
    await bob.whenSeen('a sale', 'Close it');
    await inPage(team, 'bob', "document.querySelector('dialog').showModal()");
    await bob.run('Add one', { flows: 'off' });
    expect(await inPage(team, 'bob', 'return window.count')).toBe(1);
  });

  test('leaves out an await', async ({ team }) => {
    team.agent('bob').run('Add one');
  });
});`;

test('the second phone keeps its data, is put back, is replaced when lost, and hides no failure', async ({
  createProject,
  appium,
}) => {
  const close = (screen) => screen.ref('button "Close"');
  const popup = (screen) => ({ reason: 'It is the sale.', popup: 1, refs: [close(screen)] });
  const decision = (screen) =>
    screen.has('dialog') ? next(tap(close(screen), 'interruption')) : addOne.decision(screen);
  const project = await createProject({
    html: APP,
    files: { 'a.spec.ts': SPEC },
    scripts: {
      'Add one': { ...addOne, decision, popup },
      'Close it': { decision: (screen) => done(tap(close(screen))) },
    },
    config: { use: { appium, pictures: 'off', profiles: { careful: 'careful-model' } } },
  });
  const run = await project.run();

  const failed = run.tests.filter(({ status }) => status !== 'passed');
  expect(
    failed.map(({ title }) => title),
    run.output,
  ).toEqual(['leaves out an await']);
  expect(failed[0].message).toContain('Put await before the goal');
  expect(run.tests).toHaveLength(6);
  const models = (goal) =>
    new Set(run.requests.filter(({ text }) => text.includes(goal)).map(({ body }) => body.model));
  expect(models('Goal: Close it')).toEqual(new Set(['careful-model']));
});
