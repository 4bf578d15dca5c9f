import { no, yes } from '../doubles/script.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, test, type Project, type Run } from './project.js';
import { allureRows, htmlRows, rowIn } from './report-data.js';

const PLACES = ['beforeAll', 'beforeEach', 'the test', 'afterEach', 'afterAll'];

const SPEC = `${IMPORTS}
test.describe(() => {
  test.beforeAll(({ agent }) => agent.run('Add in beforeAll'));
  test.beforeEach(({ agent }) => agent.run('Add in beforeEach'));
  test.afterEach(({ agent }) => agent.run('Add in afterEach'));
  test.afterAll(({ agent }) => agent.run('Add in afterAll'));
  test('hooks', ({ agent }) => agent.run('Add in the test'));
});

test('on', ({ agent }) => agent.run('Add one'));

test.describe(() => {
  test.use({ pictures: 'off' });
  test('off', ({ agent }) => agent.run('Add one'));
});

test.describe(() => {
  test.use({ pictures: 'retain-on-failure' });
  test('retained, passing', ({ agent }) => agent.run('Add one'));
  test('retained, failing', async ({ agent }) => {
    await expect.soft(agent).toSee('a kettle', { timeout: 1 });
    await expect.soft(agent).not.toSee('a counter', { timeout: 1 });
    await agent.run('Add one');
  });
});

const audited = test.extend({ audit: [async ({}, use) => { await use(); throw new Error('The server logged a fault'); }, { auto: true }] });
audited('fails late', ({ device }) => device.tap({ button: 'Add' }));

test('finds nothing', ({ device }) => device.find({ button: 'Pay' }, { timeout: 1 }));`;

const lineOf = (text: string) => SPEC.split('\n').findIndex((line) => line.includes(text)) + 1;

let project: Project;
let run: Run;
const picturesOf = (title: string) =>
  run.test(title).attachments.filter(({ contentType }) => contentType === 'image/jpeg');

const playersOf = (title: string) =>
  run
    .test(title)
    .attachments.filter(({ name }) => name === 'player.html')
    .map(({ body }) => JSON.parse(/id="data">(.*?)<\/script>/.exec(body.toString())![1]!));

test.beforeAll(async ({ createProject }) => {
  project = await createProject({
    html: COUNTER,
    files: { 'a.spec.ts': SPEC },
    config: { reporter: [['html', { open: 'never' }], ['allure-playwright']], use: { flows: 'off' } },
    scripts: {
      ...Object.fromEntries(PLACES.map((place) => [`Add in ${place}`, addOne])),
      'Add one': addOne,
      'a kettle': { verdict: (screen) => no(screen.cite('heading')) },
      'a counter': { verdict: (screen) => yes(screen.cite('heading')) },
    },
  });
  run = await project.run();
});

for (const place of PLACES) {
  const goal = `Add in ${place}`;

  for (const [report, rowsOf] of Object.entries({ 'the HTML report': htmlRows, Allure: allureRows })) {
    test(`${report} nests an action, its screenshot and its thought under a goal in ${place}`, () => {
      const attached = [{ attachments: ['text/plain'] }, { attachments: ['image/jpeg'] }];
      expect(rowIn(rowsOf(project, 'hooks'), goal)?.rows, run.output).toMatchObject([
        { title: 'Tap button "Add"', rows: attached },
        { title: expect.stringMatching(/^Proof: /), rows: attached },
      ]);
    });
  }

  test(`a goal in ${place} and its actions point at the spec's line`, () => {
    const location = { file: 'a.spec.ts', line: lineOf(goal) };
    expect(rowIn(htmlRows(project, 'hooks'), goal)).toMatchObject({ location, rows: [{ location }, { location }] });
  });
}

test('agent-run.json has the usage, the goals and their steps, and names their pictures', () => {
  const usage = { calls: 2, steps: 1, inputTokens: expect.any(Number), outputTokens: expect.any(Number) };
  const step = { title: 'Tap button "Add"', action: 'tap', thought: 'This is the next thing to do.' };
  const [first, second] = picturesOf('on').map(({ name }) => ({ picture: name }));
  expect(run.test('on').record).toMatchObject({
    version: 1,
    usage: { ...usage, cost: expect.any(Number) },
    goals: [
      { goal: 'Add one', status: 'passed', source: 'model', usage, steps: [{ ...step, ...first }], findings: [second] },
    ],
  });
});

test("pictures: 'off' attaches none, and the record names none", () => {
  expect(run.test('off').status).toBe('passed');
  expect(picturesOf('off')).toEqual([]);
  expect(JSON.stringify(run.test('off').record)).not.toContain('"picture"');
});

test("pictures: 'retain-on-failure' attaches them only to a test that failed", () => {
  expect(run.test('retained, passing').status).toBe('passed');
  expect(picturesOf('retained, passing')).toEqual([]);

  const named = run.test('retained, failing').record!.goals.flatMap(({ steps, findings }) => [...steps, ...findings]);
  // An unchanged picture is attached once.
  const distinct = [...new Set(named.map(({ picture }) => picture))];
  expect(picturesOf('retained, failing').map(({ name }) => name)).toEqual(distinct);
});

test('expect.soft reports each claim that fails at its line, and the test goes on', () => {
  const { status, errors, message, record } = run.test('retained, failing');
  expect(status).toBe('failed');
  expect(errors.map(({ location }) => location?.line)).toEqual([lineOf('a kettle'), lineOf('a counter')]);
  expect(message).toContain('expect(agent).toSee(claim) failed\n\nClaim:    a kettle\nExpected: the claim to be true');
  expect(message).toContain('expect(agent).not.toSee(claim) failed');
  expect(record?.goals.map((goal) => goal.status)).toEqual(['failed', 'failed', 'passed']);
});

test("the player of a hook says so, and does not pass for the test's", () => {
  expect(playersOf('hooks').map(({ title }) => title)).toEqual(['hooks (beforeAll)', 'hooks', 'hooks (afterAll)']);
});

test('the player tells of a fixture that fails the test after the agent has ended', () => {
  const outcome = { status: 'failed', error: 'Error: The server logged a fault' };
  expect(playersOf('fails late')).toMatchObject([{ outcome }]);
});

test('the player has every soft assertion that failed', () => {
  const outcome = { error: expect.stringContaining('a kettle'), laterErrors: [expect.stringContaining('a counter')] };
  expect(playersOf('retained, failing')).toMatchObject([{ outcome }]);
});

test('a find that fails has a step of its own', () => {
  expect(rowIn(allureRows(project, 'finds nothing'), 'Find button "Pay"')).toBeDefined();
});
