import { appendFileSync } from 'node:fs';
import { addOne, IMPORTS } from '../runner/counter.js';
import type { Project } from '../runner/project.js';
import { APP, expect, test, UDIDS } from './pool-lab.js';

/** The inner tests tell each other, and this one, what they do through the lines of one file. */
const PRELUDE = `${IMPORTS}
import fs from 'node:fs';
const LOG = process.env.LOG ?? 'log';
const say = (line) => fs.appendFileSync(LOG, line + '\\n');
const hear = (line) => expect.poll(() => fs.readFileSync(LOG, 'utf8'), { timeout: 60_000, intervals: [50] }).toContain(line);
const phone = ({ driver: { capabilities: { udid, systemPort, mjpegServerPort, chromedriverPort } } }) =>
  [udid, systemPort, mjpegServerPort, chromedriverPort].join(' ');
`;
const ONE_PHONE = { devicePool: { pixel: { udid: UDIDS[0] } } };

const linesOf = (project: Project) => project.read('log').trim().split('\n');

test.afterEach(async ({ lab }) => {
  for (const phone of lab.phones.all) {
    const { takeovers, session } = await phone.state();
    expect({ takeovers, session }, 'No session was started over another, or left open').toEqual({ takeovers: 0 });
  }
});

test('two workers and their retries have distinct phones and ports, given back after a timeout or a kill', async ({
  lab,
  createProject,
}) => {
  const spec = `${PRELUDE}
    const endings = { 'times out': () => new Promise(() => test.setTimeout(1)), 'is killed': () => process.kill(process.pid, 'SIGKILL') };
    for (const [title, end] of Object.entries(endings))
      test(title, async ({ device }, { retry }) => {
        say([retry, title.replace(' ', '-'), phone(device)].join(' '));
        await Promise.all([hear(retry + ' times-out'), hear(retry + ' is-killed')]);
        if (!retry) await end();
      });`;
  const config = { workers: 2, retries: 1, fullyParallel: true, timeout: 90_000, use: lab.use };
  const project = await createProject({ files: { 'a.spec.ts': spec }, config });
  const run = await project.run({ env: lab.env });

  expect(run.report.stats, run.output).toMatchObject({ flaky: 2, unexpected: 0 });
  for (const retry of ['0', '1']) {
    const held = linesOf(project).flatMap((line) => (line.startsWith(retry) ? line.split(' ').slice(2) : []));
    expect(new Set(held).size).toBe(8);
    expect(held).toEqual(expect.arrayContaining([...UDIDS]));
  }
});

test('three workers take turns on one phone, which neither an idle worker nor a test without a phone keeps', async ({
  lab,
  createProject,
}) => {
  const uses = (name: string) => `
    test('${name}', async ({ device }) => {
      say('in');
      await device.launch();
      say('out');
      say('${name} is done');
    });`;
  const files = {
    log: '',
    'a.spec.ts': `${PRELUDE + uses('a')} test('no phone', () => Promise.all([hear('b is done'), hear('c is done')]));`,
    // These two start together once a has had the phone, so that each has to get it from a holder that is resting.
    ...Object.fromEntries(
      ['b', 'c'].map((name) => [
        `${name}.spec.ts`,
        `${PRELUDE} test.beforeAll(() => hear('a is done')); ${uses(name)}`,
      ]),
    ),
  };
  const project = await createProject({
    files,
    config: { workers: 3, timeout: 90_000, use: { ...lab.use, ...ONE_PHONE } },
  });
  const run = await project.run({ env: lab.env });

  expect(run.exitCode, run.output).toBe(0);
  expect(
    linesOf(project)
      .filter((line) => !line.includes(' '))
      .join(' '),
  ).toBe('in out in out in out');
  const waits = run.tests.flatMap(({ annotations }) => annotations);
  expect(waits[0]).toMatchObject({
    type: 'waited',
    description: expect.stringMatching(/^Waiting for a phone: pixel (is held by worker \d of project-|goes to)/),
  });
  expect(run.output.match(/Waiting for a phone/g)).toHaveLength(waits.length);
});

test('a phone that beforeAll prepared is lent only after its last test, even one that needs no phone', async ({
  lab,
  createProject,
}) => {
  const files = {
    log: '',
    'a.spec.ts': `${PRELUDE}
      test.beforeAll(({ device }) => device.tap({ button: 'Add' }).then(() => say('prepared')));
      // Longer than a resting holder takes to notice a waiter.
      test('no phone', () => hear('waiting').then(() => new Promise((resolve) => setTimeout(resolve, 2500))));
      test('last', ({ device }) => say('last'));`,
    'b.spec.ts': `${PRELUDE}
      test.beforeAll(() => hear('prepared').then(() => say('waiting')));
      test('other', ({ device }) => say('other'));`,
  };
  const config = { workers: 2, timeout: 90_000, use: { ...lab.use, ...ONE_PHONE, deviceSession: 'test' } };
  const project = await createProject({ files, config });
  const run = await project.run({ env: lab.env });

  expect(run.exitCode, run.output).toBe(0);
  expect(linesOf(project)).toEqual(['prepared', 'waiting', 'last', 'other']);
});

