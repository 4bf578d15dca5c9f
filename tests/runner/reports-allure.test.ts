// Two shards fail in every way that there is. Their blobs are merged, and Allure itself sorts the results.
import { allureOptions } from 'playwright-mobile-agent';
import { blocked, next, no, tap } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, type Project } from './project.js';
import { allureCase, allureResults, generateAllure, hasJava, runScript } from './report-data.js';

const KEY = 'sk-kept-out-of-reports';
/** All that a pattern over the message or the trace could be led astray by. */
const POSER = 'ModelError: no\nCategory: Model\nLikely cause: the model\nTest timeout of 1ms exceeded.';

/** By title: the category, and the test's body. */
const FAILURES = {
  'a false claim': ['App', `await expect(agent).toSee('a kettle', { timeout: 1 })`],
  'a goal and an app that speak of a ModelError': ['App', `await agent.run(${JSON.stringify(POSER)})`],
  'a crash': ['App', `await device.driver.navigateTo('chrome://crash').catch(() => {}); await agent.run('Add one')`],
  'a failed expect after a ModelError was caught': [
    'App',
    `await agent.run('Be refused').catch(() => {}); expect(1, ${JSON.stringify(POSER)}).toBe(2)`,
  ],
  'too many steps': ['Limit', `await agent.run('Add forever', { maxSteps: 1 })`],
  'a timeout inside a goal': [
    'Limit',
    `setTimeout(() => test.setTimeout(1), 200); await expect(agent).toSee('a kettle', { timeout: 0 })`,
  ],
  'a refusal by the model, inside a claim': ['Model', `await expect(agent).toSee('Be refused')`],
  'a claim that the judge backs with nothing': ['Model', `await expect(agent).toSee('a pot', { timeout: 1 })`],
  'a goal with no flow': ['Flow', `await agent.run('Never recorded', { flows: 'replay' })`],
  'a wrong option': ['Test or settings', `await agent.run('Add one', { maxSteps: -1 })`],
  'a mistake in the spec': [
    'Test or settings',
    `await agent.run('Unknown', { flows: 'replay' }).catch(() => agent.fly())`,
  ],
};

const SPECS = {
  'a.spec.ts': `${IMPORTS}
    ${Object.entries(FAILURES)
      .map(
        ([title, [, body]]) =>
          `test('${title}', async ({ agent${body.includes('device') ? ', device' : ''} }) => { ${body} });`,
      )
      .join('\n')}`,
  'b.spec.ts': `${IMPORTS}
    test.describe(() => {
      test.use({ appium: async ({}, use) => use(process.env.SITE_URL.replace('//', '//user:${KEY}@')) });
      test('a server that is no Appium', ({ device }) => device.launch());
    });
    test('a test that has no agent', () => expect(1).toBe(2));
    test.describe(() => {
      test.describe.configure({ retries: 1 });
      test.use({ model: async ({}, use, { retry }) => use({ name: 'model-' + retry, price: { input: retry + 1, output: 1 } }) });
      test('flaky', async ({ agent }, { retry }) => {
        await agent.run('Add one');
        expect(retry).toBe(1);
      });
    });
    test.describe(() => {
      test.beforeAll(({ agent }) => agent.run('Add one'));
      test('after beforeAll', ({ agent }) => agent.run('Add one'));
    });`,
};

const CONFIG = `import { allureOptions } from 'playwright-mobile-agent';
export default {
  workers: 1,
  reporter: [['allure-playwright', allureOptions({
    categories: [{ name: 'Ours', messageRegex: 'never' }],
    environmentInfo: { Build: '42', Platforms: 'as we name them' },
  })]],
  use: {
    baseURL: process.env.SITE_URL, appium: process.env.APPIUM, pictures: 'off', flows: 'off', actionTimeout: 500,
    model: { name: 'model-0', price: { input: 1, output: 1 } }, maxSteps: 7, budget: 0.5,
  },
};`;

const parametersOf = ({ parameters }) => Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
const refusal = () => ({ raw: { status: 401, body: { error: { message: 'No.' } } } });

