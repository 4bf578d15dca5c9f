import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findLive } from '../../dist/cli/find-live.js';
import { isSpec } from '../../dist/fixtures/live/specs.js';
import type { LiveTask, Overview } from '../../dist/live/shapes.js';
import { addOne, COUNTER, IMPORTS } from '../runner/counter.js';
import { descendantsOf, processes } from '../runner/processes.js';
import { ROOT, type Project } from '../runner/project.js';
import { Api, CLI, expect, LiveCommand, SLOW, test as base, type Rig } from './rig.js';

const NOTE = "import { appendFileSync } from 'node:fs';\nconst note = (word) => appendFileSync('log', word + '\\n');";
const IDLE = `node -e "console.log('up'); setInterval(() => {}, 1000)"`;
const WEB_SERVER = `{ command: ${JSON.stringify(IDLE)}, wait: { stdout: /up/ } }`;

const test = base.extend<{ temp: string }>({
  // Not among the results, where the path of a lease's socket would be too long.
  temp: async ({}, use) => {
    const folder = mkdtempSync(path.join(tmpdir(), 'live-'));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

/** What is left of a run, in the project and among the temporary files. */
function litterOf(project: Project, temp: string): string[] {
  const temporary = readdirSync(temp, { recursive: true, encoding: 'utf8' });
  return [
    ...project.list().filter((name) => /\.agent-live-|live-\w+\.json|\.draft$/.test(name)),
    ...temporary.filter((name) => /^(playwright-mobile-agent|pma-(?!pool$))/.test(name)),
  ];
}

function survivorsOf(started: { pid: number }[]): string[] {
  return processes().flatMap(({ pid, command }) => (started.some((each) => each.pid === pid) ? command : []));
}

test.describe('on a config with all that could get in the way', () => {
  test.describe.configure({ mode: 'serial' });
  let rig: Rig;

  test.beforeAll(async ({ startLive }) => {
    const config = `${NOTE}
import { defineConfig } from '@playwright/test';
export default defineConfig({
  testDir: 'e2e', outputDir: 'results', globalSetup: './global.ts', webServer: ${WEB_SERVER},
  timeout: 20_000, globalTimeout: 1, retries: 2, repeatEach: 2, shard: { current: 2, total: 2 }, grep: /@wanted/,
  reporter: [['html', { outputFolder: 'report' }], ['./reporter.ts']],
  use: {
    appium: process.env.APPIUM_URL, baseURL: process.env.SITE_URL, maxSteps: 7,
    appState: { read: () => ({}), reset: () => note('reset') },
  },
  projects: [
    { name: 'setup', testMatch: 'setup.ts', teardown: 'teardown', repeatEach: 1 },
    { name: 'teardown', testMatch: 'teardown.ts', repeatEach: 1 },
    { name: 'shop', dependencies: ['setup'] },
    { name: 'admin', use: { devicePool: { front: { viewOnly: true }, back: {}, pixel: { platform: 'android' } } } },
  ],
});`;
    const noting = (word) => `${NOTE}\n${IMPORTS}\ntest('${word} @wanted', () => note('${word}'));`;
    const files = {
      'playwright.config.ts': config,
      'global.ts': `${NOTE}\nexport default () => { note('global setup'); return () => note('global teardown'); };`,
      'reporter.ts': `${NOTE}\nexport default class { onBegin() { note('reporter'); } }`,
      'e2e/setup.ts': noting('setup'),
      'e2e/teardown.ts': noting('teardown'),
      'e2e/own.spec.ts': noting('own test'),
      'results/earlier.txt': '',
      'report/index.html': 'earlier',
    };
    rig = await startLive({ html: COUNTER, scripts: { 'Add one': addOne }, files }, { env: { CI: 'true' } });
  });

  test('it takes the first project that is no setup, and says how to choose another', async () => {
    expect(rig.command.output).toContain('The project is "shop". For another, pass --project: "admin".');
    expect(await rig.api.get<Overview>('/api/overview')).toMatchObject({
      project: 'shop',
      limits: { steps: 7 },
      phones: [{ name: 'Chrome', status: 'off' }],
    });
    expect(rig.command.output).not.toContain('recorded goals');
    expect(rig.project.list().filter((name) => name.includes('.agent-live-'))).toEqual([]);
  });

  test('another program of the user finds it', async () => {
    const [{ origin, token }, { project }] = [rig.api, rig];
    expect(await findLive(project.dir)).toMatchObject({ origin, token });
    expect(await findLive(project.dir, 'shop')).toMatchObject({ origin, token });
    expect(await findLive(project.dir, 'admin')).toBeUndefined();
    const [notice] = project.list().filter((name) => /live-\w+\.json$/.test(name));
    if (process.platform !== 'win32') expect(statSync(project.path(notice)).mode & 0o777).toBe(0o600);
    expect(project.read('.agent-chats/.gitignore')).toBe('*\n');
  });

  test('a goal reaches the model although CI is set, and is saved with its flow in testDir', async () => {
    const task = await rig.api.run('Add one');
    expect(task, task.error?.message).toMatchObject({ status: 'passed', usage: { calls: 2 } });

    await rig.api.post(`/api/chats/${task.chat}/save`, { file: 'saved.spec.ts' });
    expect(rig.project.list('e2e')).toEqual(
      expect.arrayContaining(['e2e/saved.spec.ts', expect.stringMatching(/^e2e\/flows\/web\/add-one-/)]),
    );
  });

  test("setup and teardown run, but none of the user's tests or reporters, and their results stay", async () => {
    expect(await rig.stop(), rig.command.output).toBe(0);

    const { project } = rig;
    expect(project.read('log')).toBe('global setup\nsetup\nreset\nteardown\nglobal teardown\n');
    expect([...project.list('results'), ...project.list('report')]).toEqual([
      'results/earlier.txt',
      'report/index.html',
    ]);
    expect(project.read('report/index.html')).toBe('earlier');
    expect(await findLive(project.dir)).toBeUndefined();
  });

  let unrecorded: LiveTask;

  test("it shows a pool's phones for the platform, view-only ones last, and not another project's chats", async () => {
    rig.project.write({ '.agent-chats/projects/admin/later/chat.json': '{ "version": 2 }' });
    await rig.start({ args: ['--project', 'admin'], key: false });
    const [{ phones }, chats] = [await rig.api.get<Overview>('/api/overview'), await rig.api.get('/api/chats')];
    unrecorded = await rig.api.run('Add two');
    await rig.stop();

    expect(phones).toMatchObject([
      { name: 'back', viewOnly: false },
      { name: 'front', viewOnly: true },
    ]);
    expect(chats).toEqual({ chats: [] });
  });

  test('it serves without a model or with a chat that it cannot read, and says what to do', () => {
    expect(rig.command.output).toMatch(/There is no model, .* set OPENAI_API_KEY/);
    expect(unrecorded.error?.message).toMatch(/has not been recorded.*set OPENAI_API_KEY .*, and start again\.\n/s);
    expect(rig.command.output).toMatch(/later.chat\.json\. It has version 2, .* Update playwright-mobile-agent/);
  });
});

const USE = '{ use: { baseURL: process.env.SITE_URL, maxSteps: 7 } }';

for (const [type, name, content] of [
  ['commonjs', 'playwright.config.ts', `export default ${USE};`],
  ['commonjs', 'playwright.config.mjs', `export default ${USE};`],
  ['module', 'playwright.config.cjs', `module.exports = ${USE};`],
])
  test(`it starts on a ${name} in a package of the type ${type}, where it is installed`, async ({ createProject }) => {
    const project = await createProject({ files: { 'package.json': JSON.stringify({ type }), [name]: content } });
    const installed = project.path('node_modules/playwright-mobile-agent');
    for (const each of ['package.json', 'dist'])
      cpSync(path.join(ROOT, each), path.join(installed, each), { recursive: true });
    const command = new LiveCommand(project, { args: ['--phones', '2'] }, path.join(installed, 'dist/cli/main.js'));

    const overview = await (await command.serving()).get('/api/overview').finally(() => command.stop());
    expect(overview).toMatchObject({ limits: { steps: 7 }, phones: [{ name: 'Chrome' }, { name: 'Chrome 2' }] });
    expect(await command.exitCode, command.output).toBe(0);
  });

const FAULTS: Record<
  string,
  { files?: Record<string, string>; use?: object; args?: (project: Project) => string[]; says: RegExp }
> = {
  'no config': {
    files: { 'empty/.keep': '' },
    args: () => ['-c', 'empty'],
    says: /^There is no Playwright config in .*empty/,
  },
  'a config that throws': {
    files: { 'playwright.config.ts': "throw new Error('No .env');" },
    says: /^Playwright could not load the project\.\nError: No \.env\n$/,
  },
  'an unknown project': {
    files: { 'playwright.config.ts': "export default { projects: [{ name: 'shop' }] };" },
    args: () => ['--project', 'shpo'],
    says: /^There is no project named "shpo"\..*shop.*\n$/,
  },
  'a setup that fails': {
    files: {
      'playwright.config.ts':
        "export default { projects: [{ name: 'setup' }, { name: 'shop', dependencies: ['setup'] }] };",
      'sign-in.spec.ts': `${IMPORTS}\ntest('signs in', () => { throw new Error('No account'); });`,
    },
    says: /^setup › sign-in\.spec\.ts › signs in failed:\nError: No account\n$/,
  },
  'a taken port': {
    args: ({ site }) => ['--port', new URL(site.url).port],
    says: /^Live mode cannot listen on port \d+: it is in use/,
  },
  'a port that is none': { args: () => ['--port', '80a'], says: /--port.*whole number from 0 to 65535/ },
  'no phone': {
    use: { platform: 'android', appId: 'com.example.shop', devicePool: { iphone: { platform: 'ios' } } },
    says: /^devicePool has no phone for 'android'/,
  },
};

for (const [name, { files = {}, use, args, says }] of Object.entries(FAULTS))
  test(`${name} is a plain error, and leaves no file`, async ({ createProject, temp }) => {
    const project = await createProject({ files, config: { use } });
    const command = new LiveCommand(project, { args: args?.(project), env: { TMPDIR: temp } });

    expect(await command.exitCode, command.output).toBe(1);
    expect(command.output).toMatch(says);
    expect(litterOf(project, temp)).toEqual([]);
  });

test.describe('its end', () => {
  test.skip(process.platform === 'win32', 'Needs ps and signals');
  const configWith = (more: string) => ({
    'playwright.config.ts': `export default { webServer: ${WEB_SERVER}, ${more} };`,
  });

  test('Ctrl-C during a goal leaves no process, lease or file', async ({ createProject, temp }) => {
    const project = await createProject({
      html: COUNTER,
      scripts: { 'Add one': { decision: () => new Promise(() => {}) } },
      files: configWith('use: { baseURL: process.env.SITE_URL, devicePool: { one: {} } }'),
    });
    const command = new LiveCommand(project, { env: { TMPDIR: temp } });
    await (await command.serving()).post('/api/tasks', { goal: 'Add one' });
    await expect.poll(() => project.model.requests.length, SLOW).toBe(1);
    const started = descendantsOf(command.child.pid!);
    expect(survivorsOf(started).join('\n')).toMatch(/setInterval.*appium.*chromedriver/s);
    expect(litterOf(project, temp).join()).toContain('.ticket');

    expect(await command.stop('SIGINT'), command.output).toBe(0);
    await expect.poll(() => survivorsOf(started), SLOW).toEqual([]);
    expect(litterOf(project, temp)).toEqual([]);
  });

  test('SIGTERM while it starts leaves no process or file', async ({ createProject, temp }) => {
    const endless = "export default () => new Promise(() => console.log('Setting up'));";
    const project = await createProject({
      files: { ...configWith("globalSetup: './global.ts'"), 'global.ts': endless },
    });
    const command = new LiveCommand(project, { env: { TMPDIR: temp } });
    await expect.poll(() => command.output, SLOW).toContain('Setting up');
    const started = descendantsOf(command.child.pid!);

    expect(await command.stop('SIGTERM'), command.output).toBe(0);
    await expect.poll(() => survivorsOf(started), SLOW).toEqual([]);
    expect(litterOf(project, temp)).toEqual([]);
  });

  for (const victim of ['the command', 'the program that started it'])
    test(`the death of ${victim} leaves no process or file`, async ({ createProject, temp }) => {
      const project = await createProject({ files: configWith('use: { baseURL: process.env.SITE_URL }') });
      const env = project.environment({ env: { TMPDIR: temp } });
      const shell = spawn('sh', ['-c', '"$@"; :', 'sh', process.execPath, CLI, 'live'], { cwd: project.dir, env });
      let output = '';
      shell.stdout.on('data', (text) => (output += text));
      await expect.poll(() => Api.in(output), SLOW).toBeDefined();
      const started = descendantsOf(shell.pid!);

      process.kill(victim === 'the command' ? started[0].pid : shell.pid!, 'SIGKILL');
      await expect.poll(() => survivorsOf(started), SLOW).toEqual([]);
      expect(litterOf(project, temp)).toEqual([]);
    });
});

test('a file counts as a spec where Playwright would run it', async ({ createProject }) => {
  const names = [
    'a.spec.ts',
    'B.SPEC.ts',
    'c.test.mjs',
    'd.ts',
    'e.e2e.ts',
    'f.e2e.txt',
    '.hidden/g.spec.ts',
    'old/h.spec.ts',
    'node_modules/i.spec.ts',
    '../j.spec.ts',
    'k.draft.spec.ts',
    'smoke/l.js',
  ].map((name) => path.join('e2e', name));
  const rules = {
    testMatch: ['**/*.@(spec|test).?(c|m)[jt]s?(x)', '*.e2e.*', '{smoke,slow}/*'],
    testIgnore: ['old/**', /draft/],
  };
  const project = await createProject({
    files: {
      ...Object.fromEntries(
        names.map((name) => [name, "import { test } from '@playwright/test';\ntest('it', () => {});"]),
      ),
      'playwright.config.ts': `export default { testDir: 'e2e', reporter: 'json', testMatch: ${JSON.stringify(rules.testMatch)}, testIgnore: ['old/**', /draft/] };`,
    },
  });
  const listed = (await project.run({ args: ['--list'] })).report.suites.map(({ file }) => path.join('e2e', file));

  expect(listed.length).toBeGreaterThan(4);
  const taken = names.filter((name) => isSpec(project.path(name), { ...rules, testDir: project.path('e2e') }));
  expect(taken.sort()).toEqual(listed.sort());
});
