import { expect, test } from '@playwright/test';
import { judgedTask, judgedTests, loadTasks, loadWorkflows, testJudge } from 'playwright-mobile-agent';
import { readFolder } from '../../dist/tasks/files/folder.js';
import { Draw } from '../../dist/tasks/judged/draw.js';
import { Judge } from '../../dist/tasks/judged/judge.js';
import { patched } from '../../dist/tasks/judged/patch.js';
import { runJudged } from '../../dist/tasks/judged/run.js';
import { seedOf } from '../../dist/tasks/judged/seed.js';
import { setUp } from '../../dist/tasks/judged/setup.js';
import { recordOf, showFindings } from '../../dist/tasks/judged/show.js';
import { faultsIn, folderOf } from './task-folders.js';

const START = {
  todos: [
    { id: 1, title: 'Milk', done: false, cost: 0.1 },
    { id: 2, title: 'Eggs', done: true, cost: 0.2 },
  ],
  tags: ['home'],
  bin: [],
  stock: 5,
  size: 'S',
};

const made = (rules) => judgedTask({ name: 'a', ...(!rules.templates && { goal: 'Do it' }), ...rules });
function drawn(rules, { seed = '1', given = {} } = {}) {
  const task = made(rules);
  const draw = new Draw(task.rules, START, { seed, given });
  setUp(task.rules, draw);
  return draw;
}
function findings(rules, patch = {}, answer?) {
  const judge = new Judge(made(rules).rules, drawn(rules), { region: { timezoneId: 'Asia/Tokyo' } });
  return judge.findings(patched(START, patch, {}), answer);
}
const passes = (...given: Parameters<typeof findings>) => findings(...given).rows.every(({ passed }) => passed);

test.describe('criteria', () => {
  const CASES = [
    ['stock', 3, 3, '3'],
    ['stock', { near: 0.3, within: 0 }, 0.1 + 0.2, 0.31],
    ['stock', { near: 9, within: 0.5 }, 9.5, '9'],
    ['stock', { min: 6, max: 7 }, 7, 8],
    ['stock', { max: 1 }, 0, null],
    ['stock', { changedBy: -2 }, 3, 7],
    ['stock', { not: 5 }, 6, '5'],
    ['size', { oneOf: ['M', 'L'] }, 'L', 'XL'],
    ['size', { matches: '^\\d+$' }, '12', 12],
    ['tags', { contains: 'work' }, ['home', 'work'], ['workshop']],
    ['tags', { count: 2 }, ['home', 'work'], []],
    ['stock', (value) => value > 5, 6, 4],
  ] as const;
  for (const [path, criterion, good, bad] of CASES)
    test(`${JSON.stringify(criterion) ?? 'a predicate'} takes ${JSON.stringify(good)} and not ${JSON.stringify(bad)}`, () => {
      const verdicts = [good, bad].map((value) =>
        passes({ criteria: { [path]: criterion } }, { set: { [path]: value } }),
      );
      expect(verdicts).toEqual([true, false]);
    });

  test('a wildcard or a filter that matches nothing fails, and says why', () => {
    expect(passes({ criteria: { 'todos[*].done': true } }, { remove: ['todos[*]'] })).toBe(false);
    expect(showFindings(findings({ criteria: { 'todos[title=Tea].done': () => true } }))[1]).toContain(
      'The path todos[title=Tea].done matches nothing',
    );
  });

  test('a misspelt path does not pass for absent', () => {
    for (const path of ['todoz[id=1]', 'todos[titel=Milk]', 'stok'])
      expect(() => findings({ criteria: { stock: 1, [path]: { absent: true } } })).toThrow('matches nothing');
    expect(passes({ criteria: { 'todos[id=1]': { absent: true } } }, { remove: ['todos[*]'] })).toBe(true);
  });

  test('nor does a value that the field cannot have', () => {
    for (const path of ['todos[done=yes]', 'todos[done="true"]', 'todos[cost=0.10]', 'todos[id="1"]'])
      expect(() => findings({ criteria: { stock: 1, [path]: { absent: true } } })).toThrow('matches nothing');
    expect(passes({ criteria: { stock: 1, 'todos[cost=7]': { absent: true } } }, { set: { stock: 1 } })).toBe(true);
  });

  test('what must exist has a value, in every item of a wildcard, and is not added twice', () => {
    const exists = (path, patch) => passes({ criteria: { [path]: { absent: false } } }, patch);
    const tea = (id) => ({ id, title: 'Tea' });
    expect(exists('todos[*].due', { set: { 'todos[*].due': 1 } })).toBe(true);
    expect(exists('todos[*].due', { set: { 'todos[0].due': 1 } })).toBe(false);
    expect(exists('todos[0].due', { set: { 'todos[0].due': null } })).toBe(false);
    expect(exists('todos[title=Tea]', { add: { todos: [tea(3)] } })).toBe(true);
    expect(exists('todos[title=Tea]', { add: { todos: [tea(3), tea(4)] } })).toBe(false);
  });

  test('a count is of the items of lists, and takes nothing else for a list of one', () => {
    const counts = (path, count, set) => passes({ criteria: { [path]: { count } } }, { set });
    expect(counts('bin', 1, { bin: null })).toBe(false);
    expect(counts('todos[*].tags', 3, { 'todos[0].tags': ['a', 'b'], 'todos[1].tags': ['c'] })).toBe(true);
    for (const bin of [{ a: 1, b: 2 }, 5]) expect(() => counts('bin', 1, { bin })).toThrow('bin is not a list');
  });

  test('a task that is true at the start is an error, unless set-up inverts it', () => {
    const criteria = { 'todos[id=2].done': true, size: '{{size}}' };
    const parameters = { size: { type: 'enum', values: { Small: 'S', Large: 'L' } } };
    expect(() => findings({ criteria: { stock: 5 } })).toThrow('already true at the start');
    expect(() => findings({ check: () => [{ field: 'x', passed: true }] })).toThrow('already true at the start');
    const { state } = drawn({ criteria, parameters, setup: { invert: true } }, { given: { size: 'Small' } });
    expect(state).toMatchObject({ size: 'L', todos: [{ done: false }, { done: false }] });
  });

  test('code that gives no clear ruling is an error', () => {
    expect(() => findings({ criteria: { stock: async () => false } })).toThrow('cannot be async');
    expect(() => findings({ criteria: { stock: () => 'no' } })).toThrow('Return true or false');
    expect(() => findings({ check: () => [] })).toThrow('one or more rows');
    expect(() => findings({ check: () => [{ field: 'x', passed: 'false' }] })).toThrow('one or more rows');
  });
});

