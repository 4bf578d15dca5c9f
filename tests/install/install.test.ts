// Real installs are slow, so two projects cover every choice between them.
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { launchOptions } from '../browser.js';
import { found, yes } from '../doubles/script.js';
import { test as base } from '../runner/appium.js';
import { addOne, COUNTER } from '../runner/counter.js';
import { expect, ROOT, type Project } from '../runner/project.js';
import { allureRows, htmlRows, rowIn } from '../runner/report-data.js';
import { locked, manifestOf, npm, oldest, ship, type Shipment } from './shipment.js';

const test = base.extend<object, { shipment: Shipment }>({
  shipment: [
    async ({}, use) => {
      const shipment = await ship();
      await use(shipment);
      if (!process.env.KEEP_PROJECTS) rmSync(shipment.folder, { recursive: true, force: true });
    },
    { scope: 'worker', timeout: 300_000 },
  ],
});

const scripts = {
  'Add one': addOne,
  'a count': addOne,
  'a title': { verdict: (screen) => yes(screen.cite('heading')) },
  'The count': { reading: (screen) => found({ count: screen.amount('text "Count') }) },
};

const configWith = (use: object) => `
import { defineConfig } from '@playwright/test';
import { allureOptions, type AgentOptions } from 'playwright-mobile-agent';

export default defineConfig<AgentOptions>({
  workers: 1,
  timeout: 120_000,
  reporter: [['json'], ['playwright-mobile-agent/reporter'], ['html', { open: 'never' }], ['allure-playwright', allureOptions()]],
  use: { baseURL: process.env.SITE_URL, ...${JSON.stringify(use)} },
});`;

const GOALS = `
  await agent.run('Add one');
  const { count } = await agent.read('The count', { output: z.object({ count: z.number() }) });
  expect(count.toFixed(1)).toBe('1.0');
  // @ts-expect-error It is a number, not any.
  count.length;
  await expect(agent).toSee('a count');`;

const FIRST_SPEC = `
import { expect, test } from 'playwright-mobile-agent';
import { z } from 'zod';

test('counts', async ({ agent }) => {${GOALS}
});`;

const EXISTING_SPEC = `
import { expect, test as base } from '@playwright/test';

const test = base.extend({ home: ({ page }, use) => page.goto('/').then(() => use(page)) });
test('an older test', ({ home }) => expect(home.getByRole('heading')).toHaveText('Counter'));`;

const MERGED_SPEC = `
import { mergeTests, test as base, type Page } from '@playwright/test';
import { expect, test as withAgent } from 'playwright-mobile-agent';
import { z } from 'zod';

const test = mergeTests(base.extend<{ home: Page }>({ home: ({ page }, use) => page.goto('/').then(() => use(page)) }), withAgent);

test.beforeEach(({ agent }) => expect(agent).toSee('a title'));

test('counts', async ({ agent, home }) => {
  await home.getByRole('button').dblclick();${GOALS}
  await expect(home.getByRole('paragraph')).toHaveText('Count: 2');
});`;

/** The faults in the project's files and in the package's declarations. Those of other packages are their own. */
async function typeFaults(project: Project, spec: string): Promise<string[]> {
  const tsc = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  const flags = '--noEmit --strict --pretty false --module nodenext --types node'.split(' ');
  const args = [tsc, ...flags, 'playwright.config.ts', spec];
  const output = await new Promise<string>((resolve) =>
    execFile(process.execPath, args, { cwd: project.dir }, (_, stdout, stderr) => resolve(stdout + stderr)),
  );
  const ofOthers = /node_modules\/(?!playwright-mobile-agent\/)[^(]*\(/;
  return output.split('\n').filter((line) => /^\S/.test(line) && !ofOthers.test(line));
}

function expectReports(project: Project): void {
  for (const rows of [htmlRows(project, 'counts'), allureRows(project, 'counts')]) {
    expect(rowIn(rows, 'Add one')?.rows).toContainEqual(expect.objectContaining({ title: 'Tap button "Add"' }));
    expect(JSON.stringify(rows), 'the player').toContain('text/html');
  }
  expect(project.list('agent-report')).toContain('agent-report/index.html');
}

test('the package holds only its code, its public types, its schemas, its templates and its papers', ({
  shipment: { files },
}) => {
  const NEEDED =
    /^(dist\/.+\.(js|css|d\.ts)|schema\/\w+\.schema\.json|templates\/.+|package\.json|README\.md|LICENSE)$/;
  expect(files.filter((file) => !NEEDED.test(file))).toEqual([]);
  expect(files).not.toContain('dist/cli/main.d.ts');
  expect(files).not.toContain('dist/screen/native/shape/shape.js');
});

test('from a tarball, an empty ESM project records goals, replays them and writes the reports', async ({
  shipment,
  createProject,
}) => {
  const project = await createProject({
    parent: shipment.folder,
    html: COUNTER,
    scripts,
    files: { 'package.json': '{ "type": "module" }', 'playwright.config.ts': configWith({}), 'a.spec.ts': FIRST_SPEC },
  });
  const peers = ['@playwright/test', 'zod', 'appium', 'appium-chromium-driver', 'allure-playwright'];
  await npm(project.dir, 'install', '--save-dev', shipment.tarball, ...peers.map(locked));

  const recording = await project.run();
  expect(recording.tests, recording.output).toMatchObject([{ status: 'passed' }]);
  expectReports(project);
  expect(await npm(project.dir, 'exec', '--no', '--', 'playwright-mobile-agent', 'flows', 'list')).toContain('Add one');
  const replay = await project.run({ key: false });
  expect(replay.tests, replay.output).toMatchObject([{ status: 'passed', record: { usage: { calls: 0 } } }]);
  expect(await typeFaults(project, 'a.spec.ts')).toEqual([]);
});

test('from git, a CommonJS project on the oldest Playwright and zod gains goals beside its pages', async ({
  shipment,
  createProject,
  appium,
}) => {
  // zod's first 3.25 was published without its code.
  const devDependencies = { '@playwright/test': oldest('@playwright/test'), zod: `~${oldest('zod')}` };
  const project = await createProject({
    parent: shipment.folder,
    html: COUNTER,
    scripts,
    files: {
      'package.json': JSON.stringify({ type: 'commonjs', devDependencies }),
      'playwright.config.ts': configWith({ appium, launchOptions }),
      'existing.spec.js': EXISTING_SPEC,
      'merged.spec.ts': MERGED_SPEC,
    },
  });
  await npm(project.dir, 'install', '--save-dev', shipment.gitURL, locked('allure-playwright'));
  expect(manifestOf(project.path('node_modules/@playwright/test')).version).toBe(oldest('@playwright/test'));

  const run = await project.run();
  expect(run.tests, run.output).toMatchObject([{ status: 'passed' }, { status: 'passed' }]);
  expectReports(project);
  expect(await typeFaults(project, 'merged.spec.ts')).toEqual([]);
});
