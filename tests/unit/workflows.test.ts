/* oxlint-disable unicorn/no-thenable -- a step's `then` is a list */
import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import {
  ConfigError,
  DeviceError,
  GoalFailedError,
  LimitError,
  ModelError,
  secret,
  task,
  workflow,
  type StepDefinition,
} from 'playwright-mobile-agent';
import { CrashError } from '../../dist/core/errors.js';
import { wordingOf } from '../../dist/core/vars.js';
import { FlowBook } from '../../dist/flows/store/book.js';
import { FakeCrew } from './workflow-crew.js';

const broken = () => new GoalFailedError('It is broken.');
const statusesOf = ({ steps }: { steps: { status: string }[] }) => steps.map(({ status }) => status);

/** Resolves for both only once both have called it. */
function meeting() {
  const waiting: (() => void)[] = [];
  return () => new Promise<void>((resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go()));
}

test('steps run in order, and pass outputs on as vars, outputs and files', async () => {
  const crew = new FakeCrew({ 'Open the cart': { total: 12 } });
  const result = await crew.run(
    [
      { task: task('Add {{product}}', { name: 'add', vars: { product: 'Plate' } }) },
      { name: 'cart', goal: 'Open the cart', outputVariable: 'basket' },
      { name: 'tip', dependsOn: 'cart', handler: ({ outputs }) => outputs, outputFile: 'tip.json' },
      { goal: 'Pay {{sum}}', vars: { sum: '{{basket.total}} dollars' } },
      { expect: '{{basket.total}} == 12' },
    ],
    { vars: { product: 'Mug' } },
  );
  expect(crew.goals).toEqual(['Add Mug', 'Open the cart', 'Pay 12 dollars']);
  expect(result.outputs).toEqual({ add: 'done', cart: { total: 12 }, tip: { cart: { total: 12 } } });
  expect(result.vars).toEqual({ product: 'Mug', basket: { total: 12 } });
  expect(crew.files).toEqual({ 'tip.json': { cart: { total: 12 } } });
});

test('a workflow is a value that nothing changes later', async () => {
  const [vars, steps] = [{ list: ['a'] }, [{ goal: 'Add {{item}}', loopOver: '{{list}}' }]];
  const made = workflow({ name: 'w', tags: ['smoke'], vars, steps });
  vars.list.push('b');
  steps.pop();
  const crew = new FakeCrew();
  await crew.run(made);
  expect([crew.goals, made.tags, Object.isFrozen(made)]).toEqual([['Add a'], ['@smoke'], true]);
});

test("the outputs of dependsOn reach the model as vars, so the flow's sentence holds no value", async () => {
  const crew = new FakeCrew({ Send: { code: 'A1' } });
  await crew.run([
    { name: 'open', goal: 'Open' },
    { name: 'send gift', goal: 'Send', output: 'the gift' },
    { goal: 'Redeem the code', dependsOn: ['open', 'send gift'] },
    { goal: 'Type {{send_gift.code}}', dependsOn: 'send gift' },
    { goal: 'Leave', dependsOn: 'send gift', context: false },
  ]);
  expect(crew.tasks.slice(2).map(({ goal, options }) => [goal, options.vars])).toEqual([
    ['Redeem the code (From earlier steps: send_gift.code is {{send_gift.code}})', { 'send_gift.code': 'A1' }],
    ['Type {{send_gift.code}}', { 'send_gift.code': 'A1' }],
    ['Leave', {}],
  ]);
});

test("a kept output comes before a task's own default, and a secret stays one", async () => {
  const [crew, pin] = [new FakeCrew({ Read: 'today' }), secret('workflow-pin-4711')];
  const steps = [
    { goal: 'Read', outputVariable: 'code' },
    { task: task('Type {{code}} and {{pin}}', { vars: { code: 'stale' } }) },
  ];
  await crew.run(steps, { vars: { pin } });
  expect([crew.goals[1], crew.tasks[1]?.options.vars]).toEqual(['Type today and {{pin}}', { pin }]);
});