test('a change is a side effect unless the task asks for it', () => {
  const effects = (rules, patch) => findings(rules, patch).sideEffects.map(({ path }) => path);
  const both = { set: { stock: 1, size: 'M' } };
  expect(effects({ criteria: { stock: 1 } }, both)).toEqual(['size']);
  expect(effects({ criteria: { stock: 1 }, expectedChanges: ['size'] }, both)).toEqual([]);
  expect(effects({ answer: { n: { type: 'number', path: 'stock' } } }, both)).toEqual(['stock', 'size']);
  const swap = { remove: ['todos[id=1]'], add: { todos: [{ id: 3 }, { id: 4 }] } };
  expect(effects({ criteria: { 'todos[*]': { count: 3 } } }, swap)).toEqual(['todos[id=1]']);
  const open = { criteria: { 'todos[done=false]': { count: 2 } } };
  const added = { add: { todos: [{ id: 3, done: false }] } };
  expect(effects(open, added)).toEqual([]);
  expect(effects(open, { ...added, set: { 'todos[id=1].title': 'Tea' } })).toEqual(['todos[id=1].title']);
  expect(effects({ criteria: { tags: { contains: 'work' } } }, { add: { tags: 'work' } })).toEqual([]);
  expect(effects({ criteria: { tags: { contains: 'work' } } }, { set: { tags: ['work'] } })).toHaveLength(1);
  expect(effects({ criteria: { tags: { contains: 'work' } } }, { add: { tags: ['work', 'work'] } })).not.toEqual([]);
});

