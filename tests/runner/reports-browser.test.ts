// One run with a pass, a heal and a failure. Its real reports are opened in Chromium.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import sirv from 'sirv';
import { launchOptions } from '../browser.js';
import { blocked, done, no, reworded, tap, yes, type Script } from '../doubles/script.js';
import { test as base } from './appium.js';
import { COUNTER, IMPORTS } from './counter.js';
import { expect, type Project, type Run } from './project.js';
import { allureCase, allureResults, generateAllure, hasJava } from './report-data.js';

/** Markup that would be found by its id, had a report made an element of it. */
const MARKUP = '<img id=planted src=x onerror=alert(1)> **bold** [link](//x.invalid) ]]> </script>';
/** And what XML cannot hold. Playwright drops a control character only after it has looked for `]]>`. */
const HOSTILE = `${MARKUP} ]]\u0001> \u001b[31m \ud800 \uffff`;
/** Reports quote the spec, so that holds the text in escapes. */
const LITERAL = JSON.stringify(HOSTILE).replaceAll('<', '\\x3c').replace('\uffff', '\\uffff');
const MODEL = 'model <b id=planted>two</b>';

const APP = `${COUNTER}<button onclick="this.outerHTML = '<p>Saved</p>'">Save</button>`;
const NEXT_BUILD = `${APP.replace('>Save<', '>Keep<')}<p id="said"></p>
<script>said.textContent = ${LITERAL}</script>`;

const SPEC = `${IMPORTS}
test('passes', ({ agent }) => agent.run('Add two', { flows: 'off' }));
test('heals', ({ agent }) => agent.run('Save the count'));
test('fails', ({ agent }) => agent.run('Reset the count {{how}}', { vars: { how: ${LITERAL} } }));`;

const CONFIG = `import { allureOptions } from 'playwright-mobile-agent';
const { SITE_URL, APPIUM, MODEL, RESULTS } = process.env;
export default {
  workers: 1,
  reporter: [
    ['json'], ['junit', { outputFile: 'junit.xml' }], ['html', { open: 'never' }],
    ['allure-playwright', allureOptions({ resultsDir: RESULTS })],
  ],
  use: {
    baseURL: SITE_URL, appium: APPIUM, actionTimeout: 1000, maxSteps: 12, budget: 0.25,
    model: { name: MODEL, price: { input: MODEL.length / 10, output: 1 } },
  },
};`;

const reset: Script = {
  decision: (screen) =>
    screen.steps.length
      ? blocked(`Nothing resets it. ${HOSTILE}`)
      : { ...done(tap(screen.ref('button "Add"'))), thought: HOSTILE },
  verdict: (screen) => ({ ...no(screen.cite('text "Count')), reason: `The count is not 0. ${HOSTILE}` }),
};
const SCRIPTS: Record<string, Script> = {
  'Add two': {
    decision: (screen) => done(tap(screen.ref('button "Add"')), tap(screen.ref('button "Add"'))),
    verdict: (screen) => yes(screen.cite('text "Count')),
  },
  'Save the count': {
    decision: (screen) => done(tap(screen.ref('button "Save"'))),
    verdict: (screen) => yes(screen.cite('text "Saved')),
    target: reworded('button "Keep"'),
  },
  'Reset the count {{how}}': reset,
};

let project: Project;
let run: Run;
let server: Server;
let origin: string;

const test = base.extend({
  launchOptions: [({}, use) => use(launchOptions), { scope: 'worker' }],
  // Every test also proves that its pages ask nothing of another host, and that no hostile text ran.
  context: async ({ context }, use) => {
    const strays: string[] = [];
    await context.route(
      (url) => url.origin !== origin,
      (route) => (strays.push(route.request().url()), route.abort()),
    );
    context.on('dialog', (dialog) => (strays.push(`alert(${dialog.message()})`), dialog.dismiss()));
    await use(context);
    for (const frame of context.pages().flatMap((page) => page.frames()))
      await expect(frame.locator('#planted, a[href*="x.invalid"]')).toHaveCount(0);
    expect(strays).toEqual([]);
  },
});

