import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { healsFolderOf, writeHeal } from '../../dist/flows/store/heals.js';
import { startGrids } from '../doubles/grid.js';
import { startModelServer } from '../doubles/model-server.js';
import { writeXcrun } from '../doubles/phone-tools.js';
import { linkDrivers, startPhones } from '../phone/index.js';
import { KEY, routeOf, SAMPLE, save } from '../unit/flow-samples.js';
import { execute } from './init.js';
import { expect, ROOT, test, type Project, type RunOptions } from './project.js';

const SPEC = `import { test } from 'playwright-mobile-agent';\ntest('adds', ({ agent }) => agent.run('Add a mug'));`;
const PLAIN = `import { test } from '@playwright/test';\ntest('plain', () => {});`;

async function doctor(project: Project, { args = [], ...options }: RunOptions = {}) {
  const command = [process.execPath, path.join(ROOT, 'dist/cli/main.js'), 'doctor', ...args];
  const { exitCode, output } = await execute(command, { cwd: project.dir, env: project.environment(options) });
  await test.info().attach('output', { body: output });
  /** What it says under a project's heading. */
  const of = (name: string) => output.split('\n\n').find((part) => part.startsWith(`The project "${name}"`));
  return { exitCode, output, of };
}

function configOf(config: object): Record<string, string> {
  return { 'playwright.config.ts': `export default ${JSON.stringify({ outputDir: 'results', ...config })};` };
}