test('a count excuses the items that come or go, and nothing inside the others', () => {
  const effects = (count, [before, after], ignore = []) => {
    const { rules } = made({ criteria: { 'list[*]': { count } } });
    const judge = new Judge(rules, new Draw(rules, before, { seed: '1', given: {} }), { ignore });
    return judge.findings(after, undefined).sideEffects.map(({ path }) => path);
  };
  const [one, two] = [
    { id: 1, tags: ['a'] },
    { id: 2, at: 5 },
  ];
  expect(effects(1, [{ list: [one, two] }, { list: [{ id: 1, tags: [] }] }])).toEqual(['list[id=1].tags[0]']);
  expect(effects(2, [{ list: [one] }, { list: [{ ...one, hot: true }, two] }])).toEqual(['list[id=1].hot']);
  expect(effects(2, [{ list: [one] }, { list: [one, two] }], ['list[*].at'])).toEqual([]);
  for (const none of [{}, { list: null }]) expect(effects(1, [none, { list: [one] }])).toEqual([]);
});

test('what was true at the start is no progress, but to undo it is a loss', () => {
  const rules = { criteria: { stock: 1, size: 'S' } };
  const judge = new Judge(made(rules).rules, drawn(rules));
  const atStake = (set) => judge.atStake(findings(rules, { set }).rows).map(({ passed }) => passed);
  expect([{}, { stock: 1 }, { stock: 1, size: 'M' }].map(atStake)).toEqual([[false], [true], [true, false]]);
});

test('a task that cannot be done has only the objective that it is given', () => {
  expect(made({ impossible: true }).labels).toEqual({});
  expect(made({ impossible: true, objective: 'query' }).labels).toEqual({ objective: 'query' });
});

test('a secret in a pattern is masked, though it has signs to escape', () => {
  const { rules } = made({ needs: ['pin'], criteria: { size: { matches: '^{{pin}}' } } });
  const draw = new Draw(rules, START, { seed: '1', given: { pin: 'hunter.2' } });
  const found = new Judge(rules, draw).findings(START, undefined);
  expect(showFindings(found, (text) => text.replaceAll('hunter.2', '{{pin}}'))[1]).toContain('matches /^{{pin}}/');
});

test('a fault of the task quotes no private value of the state', async () => {
  const state = { read: async () => START, mask: (text) => text.replaceAll('Milk', '***') };
  const task = made({ setup: { set: { 'todos[title=Tea].done': true } }, criteria: { stock: 1 } });
  const { message, stack } = await runJudged(task, {}, { state, seed: '7' }).catch((error) => error);
  expect(message).toMatch(/"\*\*\*", "Eggs"[^]*AGENT_SEED=7/);
  expect(stack).not.toContain('Milk');
});

test('a verdict holds no secret and no credential', () => {
  const found = findings({ criteria: { size: 'hunter2' } }, { set: { size: 'hunter2!', token: 'abc123' } });
  const mask = (text: string) => text.replaceAll('hunter2', '{{pin}}');
  expect(JSON.stringify([recordOf(found, mask), showFindings(found, mask)])).not.toMatch(/hunter2|abc123/);
});

