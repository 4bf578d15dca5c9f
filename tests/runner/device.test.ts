import { addOne, COUNTER } from './counter.js';
import { expect, test, type Run } from './project.js';

const SPEC = `
import { mergeExpects, mergeTests, expect as baseExpect, test as base } from '@playwright/test';
import { expect as agentExpect, test as agentTest } from 'playwright-mobile-agent';

const test = mergeTests(base.extend({ goal: 'Add one' }), agentTest);
const expect = mergeExpects(baseExpect, agentExpect);
const session = ({ device }) => console.log(device.driver.sessionId);
const inPage = (device, code) => device.driver.executeScript('return ' + code, []);

test('first', session);

test('merged', async ({ agent, goal }) => {
  await agent.run(goal);
  await expect(agent).toSee('a count');
});

test('links and resets', async ({ device }) => {
  await device.openLink('/orders?token=abc');
  expect(await inPage(device, 'location.pathname + location.search')).toBe('/orders?token=abc');
  await inPage(device, 'localStorage.kept = "yes"');
  await device.launch();
  await device.reset('relaunch');
  expect(await inPage(device, '[location.pathname, localStorage.length]')).toEqual(['/', 1]);
  await device.reset();
  expect(await inPage(device, 'localStorage.length')).toBe(0);
  await expect(device.reset('wipe')).rejects.toThrow("The reset is 'wipe', but must be one of");
});

test('permissions, orientation and screenshots', async ({ device }) => {
  const state = () => inPage(device, 'navigator.permissions.query({ name: "geolocation" }).then(({ state }) => state)');
  await device.grantPermissions(['geolocation']);
  expect(await state()).toBe('granted');
  await device.denyPermissions(['geolocation']);
  expect(await state()).toBe('denied');
  await device.setOrientation('landscape');
  await expect.poll(() => inPage(device, 'innerWidth')).toBe(844);
  expect((await device.screenshot()).toString('hex', 0, 2)).toBe('ffd8');
  expect(device.platform).toBe('web');
});

test('second', session);

test.describe(() => {
  test.use({ deviceSession: 'test' });
  test('own', session);
  test('another own', session);
});

test('after own', session);`;

let run: Run;
const sessionOf = (title: string) => {
  const { status, stdout } = run.test(title);
  expect(status, run.output).toBe('passed');
  return JSON.stringify(stdout);
};

test.beforeAll(async ({ createProject }) => {
  const scripts = { 'Add one': addOne, 'a count': addOne };
  const project = await createProject({ html: COUNTER, files: { 'a.spec.ts': SPEC }, scripts });
  run = await project.run();
});

test("one session serves all of a worker's tests", () => {
  expect(sessionOf('second')).toBe(sessionOf('first'));
});

test("deviceSession: 'test' shares a test's session with no other test", () => {
  expect(new Set(['second', 'own', 'another own', 'after own'].map(sessionOf)).size).toBe(4);
});

test('the fixtures and the matcher merge with those of others', () => {
  expect(run.test('merged').status, run.output).toBe('passed');
});

test("the device opens links and resets the app, in steps that leave out a link's query", () => {
  const { status, steps } = run.test('links and resets');
  expect(status, run.output).toBe('passed');
  expect(steps?.map(({ title }) => title).filter((title) => !title.startsWith('browser.'))).toEqual([
    'Open /orders?…',
    'Launch the app',
    'Relaunch the app',
    "Clear the app's data",
  ]);
});

test('the device sets permissions, turns, and takes screenshots', () => {
  expect(run.test('permissions, orientation and screenshots').status, run.output).toBe('passed');
});

test('a test without an agent attaches no agent-run.json', () => {
  expect(run.test('first').attachments).toEqual([]);
});