function writeProgram(project: Project, name: string, script: string): string {
  project.write({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(project.path(name), 0o755);
  return project.path(name);
}

test('a sound project passes, for one announced call that the ledger counts', async ({ createProject }) => {
  const model = await startModelServer(() => ({ json: { colour: 'purple' } }));
  const project = await createProject({ files: { 'a.spec.ts': SPEC, 'plain.spec.ts': PLAIN } });
  const port = await sparePort();
  project.write(
    configOf({
      projects: [
        { name: 'running', testMatch: 'a.spec.ts', use: { baseURL: project.site.url } },
        { name: 'started', testMatch: 'a.spec.ts', use: { baseURL: `http://127.0.0.1:${port}/shop` } },
        { name: 'desktop', testMatch: 'plain.spec.ts' },
      ],
      webServer: [{ command: 'touch started', port }],
    }),
  );
  const [before, env] = [project.list(), { OPENAI_BASE_URL: model.url }];
  try {
    const free = await doctor(project, { env, args: ['--no-model-call', '--project', 'running'] });
    expect(free).toMatchObject({ exitCode: 0, output: expect.not.stringContaining('"started"') });
    expect([model.requests, project.list()]).toEqual([[], before]);

    const { exitCode, output, of } = await doctor(project, { env });
    expect(output).toMatch(
      /^✓ Node .*\n✓ Playwright .*\n✓ Config +playwright.config.ts\n✓ Specs +3 tests\n.*"desktop"\n/,
    );
    expect(of('running')).toMatch(/✓ Appium .*\n✓ Chrome .*\n✓ Driver .*\n✓ App .* answers\n/);
    expect(of('running')).toMatch(
      /✓ Price .*\n- Answer +Asking .* at most \$0\.00\d+ .*\n✓ Answer .*\n✓ JSON .*\n✓ Pictures/,
    );
    expect(of('started')).toContain('/shop, which webServer starts');
    expect(output).toMatch(/\nA run can work\.\n$/);
    expect(exitCode).toBe(0);
  } finally {
    await model.close();
  }
  expect(model.requests).toMatchObject([{ pictures: [{ width: 64 }], body: { max_completion_tokens: 1000 } }]);
  const written = project.list().filter((file) => !before.includes(file));
  expect(written).toEqual(['.agent-ledger/.gitignore', expect.stringContaining('.agent-ledger/spend-')]);
  expect(project.read(written[1]!)).toMatch(/"settle".*"amount":0\.0+[1-9]/);
});

test("says what a model cannot do, in a run's words and without its key", async ({ createProject }) => {
  const model = await startModelServer(({ body, pictures, headers }) => {
    const refusal = (status: number, message: string) => ({ status, body: { error: { message } } });
    if (body.model === 'locked') return refusal(401, `Unknown key ${headers.authorization}`);
    if (body.model === 'plain' && pictures.length) return refusal(400, 'It takes no image');
    if (body.model === 'plain' && body.response_format?.json_schema) return refusal(400, 'Bad response_format');
    return body.model === 'chatty' ? { content: 'Gladly!' } : { json: { colour: 'no picture' } };
  });
  const project = await createProject({ files: { 'a.spec.ts': SPEC } });
  const price = { input: 1, output: 1 };
  const uses = {
    locked: { model: { name: 'locked', apiKey: 'key-in-the-config' } },
    plain: { model: 'plain' },
    chatty: { model: 'chatty' },
    blind: { profiles: { judge: { name: 'blind', price } }, model: { name: 'reader', price, vision: false } },
    unpriced: { model: 'unpriced', budget: 0.5 },
    spent: { model: { name: 'spent', price }, dailyBudget: 0 },
  };
  const projects = Object.entries(uses).map(([name, use]) => ({ name, use }));
  project.write(configOf({ use: { baseURL: project.site.url }, projects }));
  const { exitCode, output, of } = await doctor(project, { env: { OPENAI_BASE_URL: model.url } });
  await model.close();
  expect(of('locked')).toMatch(/✗ Answer .*401 Unknown key Bearer \[key\]\n +Set OPENAI_API_KEY/);
  expect(of('plain')).toMatch(/! Price [^]*! JSON [^]*! Pictures +The server refuses them/);
  expect(of('chatty')).toMatch(/✗ Answer .*no usable answer in 3 tries/);
  expect(of('blind')).toMatch(/- Pictures +None is sent[^]*the profile "judge"[^]*! Pictures .*saw "no picture"/);
  expect(of('unpriced')).toMatch(/✗ Price .*the option budget cannot be kept/);
  expect(of('spent')).toMatch(/✗ Answer .*paused for today/);
  expect(model.requests.map(({ body }) => body.model).join()).not.toMatch(/unpriced|spent/);
  expect(output).not.toMatch(/key-in-the-config|scripted-key/);
  expect(exitCode).toBe(1);
});

test('no key is a warning where flows are recorded, and each bad flow is named', async ({ createProject }) => {
  const project = await createProject({ files: { 'a.spec.ts': SPEC } });
  const uses = {
    recorded: {},
    new: { flowsDir: 'none' },
    replay: { flowsDir: 'none', flows: 'replay' },
    damaged: { flowsDir: 'damaged' },
  };
  const projects = Object.entries(uses).map(([name, use]) => ({ name, use }));
  project.write(configOf({ use: { baseURL: project.site.url }, projects }));
  const flow = path.relative(project.dir, save(project.path('flows'), SAMPLE));
  // The first is pending, and the second has been accepted.
  for (const [was, now] of [
    ['Add', 'Buy'],
    ['Take', 'Add'],
  ]) {
    const heal = { flow, key: KEY, route: routeOf({ button: now }), replaces: routeOf({ button: was }) };
    await writeHeal(healsFolderOf(project.path('results'), KEY), heal);
  }
  project.write({
    'damaged/web/conflict.yaml': `<<<<<<< HEAD\n${SAMPLE}=======\n>>>>>>> main\n`,
    'damaged/web/newer.yaml': SAMPLE.replace('version: 1', 'version: 2'),
    'damaged/web/torn.yaml': 'version: 1\nroutes: [',
  });

  const recorded = await doctor(project, { key: false, args: ['--project', 'recorded'] });
  expect(recorded.output).toMatch(
    /✓ Flows +1 flow in flows\/web\n! Heals .* 1 heal .*\n.*flows accept.*\n! Model +There is no key/,
  );
  expect(recorded).toMatchObject({ exitCode: 0, output: expect.stringContaining('A run can work, with 2 warnings.') });

  const { exitCode, of } = await doctor(project, { key: false });
  expect(of('new')).toMatch(/✗ Model +There is no key.*\n +Set OPENAI_API_KEY/);
  expect(of('replay')).toMatch(/✗ Flows +None is recorded.*\n.*AGENT_FLOWS=auto/);
  expect(of('damaged')).toMatch(/✗ Flows +damaged\/web\/conflict.yaml:1: .*merge conflict.*\n +Keep either side/);
  expect(of('damaged')).toMatch(/✗ Flows +damaged\/web\/newer.yaml:1: .*version 2.*\n +Update/);
  expect(of('damaged')).toMatch(/✗ Flows +damaged\/web\/torn.yaml:2: /);
  expect(exitCode).toBe(1);
});

test('checks the tools, phones and app of each platform', async ({ createProject }) => {
  const project = await createProject({ files: { 'a.spec.ts': SPEC, 'shop.apk': '', 'sdk/build-tools/36/aapt2': '' } });
  linkDrivers(project.dir);
  const outdated = { name: 'appium-chromium-driver', version: '2.0.0' };
  project.write({ [`node_modules/${outdated.name}/package.json`]: JSON.stringify(outdated) });
  writeXcrun(project.path('bin'), { 'iOS-18-2': [{ udid: 'A1', name: 'iPhone 16' }] });
  writeProgram(project, 'bin/xcodebuild', 'echo Xcode 16.2');
  writeProgram(project, 'jdk/bin/java', `echo 'openjdk version "21.0.5"' >&2`);
  const list = 'List of devices attached\\nemulator-5554 device model:Pixel_8\\nR58M unauthorized\\n';
  writeProgram(
    project,
    'sdk/platform-tools/adb',
    `[ $1 = devices ] && printf '${list}' || echo package:com.example.shop`,
  );
  const old = writeProgram(project, 'bin/old-driver', 'echo ChromeDriver 99.0.1');
  const android = { platform: 'android', appId: 'com.example.shop' };
  const uses = {
    android,
    file: { ...android, mobileApp: 'shop.apk' },
    unbuilt: { ...android, mobileApp: 'unbuilt.apk' },
    absent: { ...android, appId: 'com.example' },
    locked: { ...android, devicePool: { mine: { udid: 'R58M' } } },
    ios: { platform: 'ios', appId: 'com.example.shop' },
    web: { baseURL: `http://127.0.0.1:${await sparePort()}`, capabilities: { 'appium:executable': old } },
    slip: { platform: 'andriod' },
  };
  project.write(configOf({ projects: Object.entries(uses).map(([name, use]) => ({ name, use })) }));
  const env = {
    ANDROID_HOME: project.path('sdk'),
    JAVA_HOME: project.path('jdk'),
    PATH: project.path('bin') + path.delimiter + process.env.PATH,
  };

  const { of } = await doctor(project, { env, args: ['--no-model-call'] });
  expect(of('android')).toMatch(
    /✓ Appium .*\n✓ Android SDK .*\n✓ Java +21.0.5\n✓ Phones +emulator-5554 \(Pixel 8\)\n✓ App .*is installed/,
  );
  expect(of('file')).toMatch(/✓ App +shop.apk\n/);
  expect(of('unbuilt')).toMatch(/✗ App .*Build it/);
  expect(of('absent')).toMatch(/✗ App +com.example, on emulator-5554.*\n +The app is not on the phone/);
  expect(of('locked')).toMatch(/✗ Phones .*\n +R58M is unauthorized/);
  expect(of('ios')).toMatch(/✓ Xcode +16.2\n✓ Phones +A1 \(iPhone 16\)\n- App .*not checked/);
  expect(of('web')).toMatch(
    /✗ Driver +chromedriver 99.0.1.*\n.*is for another. Run .*\n✗ App .*ECONNREFUSED.*\n +Start it/,
  );
  expect(of('web')).toMatch(/✗ Appium +appium-chromium-driver is 2.0.0, but .* needs .*\n +Run: npm install/);
  expect(of('slip')).toMatch(/✗ Options .*Did you mean "android"/);

  for (const name of ['node_modules', 'sdk/build-tools', 'jdk']) rmSync(project.path(name), { recursive: true });
  const bare = await doctor(project, { env, args: ['--no-model-call', '--project', 'android'] });
  expect(bare.output).toMatch(
    /npm install --save-dev appium-uiautomator2-driver\n.*\n✗ Android SDK .*build tools.*\n✗ Java /,
  );
  expect(bare).toMatchObject({ exitCode: 1, output: expect.stringContaining('3 problems to fix') });
});

test('asks a server or a grid for its status, and shows no password', async ({ createProject }) => {
  const project = await createProject({ files: { 'a.spec.ts': SPEC } });
  const phones = await startPhones({ phones: [{ platform: 'android', udid: `doctor-${process.pid}` }] });
  const grids = await startGrids({ appium: phones.url, relay: {}, user: 'ada', key: 'right-password' });
  const cloud = { appium: grids.urlOf('browserstack'), capabilities: { 'bstack:options': {} } };
  const uses = {
    running: { appium: phones.url },
    path: { appium: `${phones.url}/wd/hub` },
    stopped: { appium: `http://ada:other-password@127.0.0.1:${await sparePort()}` },
    cloud: { ...cloud, mobileApp: 'bs://shop' },
    refused: { ...cloud, appium: cloud.appium.replace('right', 'wrong'), mobileApp: 'shop.apk' },
  };
  const projects = Object.entries(uses).map(([name, use]) => ({ name, use }));
  // With a udid, this machine's own adb is left alone.
  const use = { platform: 'android', appId: 'com.example.shop', capabilities: { 'appium:udid': 'any' } };
  project.write(configOf({ use, projects }));
  try {
    const { output, of } = await doctor(project, { args: ['--no-model-call'] });
    expect(of('running')).toMatch(/✓ Appium .* answers/);
    expect(of('path')).toMatch(/✗ Appium .*no sessions at that path/);
    expect(of('stopped')).toMatch(/✗ Appium +Cannot reach.*\n +Start it/);
    expect(of('cloud')).not.toContain('✗');
    expect(of('refused')).toMatch(/✗ Appium .*refused access[^]*✗ App .*Upload it/);
    expect(output).not.toMatch(/-password|Android SDK/);
    expect([grids.sessions(), await phones.all[0]!.calls()]).toEqual([[], []]);
  } finally {
    grids.close();
    await phones.stop();
  }
});

test('goes as far as it can with no config, a broken one or a broken spec', async ({ createProject }) => {
  const project = await createProject({
    files: { 'a.spec.ts': 'throw new Error("No such helper " + process.env.OPENAI_API_KEY);', 'empty/note': '' },
  });
  const none = await doctor(project, { args: ['-c', 'empty'] });
  expect(none.output).toMatch(/✗ Config +There is no Playwright config.*\n.* init`[^]*✓ Appium [^]*✓ Chrome /);

  const spec = await doctor(project, { args: ['--no-model-call'] });
  expect(spec.output).toMatch(/✗ Specs .*a.spec.ts:1.\n.*No such helper \[hidden\][^]*✓ App /);

  const unknown = await doctor(project, { args: ['--project', 'nokia'] });
  expect(unknown.output).toMatch(/✗ Config .*"nokia" not found.*\n +Correct --project/);

  project.write({ 'playwright.config.ts': "const apiKey = 'key-in-the-config';\nexport default { use: { apiKey };" });
  const broken = await doctor(project);
  expect(broken.output).toMatch(/^✓ Node [^]*✗ Config +Playwright could not load playwright.config.ts.\n.*\(2:\d+\)/);
  expect(broken.output).not.toContain('key-in-the-config');
  expect([none, spec, unknown, broken].map(({ exitCode }) => exitCode)).toEqual([1, 1, 1, 1]);
  expect(project.model.requests).toEqual([]);
});

test("a fix's command is for the project's package manager and config", async ({ createProject }) => {
  const project = await createProject({
    files: { 'pnpm-lock.yaml': '', 'my phone.config.ts': 'throw new Error("Not yet");' },
  });
  const { output } = await doctor(project, { args: ['-c', 'my phone.config.ts'] });
  expect(output).toContain('`pnpm exec playwright test --config "my phone.config.ts" --list`');
});

test('says how to install Playwright where the package manager has left it out', async () => {
  // Outside the repo, whose own Playwright would be found.
  const dir = mkdtempSync(path.join(tmpdir(), 'doctor-'));
  for (const name of ['package.json', 'dist']) cpSync(path.join(ROOT, name), path.join(dir, name), { recursive: true });
  mkdirSync(path.join(dir, 'node_modules'));
  for (const name of readdirSync(path.join(ROOT, 'node_modules')).filter((each) => each !== '@playwright'))
    symlinkSync(path.join(ROOT, 'node_modules', name), path.join(dir, 'node_modules', name));
  for (const name of ['yarn.lock', 'playwright.config.ts']) writeFileSync(path.join(dir, name), '');
  const { exitCode, output } = await execute([process.execPath, 'dist/cli/main.js', 'doctor'], { cwd: dir, env: {} });
  rmSync(dir, { recursive: true });
  expect(output).toMatch(/✗ Playwright +It is not installed.\n +Run: yarn add --dev @playwright\/test\n\n.*1 problem/);
  expect(exitCode).toBe(1);
});