test('steps on two phones run at once, each within its own step of the report', async () => {
  const meet = meeting();
  const crew = new FakeCrew({ 'Call a': meet, 'Answer b': meet });
  await crew.run([
    { agent: 'alice', goal: 'Call {{item}}', loopOver: ['a'] },
    { agent: 'bob', goal: 'Answer {{item}}', loopOver: ['b'] },
  ]);
  expect(crew.steps).toEqual(
    expect.arrayContaining(['alice: Call {{item}} › Round 1 of 1', 'bob: Answer {{item}} › Round 1 of 1']),
  );
});

test('a step waits for its phone, for a var from another phone, and for a handler that has no agent', async () => {
  const log: string[] = [];
  const slow = (name: string) => async () => {
    for (let turn = 0; turn < 5; turn++) await tick();
    log.push(name);
    return 'X9';
  };
  const note = (name: string) => () => log.push(name);
  const crew = new FakeCrew({
    Send: slow('send'),
    Look: note('look'),
    'Redeem X9': note('redeem'),
    Open: note('open'),
  });
  const steps = [
    { handler: slow('seed') },
    { agent: 'alice', goal: 'Send', outputVariable: 'code' },
    { agent: 'carol', goal: 'Look' },
    { agent: 'bob', goal: 'Open' },
    { agent: 'bob', goal: 'Redeem {{code}}' },
  ];
  await crew.run(workflow({ name: 'w', agents: { alice: {}, bob: {}, carol: { device: 'alice' } }, steps }));
  expect(log.slice(0, 3)).toEqual(['seed', 'open', 'send']);
  expect(log.slice(3).sort()).toEqual(['look', 'redeem']);
});

test('a var in a guardrail is waited for and passed on, as one in the goal is', async () => {
  const crew = new FakeCrew();
  await crew.run([
    { agent: 'alice', handler: () => tick('X9'), outputVariable: 'code' },
    { agent: 'bob', goal: 'Open the gift', guardrails: ['It shows {{code}}', (output) => output === 'done'] },
  ]);
  expect(crew.tasks[0]?.options.vars).toEqual({ code: 'X9' });
});

test('dependsOn may name a later step, and each phone keeps its own order', async () => {
  const crew = new FakeCrew();
  await crew.run([
    { agent: 'bob', goal: 'B1', dependsOn: 'second' },
    { agent: 'bob', goal: 'B2' },
    { agent: 'alice', goal: 'A1' },
    { agent: 'alice', goal: 'A2', name: 'second' },
  ]);
  expect(crew.goals).toEqual(['alice: A1', 'alice: A2', 'bob: B1', 'bob: B2']);
});

test('a failure on one phone stops the steps that wait, and is the error that is thrown', async () => {
  const crew = new FakeCrew({ Send: async () => (await tick(), broken()) });
  const untilStopped = ({ signal }: { signal: AbortSignal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(new LimitError('Stopped.'))));
  const run = crew.run([
    { agent: 'alice', goal: 'Send', outputVariable: 'code' },
    { agent: 'bob', goal: 'Redeem {{code}}' },
    { agent: 'carol', handler: untilStopped },
  ]);
  await expect(run).rejects.toThrow('It is broken.\n\nWorkflow: w › alice: Send');
  expect(crew.goals).toEqual(['alice: Send']);
});

test('no step starts once the test has ended', async () => {
  const crew: FakeCrew = new FakeCrew({ One: () => crew.ending.abort(new LimitError('Ended.')) });
  await expect(crew.run([{ goal: 'One' }, { goal: 'Two' }])).rejects.toThrow('Ended.');
  expect(crew.goals).toEqual(['One']);
});

test('when takes one side, and shouldRun skips a step with those that depend on it', async () => {
  const crew = new FakeCrew();
  const result = await crew.run(
    [
      {
        when: '{{score}} > 80',
        then: [{ handler: () => 'high', outputVariable: 'rank' }],
        else: [{ handler: () => 'low', outputVariable: 'rank' }],
      },
      { name: 'a', goal: 'A', shouldRun: ({ vars }) => vars.rank === 'low' },
      { goal: 'B', dependsOn: 'a' },
      { goal: 'Say {{rank}}' },
    ],
    { vars: { score: 90 } },
  );
  expect(crew.goals).toEqual(['Say high']);
  expect(statusesOf(result)).toEqual(['passed', 'passed', 'skipped', 'skipped', 'skipped', 'passed']);
  expect(crew.steps).toContain('Skipped: B, as "a" did not pass');
});