test.describe('answers', () => {
  const CASES = [
    [{ type: 'number', value: 7 }, [7, '7'], ['7 notes', 17, '', null, [7], undefined]],
    [{ type: 'number', count: 'bin' }, [0], ['', false, null, 1]],
    [{ type: 'number', sum: 'todos[*].cost', scale: 100 }, [30], [30.01]],
    [{ type: 'number', mean: 'todos[*].cost', within: 0.01 }, [0.16], [0.17]],
    [{ type: 'text', path: 'todos[*]', highest: 'cost', pick: 'title' }, [' eggs'], ['Eggs or Milk', 'Egg']],
    [{ type: 'choice', exists: 'todos[title=Tea]' }, ['no'], ['yes', 'not sure']],
    [{ type: 'choice', path: 'size', options: { Small: 'S', Large: 'L' } }, ['Small'], ['Large', 'S']],
    [
      { type: 'text', match: 'date', value: '2027-01-01T20:00:00Z' },
      ['Jan 2, 2027', '2027-01-02', '2 January'],
      ['Jan 1, 2027', 'Jan 2, 2026', 'Jan 2 or Jan 3', '2'],
    ],
    [{ type: 'text', match: 'time', value: '14:30' }, ['2:30 PM', '14:30'], ['2:30 AM', '2:30', 'not 14:30']],
    [
      { type: 'text', match: 'duration', value: 90, unit: 'minutes' },
      ['1h 30m', '1 hour and 30 minutes', '1.5 hours', '1:30', 'PT1H30M'],
      ['90', '90 seconds', 'over 90 minutes', '90 notes', 'P90M'],
    ],
  ] as const;
  for (const [field, right, wrong] of CASES)
    test(`${JSON.stringify(field)} takes the truth and no more`, () => {
      const taken = [...right, ...wrong].filter((it) => passes({ answer: { it: field } }, {}, { it }));
      expect(taken).toEqual(right);
    });

  test('null is nothing to count, and instants are ranked by when they are', () => {
    const set = { bin: null, 'todos[0].at': '2027-01-01T10:00:00+05:00', 'todos[1].at': '2027-01-01T09:00:00Z' };
    const answer = {
      many: { type: 'number', count: 'bin' },
      any: { type: 'choice', exists: 'bin' },
      last: { type: 'text', path: 'todos[*]', highest: 'at', pick: 'title' },
    };
    expect(findings({ setup: { set }, answer }).rows.map(({ expected }) => expected)).toEqual([0, 'no', 'Eggs']);
  });

  test('a truth that is missing, ambiguous or of another type is an error that names the field', () => {
    for (const [it, problem] of [
      [{ type: 'number', count: 'todoz[*]' }, 'matches nothing'],
      [{ type: 'number', count: 'stock' }, 'stock is not a list'],
      [{ type: 'number', sum: 'todos[*].title' }, 'needs numbers'],
      [{ type: 'number', max: 'bin[*]' }, 'matches nothing'],
      [{ type: 'number', path: 'size' }, 'not a number'],
      [{ type: 'number', truth: () => Number.NaN }, 'NaN'],
      [{ type: 'text', value: '' }, 'not text'],
    ] as const)
      expect(() => findings({ answer: { it } })).toThrow(new RegExp(`The answer it cannot be judged.*${problem}`));
  });
});

test.describe('draws', () => {
  const parameters = {
    n: { type: 'integer', min: 1, max: 3, default: 2 },
    x: { type: 'float', min: 0.1, max: 0.3, decimals: 1 },
    code: { type: 'string', pattern: 'A-#?' },
    on: { type: 'boolean' },
    one: { type: 'state', path: 'todos[*]', shown: 'title', stored: 'id' },
    other: { type: 'state', path: 'todos[*]', shown: 'title', stored: 'id', differsFrom: 'one' },
  };
  const rules = { templates: ['A', 'B'], parameters, check: () => [] };
  const all = Array.from({ length: 40 }, (_, repeat) => seedOf({}, repeat));

  test('repeats cover the whole of each range, and nothing outside it', () => {
    const draws = all.map((seed) => drawn(rules, { seed }));
    const seen = (name) => [...new Set(draws.map((draw) => draw.shown()[name]))].sort((a, b) => Number(a) - Number(b));
    expect([seen('n'), seen('x'), seen('on')]).toEqual([
      [1, 2, 3],
      [0.1, 0.2, 0.3],
      [false, true],
    ]);
    expect(seen('code').join()).toMatch(/^(A-\d[A-Z],?){20,}$/);
    expect(new Set(draws.map(({ template }) => template)).size).toBe(2);
    expect(draws.filter(({ parameters: { one, other } }) => one + other !== 3)).toEqual([]);
  });

  test('a seed draws the same again, whatever else is fixed, and another task draws otherwise', () => {
    const codes = (own, given = {}) => all.map((seed) => drawn({ ...rules, ...own }, { seed, given }).shown().code);
    expect(codes({}, { n: 1 })).toEqual(codes({}));
    expect(codes({ name: 'b' })).not.toEqual(codes({}));
    expect(seedOf({ AGENT_SEED: seedOf({ AGENT_SEED: '7' }, 2) }, 0)).toBe('7.2');
  });

  test('vars fix a parameter by its shown value', () => {
    expect(drawn(rules, { seed: 'defaults', given: { one: 'Eggs' } }).parameters).toMatchObject({
      n: 2,
      one: 2,
      other: 1,
    });
    expect(() => drawn(rules, { given: { one: 'Egs' } }).shown()).toThrow('Did you mean "Eggs"?');
    expect(() => drawn(rules, { given: { n: 1.5 } }).shown()).toThrow('cannot be "1.5"');
  });
});

