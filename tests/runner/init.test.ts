import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { lintWorkflows } from '../../scripts/actionlint.js';
import { alreadySo, done } from '../doubles/script.js';
import { COUNTER } from './counter.js';
import { execute, init, install, jobsIn, stepOf } from './init.js';
import { expect, PLAYWRIGHT, ROOT, test as base } from './project.js';

interface Folder {
  dir: string;
  write(files: Record<string, string>): void;
  read(name: string): string;
  /** Every file's text, by its path. */
  all(): Record<string, string>;
}

// Outside the repo, whose manifest, lockfile and .git would be taken for the project's.
const test = base.extend<{ folder: Folder }>({
  folder: async ({}, use) => {
    const dir = mkdtempSync(path.join(tmpdir(), 'init-'));
    const read = (name: string) => readFileSync(path.join(dir, name), 'utf8');
    await use({
      dir,
      read,
      write(files) {
        for (const [name, content] of Object.entries(files)) {
          mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
          writeFileSync(path.join(dir, name), content);
        }
      },
      all() {
        const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
        const names = files.map((file) => path.relative(dir, path.join(file.parentPath, file.name)));
        return Object.fromEntries(names.map((name) => [name, read(name)]));
      },
    });
    rmSync(dir, { recursive: true });
  },
});

test('with no terminal it asks nothing, says what comes next, and a second run changes nothing', async ({ folder }) => {
  const { exitCode, output } = await init(folder.dir);
  const written = folder.all();
  expect(exitCode).toBe(0);
  expect(Object.keys(written).sort()).toEqual(['.gitignore', 'mobile-tests/first.spec.ts', 'playwright.config.ts']);
  expect(output).toMatch(
    /npm install --save-dev \.\/playwright-mobile-agent-[\d.]+\.tgz @playwright\/test zod appium appium-chromium-driver\n[^]*npx playwright-mobile-agent doctor\n[^]*npx playwright test\n/,
  );

  const again = await init(folder.dir, '--app', 'http://localhost:8080');
  expect(again.output).toMatch(/Kept +playwright.config.ts\n +To change its app, edit it/);
  expect(folder.all()).toEqual(written);
});

test('it overwrites nothing, and appends only the ignore rules that are missing', async ({ folder }) => {
  const rules = '\ufeff/node_modules\r\n**/test-results/\r\n# agent-report\r\n!blob-report/\r\nplaywright-report/*';
  const theirs = {
    'playwright.config.js': '// Desktop',
    'playwright.mobile.config.ts': '// Small windows',
    'mobile-tests/first.mobile.ts': '// Mine',
  };
  folder.write({ ...theirs, '.gitignore': rules, '.github/workflows/other.yml': '' });
  symlinkSync('elsewhere.yml', path.join(folder.dir, '.github/workflows/mobile-replay.yml'));
  const { output } = await init(folder.dir, '--ci');

  expect(folder.all()).toEqual({
    ...theirs,
    '.gitignore': `${rules}\r\nagent-report/\r\n`,
    '.github/workflows/other.yml': '',
    'playwright.agent.config.ts': expect.stringContaining("testDir: 'mobile-tests'"),
  });
  expect(output).toContain('doctor --config playwright.agent.config.ts');
});

test("it prints no password or token from the app's URL", async ({ folder }) => {
  const { output } = await init(folder.dir, '--app', 'http://ada:a-password@localhost:3000/shop?key=a-token');
  expect(output).toContain('tests of http://localhost:3000/shop on web');
  expect(output).not.toMatch(/a-password|a-token/);
});

test('an app that no run could take is refused before anything is written', async ({ folder }) => {
  const refusals: [string[], string][] = [
    [['--platform', 'web', '--app', 'localhost:3000'], 'must be a whole URL'],
    [['--platform', 'ios', '--app', 'shop.apk'], 'must be an .app or .ipa'],
    [['--app', 'com.example.app'], 'Add --platform android or --platform ios'],
  ];
  for (const [args, message] of refusals)
    expect(await init(folder.dir, ...args)).toEqual({ exitCode: 1, output: expect.stringContaining(message) });
  expect(folder.all()).toEqual({});
});