test.beforeAll(async ({ createProject, appium }) => {
  project = await createProject({
    html: APP,
    files: { 'a.spec.ts': SPEC, 'playwright.config.ts': CONFIG },
    scripts: SCRIPTS,
  });
  await project.run({ args: ['--grep=heals'], env: { APPIUM: appium, MODEL: 'model-one', RESULTS: 'earlier' } });
  project.site.html = NEXT_BUILD;
  run = await project.run({ env: { APPIUM: appium, MODEL } });
  expect(
    run.tests.map(({ status }) => status),
    run.output,
  ).toEqual(['passed', 'passed', 'failed']);
  if (hasJava()) await generateAllure(project);
  server = createServer(sirv(project.dir, { dev: true }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

test.afterAll(() => server?.close());

/** From its first step to its last. */
async function expectToPlay(player: Page | FrameLocator) {
  const timeline = player.getByRole('slider', { name: 'Timeline' });
  await timeline.press('Home');
  await expect(timeline).toHaveAttribute('aria-valuetext', 'Tap button "Add"');
  await player.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(timeline).toHaveAttribute('aria-valuetext', /^Proof: /, { timeout: 30_000 });
}

test.describe("Playwright's report", () => {
  async function open(page: Page, title: string) {
    await page.goto(`${origin}/playwright-report/`);
    await page.getByRole('link', { name: title, exact: true }).click();
  }

  async function openPlayer(page: Page, title: string) {
    await open(page, title);
    const [player] = await Promise.all([
      page.waitForEvent('popup'),
      page.getByRole('link', { name: 'player.html' }).click(),
    ]);
    return player;
  }

  test('says what a test cost and what was healed, and hides what is meant for machines', async ({ page }) => {
    await open(page, 'heals');
    await expect(page.getByText('healed: Save the count: button "Save" is now button "Keep"')).toBeVisible();
    await expect(page.getByText(/^agent: cost \$0\.\d+ of \$0\.25, steps 1 of 12, 1 model call$/)).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText(/_agent|_allure/);
  });

  test('unfolds a goal to its action, and that to its heal, thought and screenshot', async ({ page }) => {
    await open(page, 'heals');
    const row = (name: string | RegExp) => page.getByRole('treeitem', { name }).last();
    await row('Save the count').getByText('Save the count').click();
    await expect(row(/^Healed: /)).toBeHidden();
    await row(/^Tap button/)
      .getByText(/^Tap button/)
      .click();
    for (const name of [/^Healed: /, 'Attach "01 thought"', 'Attach "01 screenshot.jpg"'])
      await expect(row(name)).toBeVisible();
  });

  test('opens the player, which plays', async ({ page }) => {
    await expectToPlay(await openPlayer(page, 'passes'));
  });

  test('shows hostile text as text, in the error, a thought and the player', async ({ page }) => {
    const player = await openPlayer(page, 'fails');
    await expect(player.getByRole('region', { name: 'Failure' })).toContainText(MARKUP);
    await expect(page.getByText(`GoalFailedError: Reset the count ${MARKUP}`).first()).toBeVisible();
    const thought = page.getByRole('group').filter({ hasText: '01 thought' });
    await thought.getByText('01 thought').click();
    await expect(thought).toContainText(MARKUP);
  });
});

test.describe("Allure's report", () => {
  test.skip(!hasJava(), 'Allure needs Java.');
  const open = (page: Page, title: string) =>
    page.goto(`${origin}/allure-report/#testresult/${allureCase(project, title).uid}`);
  /** A step, with all that is inside it. */
  const stepOf = (within: Page | Locator, title: string) => within.locator('.step').filter({ hasText: title }).first();

  async function openPlayer(page: Page, title: string) {
    await open(page, title);
    await page.getByText('player.html').click();
    return page.getByTitle('player.html').contentFrame();
  }

  test('shows the limits, the cost, the heal, the model, the phone and the platform on the test', async ({ page }) => {
    await open(page, 'heals');
    const parameters = [
      /Cost: \$0\.\d+ of \$0\.25/,
      'Steps: 1 of 12',
      'Healed: button "Save" is now button "Keep"',
      `Model: ${MODEL}`,
      /Phone: Chrome \(\d/,
      'Platform: web',
    ];
    for (const parameter of parameters) await expect(page.getByText(parameter).first()).toBeVisible();
  });

  test("keeps a test's history from a run with another cost and model", () => {
    const [[earlier], [later]] = ['earlier', 'allure-results'].map((folder) => allureResults(project, 'heals', folder));
    for (const parameter of earlier.parameters.filter(({ name }) => ['Cost', 'Model'].includes(name)))
      expect(later.parameters).not.toContainEqual(parameter);
    expect(later.historyId).toBe(earlier.historyId);
  });

  test('shows a thought and a screenshot under their action, under their goal', async ({ page }) => {
    await open(page, 'heals');
    await page.getByText('Save the count').click();
    const action = stepOf(stepOf(page, 'Save the count'), 'Tap button');
    await action.getByText(/^Tap button/).click();
    for (const name of ['01 thought', '01 screenshot.jpg']) await action.getByText(name).click();
    await expect(action).toContainText('This is the next thing to do.');
    await expect(action.locator('img')).toHaveJSProperty('naturalWidth', 390);
  });

  test('has the environment and the categories on its first page', async ({ page }) => {
    await page.goto(`${origin}/allure-report/`);
    await expect(page.getByText(MODEL)).toBeVisible();
    await page.getByRole('link', { name: /^App\b/ }).click();
    await page.getByText('App', { exact: true }).click();
    await expect(page.getByText(`GoalFailedError: Reset the count ${MARKUP}`).first()).toBeVisible();
  });

  test('has the player at the top of a test, and it plays in its frame', async ({ page }) => {
    await expectToPlay(await openPlayer(page, 'passes'));
  });

  test('shows hostile text as text, in the error, the steps, the attachments and the player', async ({ page }) => {
    const player = await openPlayer(page, 'fails');
    await expect(player.getByRole('region', { name: 'Failure' })).toContainText(MARKUP);
    await expect(page.getByText(`GoalFailedError: Reset the count ${MARKUP}`).first()).toBeVisible();
    const goal = stepOf(page, `Reset the count ${MARKUP}`);
    await goal.getByText('Reset the count').first().click();
    const action = stepOf(goal, 'Tap button');
    await action.getByText(/^Tap button/).click();
    await action.getByText('01 thought').click();
    await expect(action).toContainText(MARKUP);
    // Playwright's own attachment quotes the error, and Allure takes it for Markdown.
    await page.getByText('error-context').click();
    await expect(stepOf(page, 'error-context')).toContainText(MARKUP);
  });
});

test("JUnit's XML is well formed whatever the goal, the app and the model say, and it and JSON have the cost", async ({
  page,
}) => {
  const junit = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, 'application/xml');
    return {
      fault: parsed.querySelector('parsererror')?.textContent,
      message: parsed.querySelector('error')?.getAttribute('message'),
      costs: [...parsed.querySelectorAll('property[name=_agent_cost]')].map((cost) => cost.getAttribute('value')),
    };
  }, project.read('junit.xml'));
  const costs = run.tests.map(({ record }) => record!.usage.cost.toFixed(6));
  expect(costs).not.toContain('0.000000');
  expect(junit).toEqual({ message: expect.stringContaining(MARKUP), costs });
  expect(
    run.tests.map(({ annotations }) => annotations.find(({ type }) => type === '_agent_cost')?.description),
  ).toEqual(costs);
});