test('two shards at once get a phone each', async ({ lab, createProject }) => {
  const spec = `${PRELUDE}
    for (const name of ['one', 'two'])
      test(name, async ({ device }) => {
        say(name + ' ' + phone(device));
        await Promise.all([hear('one'), hear('two')]);
      });`;
  const blueprint = { files: { 'a.spec.ts': spec }, config: { fullyParallel: true, timeout: 90_000, use: lab.use } };
  const projects = [await createProject(blueprint), await createProject(blueprint)] as const;
  const env = { ...lab.env, LOG: projects[0].path('log') };
  const runs = await Promise.all(projects.map((project, at) => project.run({ env, args: [`--shard=${at + 1}/2`] })));

  for (const run of runs) expect(run.report.stats, run.output).toMatchObject({ expected: 1, unexpected: 0 });
  expect(new Set(linesOf(projects[0]).flatMap((line) => line.split(' ').slice(1))).size).toBe(8);
});

test("a wait is none of the test's time, has its own bound, and ends with the run", async ({ lab, createProject }) => {
  const use = { ...lab.use, ...ONE_PHONE };
  const holding = `${PRELUDE} test('holds', async ({ device }) => { say('held'); await hear('let go'); });`;
  const holder = await createProject({ files: { 'a.spec.ts': holding, log: '' }, config: { use, timeout: 90_000 } });
  const spec = `${PRELUDE}
    test.beforeAll(() => hear('held'));
    test.describe(() => {
      test.use({ deviceWait: 1500 });
      test('gives up', async ({ agent }) => {
        test.setTimeout(1000);
        test.fail();
        await agent.run('Add one');
      });
    });
    test('is interrupted', async ({ agent }) => {
      const goal = agent.run('Add one');
      await expect.poll(() => test.info().annotations).toHaveLength(1);
      say('waiting');
      await goal;
    });`;
  const waiter = await createProject({ files: { 'a.spec.ts': spec }, config: { use, timeout: 90_000 } });
  const env = { ...lab.env, LOG: holder.path('log') };
  const [held, waited] = [holder.start({ env }), waiter.start({ env })];
  await expect.poll(() => linesOf(holder), { timeout: 60_000, intervals: [100] }).toContain('waiting');
  const run = await waited.interrupt();
  appendFileSync(holder.path('log'), 'let go\n');

  expect(run.test('gives up').message).toMatch(
    /^DeviceError: .*No phone came free in 1.5 s: pixel is held by worker 0/s,
  );
  expect(run.test('is interrupted').status).toBe('interrupted');
  expect((await held.finished).exitCode).toBe(0);
});

test('a session is kept from test to test, and replaced once it is dead', async ({ lab, createProject }) => {
  const spec = `${PRELUDE}
    const { remotePhone } = await import('../../tests/phone/remote.js');
    for (const ending of ['state', 'loseSession', 'killDeviceServer', 'calls'])
      test(ending, async ({ device }) => {
        say(device.driver.sessionId);
        await remotePhone(process.env.PHONE_RACK, '${UDIDS[0]}')[ending]();
      });`;
  const project = await createProject({ files: { 'a.spec.ts': spec }, config: { use: lab.use } });
  const run = await project.run({ env: lab.env });

  expect(run.exitCode, run.output).toBe(0);
  const sessions = linesOf(project);
  expect(sessions.map((id) => sessions.indexOf(id))).toEqual([0, 0, 2, 3]);
});

test('a view-only phone is read and launches an app, refuses all else, and goes only to who asks', async ({
  lab,
  createProject,
}) => {
  const spec = `${PRELUDE}
    test('ordinary', ({ device }) => expect(phone(device)).toContain('${UDIDS[1]}'));
    test.describe(() => {
      test.use({ deviceName: 'mine' });
      test('looks', async ({ device, agent }) => {
        await device.launch();
        await device.screenshot();
        await expect(agent).toSee('a count');
        expect(await device.driver.$('//*[@text="Add"]').getAttribute('text')).toBe('Add');
        expect(await device.driver.execute('mobile: queryAppState', { appId: '${APP}' })).toBe(4);
      });
      test('touches', async ({ device, agent }) => {
        const { driver } = device;
        const deeds = [
          () => agent.run('Add one'),
          () => device.reset(),
          () => device.openLink('shop://cart'),
          () => device.setOrientation('landscape'),
          () => device.grantPermissions(['camera']),
          () => driver.$('//*[@text="Add"]').click(),
          () => driver.$$('//*[@text="Add"]')[0].setValue('x'),
          () => driver.execute('mobile: clearApp', { appId: '${APP}' }),
          () => driver.action('pointer').down().up().perform(),
          () => driver.back(),
        ];
        for (const deed of deeds) await expect(deed(), String(deed)).rejects.toThrow('The phone "mine" is view-only');
      });
    });`;
  const devicePool = { mine: { udid: UDIDS[0], viewOnly: true }, pixel: { udid: UDIDS[1] } };
  const use = { ...lab.use, appReset: 'clear', devicePool, capabilities: { 'appium:noReset': false } };
  const scripts = { 'Add one': addOne, 'a count': addOne };
  const project = await createProject({ files: { 'a.spec.ts': spec }, config: { use }, scripts });
  const mine = lab.phones.all[0]!;
  await mine.clearCalls();
  const run = await project.run({ env: lab.env });

  expect(run.exitCode, run.output).toBe(0);
  const calls = await mine.calls();
  expect(calls[0]?.args).toMatchObject([{ noReset: true, skipUnlock: true }]);
  const harmless =
    /^(get|find|updateSettings|(create|delete)Session$|mobile: (get|is|deviceInfo|queryAppState|activateApp))/;
  expect(calls.filter(({ command }) => !harmless.test(command))).toEqual([]);
});