test("the workflows are the recipes, fitted to the project's phone, package manager and place", async ({ folder }) => {
  const devDependencies = { 'playwright-mobile-agent': '*', '@playwright/test': '*', zod: '*', appium: '*' };
  folder.write({
    'web/.git': '',
    'android/.git': '',
    'android/pnpm-lock.yaml': '',
    'android/package.json': JSON.stringify({ devDependencies }),
    "android/Ada's app/playwright.config.js": '',
    'ios/.git': '',
    'ios/package.json': JSON.stringify({ packageManager: 'yarn@4.9.1' }),
  });
  const all = ['--ci', 'replay', 'heal', 'shards'];
  const [, android, ios] = await Promise.all([
    init(path.join(folder.dir, 'web'), ...all),
    init(path.join(folder.dir, "android/Ada's app"), '--app', 'shop.apk', ...all),
    init(path.join(folder.dir, 'ios'), '--app', 'build/Shop.app', ...all),
  ]);
  const workflow = (project: string, recipe: string) =>
    folder.read(`${project}/.github/workflows/mobile-${recipe}.yml`);

  for (const recipe of ['replay', 'heal', 'shards'])
    expect(workflow('web', recipe)).toBe(readFileSync(path.join(ROOT, `templates/ci/${recipe}.yml`), 'utf8'));

  expect(android.output).toContain('pnpm add --save-dev appium-uiautomator2-driver\n');
  expect(android.output).toContain('Build the app: "shop.apk"');
  const heal = jobsIn(workflow('android', 'heal'));
  expect(stepOf(heal, 'tests')).toMatchObject({
    uses: expect.stringContaining('android-emulator-runner'),
    with: {
      script: 'pnpm exec playwright test --config playwright.mobile.config.ts',
      'working-directory': "Ada's app",
    },
    env: { AGENT_FLOWS: 'auto' },
  });
  expect(stepOf(heal, 'accept')).toMatchObject({
    run: 'pnpm exec playwright-mobile-agent flows accept --config playwright.mobile.config.ts',
    'working-directory': "Ada's app",
  });
  expect(heal.test.steps.at(-1)?.with?.path).toContain("Ada's app/playwright-report\n");

  expect(ios.output).toMatch(/yarn add --dev .* appium-xcuitest-driver\n/);
  const shards = jobsIn(workflow('ios', 'shards'));
  expect([shards.test['runs-on'], shards.merge['runs-on']]).toEqual(['macos-latest', 'ubuntu-latest']);
  expect(stepOf(shards, 'install').run).toContain('yarn install --immutable');
  expect(stepOf(shards, 'tests').run).toMatch(/^yarn playwright test --shard=/);

  const projects = ['android', 'ios'];
  for (const project of projects) expect(workflow(project, 'replay')).not.toContain('secrets.');
  expect(lintWorkflows(projects.map((project) => path.join(folder.dir, project, '.github/workflows')))).toBe(true);
});

test('beside a CommonJS project whose tests run as before, the first spec passes', async ({ createProject }) => {
  const project = await createProject({
    html: COUNTER,
    scripts: {
      'Check that the app has opened and shows its first screen': {
        decision: () => done(),
        verdict: (screen) => alreadySo(screen.cite('heading')),
      },
    },
    files: { 'sums.spec.js': "require('@playwright/test').test('adds', () => {});" },
  });
  install(project, 'commonjs');
  project.write({ 'playwright.config.js': 'module.exports = {};' });
  const app = `${project.site.url}?q=it's "a" \\ \${b} \`c\` $& \u2028*/`;
  const model = "ada's\\model";
  await init(project.dir, '--yes', '--app', app, '--model', model);

  const theirs = await project.run({ args: ['--add-reporter=json'] });
  expect(theirs.tests.map(({ title, status }) => [title, status])).toEqual([['adds', 'passed']]);

  const ours = await project.run({ args: ['--config=playwright.mobile.config.ts', '--add-reporter=json'] });
  expect(
    ours.tests.map(({ title, status }) => [title, status]),
    ours.output,
  ).toEqual([['the app opens', 'passed']]);
  expect(ours.requests[0].body.model).toBe(model);
  expect(project.list('mobile-tests/flows')).toHaveLength(1);
  expect(project.list('agent-report')).toContain('agent-report/index.html');
  expect(project.list('playwright-report')).toContain('playwright-report/index.html');

  project.write({
    'shown.config.ts':
      "import config from './playwright.mobile.config'; console.log(JSON.stringify(config.use)); process.exit();",
  });
  const options = { cwd: project.dir, env: project.environment() };
  const shown = await execute([process.execPath, PLAYWRIGHT, 'test', '--config=shown.config.ts'], options);
  expect(JSON.parse(shown.output)).toEqual({ platform: 'web', baseURL: app, model });
});