const paging = (maxRounds?: number): StepDefinition[] => [
  { goal: 'Open' },
  { name: 'look', goal: 'More?', branches: { yes: [{ goal: 'Next' }, { goTo: 'look', maxRounds }], no: [] } },
  { goal: 'Close' },
];

test('a branch goes back until the answer changes', async () => {
  const answers = ['Yes', ' yes', 'no'];
  const crew = new FakeCrew({ 'More?': () => answers.shift() });
  expect((await crew.run(paging(3))).outputs).toEqual({ look: 'no' });
  expect(crew.goals).toEqual(['Open', 'More?', 'Next', 'More?', 'Next', 'More?', 'Close']);
});

test('a branch that keeps going back fails at its bound, even under skipOnFailure', async () => {
  const crew = new FakeCrew({ 'More?': 'yes' });
  await expect(crew.run([{ steps: paging(), skipOnFailure: true }])).rejects.toThrow(/After 10 rounds.*maxRounds/);
  expect(crew.goals.filter((goal) => goal === 'More?')).toHaveLength(10);
  expect(crew.goals).not.toContain('Close');
});

test('a skipped failure is told, and the steps that depend on it do not run', async () => {
  const crew = new FakeCrew({ A: broken });
  const result = await crew.run([
    { name: 'a', goal: 'A', skipOnFailure: true },
    { goal: 'B', dependsOn: 'a' },
    { goal: 'C' },
  ]);
  expect([crew.goals, statusesOf(result)]).toEqual([
    ['A', 'C'],
    ['failed', 'skipped', 'passed'],
  ]);
  expect(crew.excuses).toEqual(['w › a: It is broken.']);
  expect(crew.steps).toContain('Skipped the failure of a');
});

test('with skipOnFailure, a loop goes on after a bad round', async () => {
  const crew = new FakeCrew({ 'Add b': broken });
  const { outputs } = await crew.run([
    { name: 'add', goal: 'Add {{x}}', loopOver: ['a', 'b', 'c'], loopVar: 'x', skipOnFailure: true },
  ]);
  expect([outputs, crew.excuses]).toEqual([{ add: ['done', 'done'] }, ['w › add › Round 2 of 3: It is broken.']]);
});

for (const Kind of [CrashError, LimitError, ConfigError, ModelError, DeviceError]) {
  test(`skipOnFailure does not hide a ${Kind.name}, even a wrapped one`, async () => {
    for (const error of [new Kind('No.'), new Error('No.', { cause: new Kind('Inner.') })]) {
      const steps = [{ goal: 'Fine' }, { goal: 'A', skipOnFailure: true }];
      await expect(new FakeCrew({ A: error }).run(steps)).rejects.toBe(error);
    }
  });
}

test('what a failed and skipped step recorded is taken back, and what another phone recorded meanwhile is not', async () => {
  const folder = test.info().outputPath();
  const book = new FlowBook({ flowsDir: folder, outputDir: folder, projectDir: folder, update: 'new' });
  const keyOf = (goal: string) => ({ platform: 'web', kind: 'run', goal }) as const;
  const meet = meeting();
  const record = async (goal: string) => {
    await meet();
    book.add(keyOf(goal), { route: { from: [], steps: [], proof: [] } });
  };
  await new FakeCrew().run([
    {
      agent: 'alice',
      skipOnFailure: true,
      handler: () =>
        record('Bad')
          .then(tick)
          .then(() => Promise.reject(broken())),
    },
    { agent: 'bob', handler: () => record('Good') },
  ]);
  expect([(await book.routes(keyOf('Bad'))).length, (await book.routes(keyOf('Good'))).length]).toEqual([0, 1]);
});

const failing = { goal: 'Broken', skipOnFailure: true };