test.describe('after merge-reports', () => {
  test.skip(!hasJava(), 'Allure needs Java.');
  let project: Project;
  const categoriesOf = (title: string) => allureCase(project, title).extra.categories.map(({ name }) => name);

  test.beforeAll(async ({ createProject, appium }) => {
    project = await createProject({
      html: `${COUNTER}<pre>${POSER}</pre>`,
      files: { ...SPECS, 'playwright.config.ts': CONFIG },
      scripts: {
        'Add one': addOne,
        'a kettle': { verdict: (screen) => ({ ...no(screen.cite('heading')), absent: ['kettle'] }) },
        'a pot': { verdict: () => no() },
        [POSER.replaceAll('\n', ' ')]: {
          decision: () => blocked(POSER),
          verdict: (screen) => no(screen.cite('heading')),
        },
        'Add forever': { decision: (screen) => next(tap(screen.ref('button'))) },
        'Be refused': { decision: refusal, verdict: refusal },
      },
    });
    for (const shard of [1, 2]) {
      const env = {
        APPIUM: appium,
        OPENAI_API_KEY: KEY,
        PLAYWRIGHT_BLOB_OUTPUT_FILE: project.path(`blobs/${shard}.zip`),
      };
      await project.run({ args: [Object.keys(SPECS)[shard - 1], '--reporter=blob,json'], env });
    }
    await runScript(project, ['@playwright/test/cli.js', 'merge-reports', '--config=playwright.config.ts', 'blobs']);
    await generateAllure(project);
  });

  test('each failure is in exactly one category', () => {
    const expected = {
      ...Object.fromEntries(Object.entries(FAILURES).map(([title, [category]]) => [title, [category]])),
      'a server that is no Appium': ['Device'],
      'a test that has no agent': ['Product defects'],
      flaky: [],
    };
    expect(Object.fromEntries(Object.keys(expected).map((title) => [title, categoriesOf(title)]))).toEqual(expected);
  });

  test('tries with different costs and models are one test, with one history', () => {
    const [first, second] = allureResults(project, 'flaky');
    expect([first, second].map(parametersOf)).toMatchObject([{ Model: 'model-0' }, { Model: 'model-1' }]);
    expect(parametersOf(second).Cost).not.toBe(parametersOf(first).Cost);
    expect(second.historyId).toBe(first.historyId);
    expect(allureCase(project, 'flaky')).toMatchObject({
      status: 'passed',
      extra: { retries: [{ status: 'failed' }] },
    });
  });

  test('what beforeAll used is added to the figures of its test, which are shown once', () => {
    const { parameters } = allureCase(project, 'after beforeAll');
    expect(parameters.filter(({ name }) => name === 'Steps')).toMatchObject([{ value: '2 of 14' }]);
  });

  test("the environment has what every shard ran on, and the user's own entries stand", () => {
    const entries = JSON.parse(project.read('allure-report/widgets/environment.json'));
    const version = expect.stringMatching(/^\d+\.\d+\.\d+/);
    expect(Object.fromEntries(entries.map(({ name, values }) => [name, values[0]]))).toEqual({
      Build: '42',
      Platforms: 'as we name them',
      Phones: expect.stringMatching(/^Chrome \(\d/),
      Models: 'model-0, model-1',
      Flows: 'off',
      'playwright-mobile-agent': version,
      Playwright: version,
      'Node.js': process.versions.node,
    });
    expect(JSON.parse(project.read('allure-results/categories.json'))[0].name).toBe('Ours');
  });

  test("neither the model's key nor a password in a URL is in the environment or the parameters", () => {
    const parameters = Object.keys(FAILURES).map((title) => allureCase(project, title).parameters);
    expect(project.read('allure-results/environment.properties') + JSON.stringify(parameters)).not.toContain(KEY);
  });
});

test.describe('a test that is tried again on another phone', () => {
  const spec = `${IMPORTS}
    import { annotate } from '../../dist/reporter/annotations.js';
    const devices = [{ platform: 'android', phone: 'Pixel 8', version: '15' }, { platform: 'ios', phone: 'iPhone 16' }];
    test('moves', ({}, testInfo) => {
      const usage = { calls: 1, inputTokens: 1200, outputTokens: 34, cost: 0, steps: 2 };
      annotate(testInfo, { usage, limits: { tokens: 5000 }, devices: [devices[testInfo.retry]], goals: [{ heals: [], usage }] });
      if (!testInfo.retry) throw new Error('Once more');
    });`;
  const config = `import { allureOptions } from 'playwright-mobile-agent';
    export default { retries: 1, reporter: [['json'], ['allure-playwright', allureOptions()]] };`;
  let project: Project;

  test.beforeAll(async ({ createProject }) => {
    project = await createProject({ files: { 'a.spec.ts': spec, 'playwright.config.ts': config } });
    await project.run();
  });

  test('keeps its history', () => {
    const [first, second] = allureResults(project, 'moves');
    expect([first, second].map(parametersOf)).toMatchObject([
      { Phone: 'Pixel 8 (15)', Platform: 'android' },
      { Phone: 'iPhone 16', Platform: 'ios' },
    ]);
    expect(second.historyId).toBe(first.historyId);
  });

  test('is not said to be free when its model may have no known price', () => {
    expect(parametersOf(allureResults(project, 'moves')[0])).toMatchObject({
      Cost: '$0.00 (free, or of no known price)',
      Tokens: '1,234 of 5,000',
    });
  });

  test('does not show the cost of the try before as a step', () => {
    expect(allureResults(project, 'moves')[1].steps.map(({ name }) => name)).toEqual(['Before Hooks', 'After Hooks']);
  });

  test('has nothing attached for Allure where no reporter could use it', async () => {
    const { annotations, attachments } = (await project.run({ args: ['--reporter=json'] })).test('moves');
    expect(annotations.map(({ type }) => type)).toEqual(['agent', '_agent_cost']);
    expect(attachments).toEqual([]);
  });
});

test('allureOptions says which of its options is wrong', () => {
  expect(() => allureOptions({ categories: 'App' as never })).toThrow(
    "The option categories is 'App', but must be a list.",
  );
});