test('a task that could judge nothing is refused where it is made', () => {
  for (const [rules, problem] of [
    [{}, 'nothing to judge'],
    [{ criteria: {} }, 'there are none'],
    [{ criteria: { a: {} } }, 'compares nothing'],
    [{ criteria: { a: undefined } }, 'must be a value'],
    [{ criteria: { a: { near: 1, within: Number.NaN } } }, 'within is NaN'],
    [{ criteria: { a: { contain: 1 } } }, 'Did you mean "contains"?'],
    [{ criteria: { a: 1 }, impossible: true }, 'has no criteria'],
    [{ criteria: { a: 1 }, retries: 1 }, 'another state'],
  ] as const)
    expect(() => made(rules)).toThrow(problem);
});

test('a judge counts as tested only with a case that passes and one that a row fails', () => {
  const good = { passes: 'set', set: { stock: 1 } };
  const tested =
    (...cases) =>
    () =>
      testJudge(made({ criteria: { stock: 1 }, start: START, cases }));
  expect(tested(good, { fails: 'untouched' })).not.toThrow();
  expect(tested(good)).toThrow('needs a case that fails');
  expect(tested({ fails: 'untouched' })).toThrow('needs a case that passes');
  expect(tested(good, { fails: 'more', set: { stock: 1, size: 'M' } })).toThrow('needs a case that fails by');
  expect(tested(good, { fails: 'typo', set: { 'todoz[0].done': true } })).toThrow('"typo" cannot be judged');
  expect(tested(good, { fails: 'same', set: { stock: 1 } })).toThrow('"same" must fail, and the judge passes it');
  expect(tested({ passes: 'off', set: { stock: 2 } })).toThrow('stock: expected 1, got 2');
});

test.describe('files', () => {
  const YAML = `name: a
goal: Set the zip to {{zip}}
parameters:
  zip: { type: string, values: [01234] }
criteria:
  size: '{{zip}}'
  stock: 9.50
apps: [shop]
difficulty: L2
start: ./start.json
cases:
  - { passes: set, set: { size: 01234, stock: 9.5 } }
  - { fails: untouched }
`;

  test('a folder gives tagged tests, and its cases run on the start beside the file', () => {
    const folder = folderOf({ 'in/a.yaml': YAML, 'in/start.json': JSON.stringify(START) });
    const tag = ['@judged', '@difficulty:L2', '@objective:operate', '@scope:one-app', '@app:shop'];
    expect(judgedTests(folder)).toEqual([['a', { tag }, expect.any(Function)]]);
    expect(() => testJudge(loadTasks(folder).judged('a'))).not.toThrow();
    expect(readFolder(folder).judged[0].lineOf(['cases', 1])).toBe(13);
    expect(() => loadTasks(folder).get('a')).toThrow('Get it with judged(name)');
  });

  test('a slot with no parameter, an idle parameter and a bad path are faults at their lines', () => {
    const yaml = YAML.replace('to {{zip}}', 'to {{zap}}').replace("size: '{{zip}}'", 'size[: 1');
    expect(faultsIn(yaml)).toEqual([
      expect.stringMatching(/^2: \{\{zap\}\} has no parameter/),
      '4: No template or path uses the parameter zip.',
      expect.stringMatching(/^6: The path size\[ cannot be read/),
    ]);
    expect(faultsIn('name: a\ngoal: Go\ncritera: { a: 1 }')).toEqual([expect.stringMatching(/^3: .*mean "criteria"/)]);
  });

  test('a task with a key like "steps" is a fault, and is not passed over as a workflow', () => {
    const folder = folderOf({ 'a.yaml': `${YAML}---\nname: b\ntemplates: [Go]\ncriteria: { a: 1 }\nsteps: 10` });
    expect(() => judgedTests(folder)).toThrow('A judged task has no "steps"');
  });

  test('a workflow refuses a judged task as a step', () => {
    const folder = folderOf({ 'a.yaml': `${YAML}---\nname: w\nsteps: [{ task: a }]` });
    expect(() => loadWorkflows(folder)).toThrow('"a" is a judged task, and cannot be a step');
  });
});
