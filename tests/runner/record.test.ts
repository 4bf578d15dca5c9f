// What agent-run.json says of a run, and what a test's attachments weigh.
import { blocked, done, next, tap, yes } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, type Run } from './project.js';

const STEPS = 12;

/** Another picture at every tap, which JPEG finds harder than any photograph, over more text than a record keeps. */
const GALLERY = `<canvas width="390" height="844" style="position: fixed; inset: 0; z-index: -1"></canvas>
  <h1>Picture 0</h1><button onclick="turn()">Next</button>
  <div style="font-size: 6px">${Array.from({ length: 70 }, (_, at) => `<div>${at} ${'图片说明'.repeat(8)}</div>`).join('')}</div>
  <script>let page = 0, seed = 1;
  function turn() {
    document.querySelector('h1').textContent = 'Picture ' + ++page;
    const pixels = new ImageData(390, 844);
    pixels.data.forEach((_, at) => (pixels.data[at] = at % 4 === 3 ? 255 : (seed = (seed * 48271) % 2147483647) % 256));
    document.querySelector('canvas').getContext('2d').putImageData(pixels, 0, 0);
  }</script>`;

const scripts = {
  'Add one': {
    ...addOne,
    target: (screen) => ({ reason: 'It is the same button.', finding: 'reworded', ref: screen.ref('button "Plus"') }),
  },
  'Take one away': { decision: () => blocked('There is no button for that.') },
  'a count': { verdict: (screen) => yes(screen.cite('text "Count')) },
  'Turn the pictures': {
    decision: (screen) => (screen.has(`heading "Picture ${STEPS - 1}"`) ? done : next)(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('heading')),
  },
};

const PAGES = {
  gallery: GALLERY,
  renamed: COUNTER.replace('>Add<', '>Plus<'),
  dead: COUNTER.replace('onclick', 'data-off'),
};

const spec = `${IMPORTS}
  const pages = ${JSON.stringify(PAGES)};
  const load = (device, name) => device.driver.execute((html) => { document.open(); document.write(html); document.close() },
    '<!doctype html><meta name="viewport" content="width=device-width">' + pages[name]);

  test('recorded', { tag: '@max-steps:9' }, async ({ agent }) => {
    await agent.run('Add one', { budget: 0.5 });
    for (const _ of [1, 2]) await expect(agent).toSee('a count');
  });
  test('heavy', async ({ agent, device }) => { await load(device, 'gallery'); await agent.run('Turn the pictures') });
  test.describe(() => {
    test.use({ pictures: 'retain-on-failure' });
    test('passed without pictures', ({ agent }) => agent.run('Add one'));
    test('failed', async ({ agent, device }) => {
      await agent.run('Take one away').catch(() => {});
      await load(device, 'dead');
      await agent.run('Add one', { flows: 'replay' });
    });
  });
  // Last, because its heal serves the rest of the run.
  test('healed', async ({ agent, device }) => { await load(device, 'renamed'); await agent.run('Add one') });`;

test.describe.configure({ mode: 'serial' });
let run: Run;

test.beforeAll(async ({ createProject, appium }) => {
  const model = { name: 'scripted', price: { input: 1, output: 4 } };
  const config = { timeout: 120_000, use: { appium, model, actionTimeout: 1000 } };
  run = await (await createProject({ html: COUNTER, scripts, config, files: { 'a.spec.ts': spec } })).run();
});

const attached = (title, name) => run.test(title).attachments.filter((each) => name.test(each.name));

test('the record has the limits, the phone, the model and the output', () => {
  expect(run.test('recorded').record).toMatchObject({
    limits: { steps: 9, dollars: 1 },
    devices: [{ name: 'Chrome', platform: 'web', version: expect.stringMatching(/^\d+\./) }],
    goals: [
      { device: 'Chrome', models: ['scripted'], limits: { dollars: 0.5 }, output: 'Count: 1', recorded: true },
      { source: 'model' },
      { source: 'replayed' },
    ],
  });
});

test('each call to the model counts for the step or proof that it led to, with the screen that it was told', () => {
  const [goal, , replayed] = run.test('recorded').record!.goals;
  const [[step], [proof]] = [goal.steps, goal.findings];
  expect(step.thinking).toMatchObject({ calls: 1, screen: expect.stringContaining('text "Count: 0"') });
  expect(proof.thinking).toMatchObject({ calls: 1, screen: expect.stringContaining('text "Count: 1"') });
  expect(run.requests[0].text).toContain(step.thinking!.screen);
  expect(step.thinking!.cost + proof.thinking!.cost).toBeCloseTo(goal.usage.cost, 10);
  expect(step.thinking!.duration + proof.thinking!.duration).toBe(goal.modelTime);
  expect(proof.start).toBeGreaterThanOrEqual(step.start! + step.duration);
  expect(replayed.findings[0].thinking).toBeUndefined();
});

test('a heal has the old beside the new, its own call, and the flow that waits to be accepted', () => {
  const { goals, healedFlows } = run.test('healed').record!;
  const changes = [{ was: 'button "Add"', now: 'button "Plus"' }];
  expect(goals).toMatchObject([{ changes, steps: [{ changes, thinking: { calls: 1 } }] }]);
  expect(healedFlows).toEqual([goals[0].flow]);
  expect(goals[0].recorded).toBeUndefined();
});

test('a failure has expected beside received, whether a model or a flow met it', () => {
  const [blockedGoal, replay] = run.test('failed').record!.goals;
  expect(blockedGoal.error).toMatchObject({
    expected: 'Take one away',
    received: expect.stringContaining('There is no button for that.'),
  });
  expect(replay.error).toMatchObject({
    code: 'AGENT_GOAL_FAILED',
    at: expect.stringContaining('Step 1 of 1'),
    expected: expect.stringContaining('Count: 1'),
    received: 'the screen did not change in 1 s',
    advice: expect.stringContaining('fault in the app'),
  });
});

test('a screenshot that is the same as an earlier one is attached once', () => {
  const [, first, second] = run.test('recorded').record!.goals;
  expect(second.findings[0].picture).toBe(first.findings[0].picture);
  expect(attached('recorded', /\.jpg$/)).toHaveLength(2);
  expect(
    attached('recorded', /screenshot$/)
      .at(-1)
      ?.body.toString(),
  ).toBe(`The same as ${first.findings[0].picture}`);
});

test("with 'retain-on-failure', only the player of a failed test has pictures", () => {
  const hasPictures = (title) => />(\/9j\/|UklG)/.test(attached(title, /^player/)[0].body.toString());
  expect([hasPictures('passed without pictures'), hasPictures('failed')]).toEqual([false, true]);
});

test('a step takes at most 60 KB in all, however heavy its picture and long its screen', () => {
  const weigh = (title) => run.test(title).attachments.reduce((sum, { body }) => sum + body.length, 0);
  const [{ steps, findings }] = run.test('heavy').record!.goals;
  expect(new Set(steps.map(({ picture }) => picture)).size).toBe(STEPS);
  expect(steps[1].thinking!.screen).toMatch(/more lines\. A trace has them all\.\)$/);
  expect(weigh('passed without pictures')).toBeLessThan(150_000);
  expect((weigh('heavy') - weigh('passed without pictures')) / (STEPS + findings.length)).toBeLessThan(60_000);
});
