import { next, tap } from '../doubles/script.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, test, type Run } from './project.js';

const PRICE = { input: 1, output: 4 };

// An expected failure keeps its worker, and so its device.
const SPEC = `${IMPORTS}
test.use({ maxSteps: 1, budget: 0 });

test.describe('outer', { tag: ['@max-steps:9', '@budget:$0.50'] }, () => {
  test('inherits', ({ agent }) => agent.run('Add one'));
  test.fail('steps', { tag: ['@max-steps:2', '@budget:.5'] }, ({ agent }) => agent.run('Add for ever'));
  test.fail('goal', ({ agent }) => agent.run('Keep adding', { maxSteps: 1 }));
  test.fail('looser goal', { tag: '@max-steps:1' }, ({ agent }) => agent.run('Keep adding', { maxSteps: 5 }));
  test.fail('money', { tag: '@budget:0.01' }, ({ agent }) => agent.run('Add at a price'));
  test.fail('no money', { tag: '@budget:0.0001' }, ({ agent }) => agent.run('Add for nothing'));
  test.fail('tokens', ({ agent }) => agent.run('Add in few words', { tokenBudget: 100 }));
  test('effort', { tag: '@profile:careful' }, ({ agent }) => agent.run('Add with thought', { effort: 'xhigh' }));
  test('profile', { tag: '@profile:careful' }, ({ agent }) => agent.run('Add with care'));
});`;

let run: Run;
const requestsFor = (goal: string) => run.requests.filter(({ text }) => text.split('\n')[0]!.endsWith(goal));

test.beforeAll(async ({ createProject }) => {
  const endless = { decision: (screen) => next(tap(screen.ref('button "Add"'))) };
  const project = await createProject({
    html: COUNTER,
    files: { 'limits.spec.ts': SPEC },
    config: {
      use: {
        pictures: 'off',
        model: { name: 'plain', price: PRICE },
        profiles: { careful: { name: 'big', effort: 'high', price: PRICE } },
      },
    },
    scripts: {
      'Add one': addOne,
      'Add with care': addOne,
      'Add with thought': addOne,
      'Add for ever': endless,
      'Keep adding': endless,
      'Add at a price': endless,
    },
  });
  run = await project.run();
});

test('the tags of a describe win over the options', () => {
  expect(run.test('inherits').status, run.output).toBe('passed');
});

test('the innermost @max-steps stops a test at that many steps', () => {
  const { message, record } = run.test('steps');
  expect(message).toMatch(/^LimitError: Add for ever/);
  expect(message).toContain(
    'The test has used its 2 steps, and needs more.\nThe limit is set by the tag @max-steps:2.',
  );
  expect(record?.usage.steps).toBe(2);
});

test("a goal's own limit can tighten the test's, and cannot loosen it", () => {
  expect(run.test('goal').message).toContain("The limit is set by the goal's option maxSteps.");
  expect(run.test('looser goal').message).toContain('The limit is set by the tag @max-steps:1.');
});

test('no call is sent that could take a test past its @budget', () => {
  const { message, record } = run.test('money');
  expect(message).toMatch(/^LimitError: .*so it was not sent\.\nThe limit is set by the tag @budget:0\.01\./s);

  const requests = requestsFor('Add at a price');
  expect(requests.length).toBeGreaterThan(0);
  expect(record?.usage.calls).toBe(requests.length);
  let spent = 0;
  for (const { inputTokens, body } of requests) {
    spent += inputTokens * PRICE.input;
    expect((spent + body.max_completion_tokens! * PRICE.output) / 1e6).toBeLessThanOrEqual(0.01);
  }
});

test('a @budget too small for one call sends none', () => {
  expect(run.test('no money').message).toMatch(/^LimitError: /);
  expect(requestsFor('Add for nothing')).toEqual([]);
});

test("a goal's tokenBudget is kept", () => {
  expect(run.test('tokens').message).toContain("The limit is set by the goal's option tokenBudget.");
  expect(requestsFor('Add in few words')).toEqual([]);
});

test("@profile picks the test's model and its effort, over which a goal's effort wins", () => {
  const askedFor = (goal: string) =>
    new Set(requestsFor(goal).map(({ body }) => `${body.model} ${body.reasoning_effort}`));
  expect(askedFor('Add with care')).toEqual(new Set(['big high']));
  expect(askedFor('Add with thought')).toEqual(new Set(['big xhigh']));
});