for (const [what, steps, message] of [
  ['a loop over nothing', [{ goal: 'Fine' }, { goal: 'A', loopOver: [] }], /nothing to go over.*allowEmpty/],
  ['a loop over text', [{ goal: 'A', loopOver: '{{old}}' }], /needs a list, but got a single value/],
  ['an answer that only holds a branch', [{ handler: () => 'not ok', branches: { ok: [] } }], /matches no branch/],
  ['an answer that is an object', [{ handler: () => ({}), branches: { ok: [] }, else: [] }], /gave an object/],
  ['a false expectation', [{ expect: "{{old}} == 'new'" }], /Received: \{\{old\}\} is the text 'stale'/],
  ['a difference that cannot be seen', [{ expect: "'Caf\u00e9 cup' != 'Cafe\u0301\u00a0cup'" }], /does not hold/],
  ['a condition that returns nothing', [{ goal: 'A', shouldRun: () => undefined }], /returned undefined/],
  ['a part that a var lacks', [{ goal: 'A', shouldRun: 'false && {{old.size}} > 1' }], /\{\{old.size\}\} has no value/],
  ['every step skipped', [{ goal: 'A', shouldRun: false }], /nothing was tested/],
  [
    'every step failed',
    [failing, { steps: [{ goal: 'Fine' }, { goal: 'Broken' }], skipOnFailure: true }],
    /nothing was/,
  ],
  ['an empty loop that is all there is', [{ goal: 'A', loopOver: [], allowEmpty: true }], /nothing was tested/],
  ["a failed step's var", [{ ...failing, outputVariable: 'old' }, { goal: 'Use {{old}}' }], /because "Broken" failed/],
  [
    "an earlier round's var",
    [
      {
        loopOver: [1, 2],
        steps: [{ goal: 'Read', shouldRun: '{{item}} == 1', outputVariable: 'code' }, { goal: 'Use {{code}}' }],
      },
    ],
    /because "Read" was skipped.*\n\nWorkflow: w › Steps › Round 2 of 2/,
  ],
] as [string, StepDefinition[], RegExp][]) {
  test(`${what} is no pass`, async () => {
    await expect(new FakeCrew({ Broken: broken }).run(steps, { vars: { old: 'stale' } })).rejects.toThrow(message);
  });
}

test('a missing var or handler is found before the first step', async () => {
  const crew = new FakeCrew();
  const run = crew.run([{ goal: 'Pay' }, { goal: 'A', shouldRun: '{{scroe}} > 1' }, { handler: 'sed' }], {
    vars: { score: 1 },
    handlers: { seed() {} },
  });
  await expect(run).rejects.toThrow(/2 faults:\nsteps.1.shouldRun: .*"score"\?\nsteps.2.handler: .*"seed"\?/);
  expect(crew.goals).toEqual([]);
});

test('so is a missing var of a guardrail', async () => {
  const crew = new FakeCrew();
  const run = crew.run([{ goal: 'Pay' }, { goal: 'A', guardrails: 'It is under {{most}}' }]);
  await expect(run).rejects.toThrow('steps.1.guardrails: {{most}} has no value.');
  expect(crew.goals).toEqual([]);
});

test('a day that was read stays that day in every zone, also as the item of a loop', async () => {
  const [crew, days] = [new FakeCrew(), [new Date('2027-03-14')]];
  crew.readouts.note(days, undefined);
  await crew.run([{ goal: 'Book {{item}}', loopOver: '{{days}}' }], { vars: { days } });
  const { vars } = wordingOf('{{item}}', crew.tasks[0].options.vars, { timezoneId: 'America/Los_Angeles' });
  expect(vars.item).toBe('2027-03-14');
});

test('a bad workflow is an error where it is made', () => {
  const make = (step: object) => () => workflow({ name: 'w', steps: [step] });
  expect(make({ goal: 'A', dependOn: 'b' })).toThrow('has no "dependOn". Did you mean "dependsOn"?');
  expect(make({ task: 'add' })).toThrow('loadTasks(dir).get(name)');
  expect(make({ goal: 'A', handler() {} })).toThrow('cannot have both goal and handler');
  expect(make({ goal: 'A', shouldRun: '{{a}} >' })).toThrow(ConfigError);
  expect(make(task('A'))).not.toThrow();
});
