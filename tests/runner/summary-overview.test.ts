import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { launchOptions } from '../browser.js';
import { overviewOf } from '../../dist/reporter/summary/overview.js';
import { done, reworded, tap } from '../doubles/script.js';
import { hostileSummary } from '../unit/summary-samples.js';
import { test } from './appium.js';
import { flows } from './cli.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, ROOT, type Project, type Run } from './project.js';

const SPEC = `${IMPORTS}
  test('heals', ({ agent }) => agent.run('Add one'));
  test('records', ({ agent }) => test.step('my own step', () => agent.run('Add another')));
  test('fails', async ({ agent, device }) => {
    await device.driver.execute("document.querySelector('button').onclick = null");
    await agent.run('Add another');
  });`;
const adding = { ...addOne, decision: (screen) => done(tap(screen.ref('button'))), target: reworded('button "Plus"') };

test.use({ launchOptions });
test.describe.configure({ mode: 'serial' });
let project: Project;
let run: Run;
let overview: string;

test.beforeAll(async ({ createProject, appium }) => {
  project = await createProject({
    html: COUNTER,
    scripts: { 'Add one': adding, 'Add another': adding },
    config: {
      reporter: [[path.join(ROOT, 'dist/reporter/index.js'), { progress: 100 }]],
      use: { appium, actionTimeout: 1000, model: { name: 'scripted', price: { input: 1, output: 2 } } },
    },
    files: { 'a.spec.ts': SPEC },
  });
  await project.run({ args: ['--grep=heals'] });
  project.site.html = COUNTER.replace('>Add<', '>Plus<');
  run = await project.run();
  overview = pathToFileURL(project.path('agent-report/index.html')).href;
});

test("the table shows what real agents did, at their records' cost", () => {
  expect(run.output).toMatch(/failed +fails .*\n +passed +heals +1\/400 .*\n +passed +records +1\/400/);
  expect(run.output).toContain('1 healed, 1 recorded, 1 failed');
  const cost = run.tests.reduce((sum, { record }) => sum + record!.usage.cost, 0);
  expect(cost).toBeGreaterThan(0);
  expect(JSON.parse(project.read('agent-report/summary.json')).totals.cost).toBeCloseTo(cost, 8);
});

test('a long goal shows its progress', () => {
  expect(run.output).toMatch(/^ {2}Running for [\d.]+ s: fails › Add another/m);
  expect(run.output).not.toMatch(/Running for.*my own step/);
});

test('the command that it prints accepts the heals', async () => {
  const [, args] = /npx playwright-mobile-agent flows (.*)/.exec(run.output)!;
  expect((await flows(project, ...args.split(' '))).stdout).toContain('Accepted 1 heal');
});

test('the overview opens on the failure, and links to its player', async ({ page }) => {
  await page.goto(overview);
  const { expected, received } = run.test('fails').record!.goals[0].error!;
  const failure = page.getByRole('article');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Failures', 'Heals', 'Tests']);
  await expect(failure.getByRole('definition')).toContainText(['Add another', expected!, received!]);
  await failure.getByRole('link', { name: 'Open the player' }).click();
  await expect(page).toHaveTitle(/fails/);
});

test('the overview passes axe and fits, in light and dark, on a desktop and a phone', async ({ page }) => {
  await page.goto(overview);
  for (const [colorScheme, width] of [
    ['light', 1200],
    ['dark', 390],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test('foreign text stays text in the overview', async ({ page }) => {
  await page.setContent(overviewOf(hostileSummary()));
  await expect(page.getByRole('heading', { level: 3 }).first()).toContainText('<img src=x onerror=alert(1)> a|b');
  await expect(page.locator('img, script')).toHaveCount(0);
  expect(await page.locator('main').textContent()).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});
