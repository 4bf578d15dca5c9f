import { DeviceHost } from '../../dist/bridge/host.js';
import { startGrids } from '../doubles/grid.js';
import { IMPORTS } from '../runner/counter.js';
import { settingsOf } from '../unit/pool-machine.js';
import { APP, expect, test, UDIDS, type Run } from './pool-lab.js';

const [USER, KEY] = ['ada_lovelace', 'k3y/of+the@grid'];
const CLOUDS = {
  browserstack: { mobileApp: 'bs://c8dd', capabilities: { 'bstack:options': { deviceName: 'Google Pixel 8' } } },
  sauce: { mobileApp: 'https://ci.test/shop.apk', capabilities: { 'sauce:options': { accessKey: KEY } } },
  lambdatest: { mobileApp: 'lt://APP1', capabilities: { 'LT:Options': {} } },
};

const EVERYWHERE = `${IMPORTS}
const late = test.extend({ cleanup: async ({}, use) => { await use(); throw new Error('Late'); } });
test('passes', async ({ device: { driver } }) => {
  console.log(driver.capabilities, driver.options, await driver.executeScript('echo', []).catch((error) => error));
});
late('fails after its device is torn down', ({ cleanup, device }) => {});`;

const ON_ONE = `${IMPORTS}
test.describe('hooked', () => {
  test.beforeAll(({ device }) => {});
  test('unmarkable', ({ device }) => {});
});
test('refused', async ({ agent }) => {
  test.fail();
  await agent.run('Add one');
});
test.describe(() => {
  test.use({ mobileApp: 'shop.apk' });
  test('with a file', async ({ agent }) => {
    test.fail();
    await agent.run('Add one');
  });
});
test.describe(() => {
  test.use({ deviceSession: 'worker' });
  test('shares', ({ device }) => {});
  test('shares too, and times out', ({ device }) => new Promise(() => test.setTimeout(1)));
});`;

let run: Run;
let grids: Awaited<ReturnType<typeof startGrids>>;
const sessionsOf = (project: string) => grids.sessions().filter(({ name }) => name?.startsWith(`[${project}]`));
const endings = (project: string) =>
  sessionsOf(project).map(({ name, events }) => [name, ...events.filter((event) => !event.startsWith('mobile:'))]);

test.beforeAll(async ({ lab, createProject }) => {
  const relay = { 'appium:udid': UDIDS[0], 'appium:appPackage': APP };
  grids = await startGrids({ appium: lab.phones.url, relay, user: USER, key: KEY });
  const projects = [
    ...Object.entries(CLOUDS).map(([name, use]) => ({
      name,
      testMatch: 'a.*',
      use: { ...use, appium: grids.urlOf(name) },
    })),
    { name: 'one', testMatch: 'b.*', use: { ...CLOUDS.browserstack, appium: grids.urlOf('browserstack') } },
    { name: 'selenium', testMatch: 'a.*', use: { appium: grids.urlOf('selenium'), appId: APP } },
  ];
  const config = JSON.stringify({ workers: 1, reporter: [['list'], ['json']], projects, use: { platform: 'android' } });
  const files = {
    'playwright.config.ts': `${IMPORTS} export default ${config.replace(/("appium"|"accessKey"):(".*?")/g, '$1: secret($2)')};`,
    'a.spec.ts': EVERYWHERE,
    'b.spec.ts': ON_ONE,
  };
  const project = await createProject({ files });
  run = await project.run({ env: lab.env }).finally(grids.close);
});

for (const cloud of Object.keys(CLOUDS)) {
  test(`on ${cloud} each test has a session, named after it and marked with its final status`, () => {
    expect(endings(cloud), run.output).toEqual([
      [`[${cloud}] a.spec.ts - passes`, 'passed', 'ended'],
      [`[${cloud}] a.spec.ts - fails after its device is torn down`, 'failed', 'ended'],
    ]);
    expect(
      sessionsOf(cloud)
        .flatMap(({ events }) => events)
        .join(),
    ).not.toMatch(/clearApp|installApp/);
  });
}

test('every request is one that its grid documents, and has the credentials', () => {
  expect(grids.faults).toEqual([]);
});

test('the workers of a run share a build', () => {
  const builds = new Set(grids.sessions().flatMap(({ build }) => build ?? []));
  expect([...builds]).toEqual([expect.stringMatching(/^project-\w+ ./)]);
});

test("a Selenium Grid's session serves a whole worker, and is not marked", () => {
  const sessions = grids.sessions().filter(({ grid }) => grid === 'selenium');
  expect(sessions.map(({ events }) => events.filter((event) => !event.startsWith('mobile:')))).toEqual([['ended']]);
});

test("beforeAll has a session of its own, and deviceSession: 'worker' shares one that any failure marks", () => {
  expect(endings('one')).toEqual([
    ['[one] b.spec.ts - hooked - unmarkable', 'ended'],
    ['[one] b.spec.ts - hooked - unmarkable', 'ended'],
    [expect.stringMatching(/^\[one\] worker \d of project-/), 'failed', 'ended'],
  ]);
});

test('a failure to mark does not fail the test', () => {
  expect(run.test('unmarkable').status).toBe('passed');
});

test('a local file says how to upload it', () => {
  expect(run.test('with a file').message).toMatch(/^ConfigError: .*BrowserStack cannot read .*shop.apk.*curl -u/s);
});

test('credentials are not printed or reported, though the grid repeats them', () => {
  expect(run.test('refused').message).toMatch(/BrowserStack said: No device for .*wss:\/\/\[hidden\]:\[hidden\]@/);
  expect(run.output).toContain('Not for [hidden]:[hidden]');
  const all =
    run.output +
    JSON.stringify(run.report) +
    run.tests.flatMap(({ attachments }) => attachments.map(({ body }) => body)).join();
  for (const secret of [USER, KEY, encodeURIComponent(KEY), btoa(`${USER}:${KEY}`)])
    expect(all.split('\n').filter((line) => line.includes(secret))).toEqual([]);
});

test('a worker that has run out of tests gives up its slot', async ({ lab }) => {
  const own = await startGrids({ appium: lab.phones.url, relay: { 'appium:udid': UDIDS[1] }, user: USER, key: KEY });
  const host = new DeviceHost();
  const settings = { app: APP, appId: APP, appium: own.urlOf('sauce'), capabilities: { 'sauce:options': {} } };
  try {
    await host.acquire(settingsOf(settings), { span: 'worker' });
    await host.rest({ passed: true, reason: 'The test passed.' });
    await expect.poll(() => own.sessions()[0]?.events.slice(-2), { timeout: 60_000 }).toEqual(['passed', 'ended']);
  } finally {
    await host.close();
    own.close();
  }
});
