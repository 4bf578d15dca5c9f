import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { expect, test } from '@playwright/test';
import { secret } from 'playwright-mobile-agent';
import { newGoalRecord } from '../../dist/core/record.js';
import { Secrets } from '../../dist/core/secrets.js';
import { isSpec } from '../../dist/fixtures/live/specs.js';
import { readFlow, updateFlow } from '../../dist/flows/store/files.js';
import { fileOf } from '../../dist/flows/store/names.js';
import { assertion } from '../../dist/live/save/answers.js';
import { Body } from '../../dist/live/save/body.js';
import { chosenAmong, gapIn } from '../../dist/live/save/choice.js';
import { commandFor } from '../../dist/live/save/command.js';
import { callsOf } from '../../dist/live/save/deeds.js';
import { checkedFile, suggestedFile } from '../../dist/live/save/place.js';
import { problemsOfTurns } from '../../dist/live/save/problems.js';
import { planRoutes } from '../../dist/live/save/routes.js';
import { flat } from '../../dist/live/save/source.js';
import { specOf, tagsFor, timeoutFor } from '../../dist/live/save/spec.js';
import { styleOf } from '../../dist/live/save/style.js';
import { Writes } from '../../dist/live/save/write.js';

function projectWith(
  files = {},
  { config = 'playwright.config.ts', testMatch = '**/*.@(spec|test).?(c|m)[jt]s' } = {},
) {
  const dir = test.info().outputPath(String(Math.random()).slice(2));
  const testDir = path.join(dir, 'e2e');
  for (const [name, content] of Object.entries<string>(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
  const rules = { testDir, testMatch, testIgnore: [] };
  return { dir, testDir, config: path.join(dir, config), isSpec: (file) => isSpec(file, rules) };
}

const task = (id, more = {}) => {
  const usage = { steps: 1, cost: 0 };
  return { id, goal: id, kind: 'goal', status: 'passed', steps: [{ by: 'model' }], files: [], usage, ...more };
};

function turn(sentence, { vars = {}, hidden = {}, secrets = Object.keys(hidden), ...more } = {}) {
  const script = { kind: 'goal', sentence, vars, secrets };
  return { task: task(sentence), script, hidden, files: [], goals: [], flows: [], wanted: [], ...more };
}

const answered = (output) => [{ ...newGoalRecord('', 'run'), findings: [{ title: 'Read it' }], output }];

function bodyOf(turns, { env = {}, secrets = new Secrets() } = {}) {
  const project = projectWith();
  return new Body(turns, { project, spec: path.join(project.testDir, 'a.spec.ts'), secrets, env });
}

test.describe('the source', () => {
  const HOSTILE = ["'); boom(); ('", '`${boom()}`', '\\', '*/ boom() /*', 'a\nboom()', '\u2028\u202e\ud800', '$& /'];

  test('holds any title, goal, var and answer as text', async () => {
    for (const text of HOSTILE) {
      const vars = { [text]: text, ['__proto__']: text };
      const body = bodyOf([turn(text, { vars, goals: answered(text) })]);
      const code = specOf(body, { style: 'require', title: text, tags: [], timeout: undefined });
      const seen: unknown[] = [];
      const agent = { run: (goal, options) => seen.push(goal, Object.entries(options.vars)) };
      const stand = {
        test: (title, work) => seen.push(title) && work({ agent }),
        expect: () => ({ toBe: (answer) => seen.push(answer) }),
      };
      await compileFunction(code.replace(/^test/m, 'return test'), ['require'])(() => stand);

      expect(seen).toEqual([text, text, Object.entries(vars), text]);
    }
  });

  test('lets only the masked part of an answer vary', () => {
    const holds = (answer) => () =>
      compileFunction(flat(assertion('a', 'a/b (1.5)\n{{pin}}')), ['expect', 'a'])(expect, answer);

    expect(holds('a/b (1.5)\n1234')).not.toThrow();
    for (const other of ['a/b (105)\n1234', 'a/b (1.5)\n', 'xa/b (1.5)\n1234']) expect(holds(other)).toThrow('toMatch');
  });

  test('asserts the outputs of a workflow, except one that is passed on', () => {
    const steps = [
      { name: 'send', goal: 'Send', outputVariable: 'code' },
      { name: 'get', agent: 'bob', goal: 'Enter {{code}}', outputVariable: 'balance' },
    ];
    const script = { kind: 'workflow', definition: { name: 'Gift', steps }, vars: {}, secrets: [] };
    const goals = [{ ...answered('$5')[0], agent: 'bob' }, ...answered('X7')];
    const { statements } = bodyOf([turn('', { script, goals, wanted: ['code'] })]);

    expect(statements.slice(1)).toEqual(["  expect(result.outputs['get']).toBe('$5');"]);
  });

  test("raises the limits that a test would break, and counts no time for the model's thinking", () => {
    const long = turn('a', { task: task('a', { worked: 100_000, usage: { steps: 450, cost: 0 } }) });

    expect(tagsFor([long], { steps: { value: 500 } })).toEqual(['@max-steps:500']);
    expect(tagsFor([turn('a')], {})).toEqual([]);
    expect(timeoutFor([long], 30_000)).toBe(210_000);
    expect(timeoutFor([{ ...long, goals: [{ modelTime: 90_000 }] }], 30_000)).toBeUndefined();
  });
});

test.describe('a secret', () => {
  const signIn = (value) => turn('Enter {{pinCode}}', { hidden: { pinCode: secret(value) } });

  test('has one variable for each value, and none that is set to another', () => {
    const turns = ['kestrel-41', 'kestrel-42', 'kestrel-41'].map(signIn);
    const { statements } = bodyOf(turns, { env: { TEST_PIN_CODE: 'of another spec' } });

    expect(statements.join('').match(/TEST_\w+/g)).toEqual(['TEST_PIN_CODE_2', 'TEST_PIN_CODE_3', 'TEST_PIN_CODE_2']);
    expect(statements.join('')).not.toContain('kestrel');
  });

  test('that a restart has lost comes from the environment, or is asked for', () => {
    const lost = turn('Enter {{pin}}', { secrets: ['pin'] });

    expect(bodyOf([lost]).problems).toEqual([expect.stringContaining('Start it with TEST_PIN set')]);
    expect(bodyOf([lost], { env: { TEST_PIN: 'plover-93' } }).problems).toEqual([]);
  });

  test('that was sent in the open before it became one keeps the goal from being saved', () => {
    const secrets = new Secrets();
    secrets.add({ token: secret('sk-9f2b71aa04') });
    const { isConfidential, problems } = bodyOf([turn('Enter sk-9f2b71aa04')], { secrets });

    expect(isConfidential).toBe(true);
    expect(problems).toEqual([expect.stringMatching(/^"Enter \{\{token\}\}" holds a secret/)]);
  });
});

test.describe('the tasks', () => {
  const reset = task('reset', { kind: 'reset' });
  const gapOf = (ids, all) =>
    gapIn(
      chosenAmong(all, ids).map((each) => ({ task: each })),
      all,
    );

  test('are by default those that passed since the last reset, and always in order', () => {
    const all = [task('a'), reset, task('b'), task('c', { status: 'failed' }), task('d')];

    expect(chosenAmong(all, undefined).map(({ id }) => id)).toEqual(['b', 'd']);
    expect(chosenAmong(all, ['d', 'a']).map(({ id }) => id)).toEqual(['a', 'd']);
  });

  test('have a gap only where something else has acted before the last of them', () => {
    const [a, b] = [task('a'), task('b')];

    expect(gapOf(['a', 'b'], [a, reset, b])).toBe('the app was reset in between');
    expect(gapOf(undefined, [a, task('x', { status: 'failed' }), b])).toBe('"x" acted on the app and failed');
    expect(gapOf(undefined, [a, task('x', { status: 'partial' }), b])).toMatch(/and had a step skipped$/);
    expect(gapOf(['a', 'b'], [a, task('x', { steps: [{ by: 'finding' }] }), b, task('y')])).toBeUndefined();
  });

  test('are refused where a test would need a model or lack a value', () => {
    const goal = (more) => ({ goals: [{ ...newGoalRecord('', 'run'), ...more }] });
    const turns = [
      turn('b', goal({ notes: ['Not recorded, so it needs a model on every run. It rests on today.'] })),
      turn('c', goal({ notes: ['Its handler was not recorded, so it needs a model every time. It has twins.'] })),
      turn('Enter {{code}} for {{shop}}'),
    ];

    expect(problemsOfTurns(turns, { around: { vars: { shop: 'Acme' } } })).toEqual(
      ['It rests on today', "A popup's handler", 'needs {{code}}'].map((text) => expect.stringContaining(text)),
    );
  });

  test("keep of a person's gestures what a spec can repeat, and name the rest", () => {
    const field = { field: 'Name' };
    const actions = [{ do: 'scroll' }, { do: 'tap', on: field }, { do: 'type', on: field, text: 'Ada' }];
    const deeds = [...actions.map((action) => ({ title: '', action })), { title: 'Tap the point 4, 3' }];

    expect(callsOf(deeds)).toEqual({
      calls: [{ do: 'type', target: field, text: 'Ada' }],
      problems: [expect.stringContaining('Tap the point 4, 3')],
    });
  });
});

test.describe('the file', () => {
  test("is named and written as the project's others are", () => {
    const required = "const { test } = require('playwright-mobile-agent');";
    const project = projectWith({ 'e2e/cart.test.js': required, 'e2e/b.test.js': required });
    const bare = projectWith({ 'playwright.config.js': 'module.exports = {};' }, { config: 'playwright.config.js' });
    const nested = projectWith({ 'e2e/phone/a.e2e.ts': 'import {} from "a";' }, { testMatch: 'phone/*.e2e.ts' });

    expect(suggestedFile(project, 'Cart')).toBe('cart-2.test.js');
    expect(['a.test.js', 'a.test.mjs', 'a.test.ts'].map((file) => styleOf(project, file))).toEqual([
      'require',
      'import',
      'import',
    ]);
    expect([suggestedFile(bare, 'Con'), styleOf(bare, 'a.spec.js')]).toEqual(['con-test.spec.js', 'require']);
    expect([suggestedFile(nested, '../Pay'), styleOf(nested, 'a.e2e.ts')]).toEqual(['phone/pay.e2e.ts', 'import']);
  });

  test('must be a plain path that Playwright will find', () => {
    const project = projectWith({ 'e2e/taken': '' });
    const folders = [
      '..',
      'a/../..',
      '',
      'C:',
      'a\\..',
      'node_modules',
      '.git',
      'a\0',
      'nul',
      'taken',
      'a'.repeat(300),
    ];

    expect(checkedFile(project, './cart/größe.spec.ts')).toBe('cart/größe.spec.ts');
    for (const file of [...folders.map((folder) => `${folder}/a.spec.ts`), 'a.ts'])
      expect(() => checkedFile(project, file), file).toThrow(
        expect.objectContaining({ kind: 'invalid', field: 'file' }),
      );
  });

  test('is run by a command that names the config and the project where it must', () => {
    const project = { name: 'Pixel 8', dir: '/app', config: '/app/phone.config.ts', hasOthers: true };

    expect(commandFor(project, '/app/e2e/my cart.spec.ts')).toBe(
      'npx playwright test "e2e/my cart.spec.ts" --config=phone.config.ts --project="Pixel 8"',
    );
  });
});

test.describe('a flow', () => {
  const key = { platform: 'web', kind: 'run', goal: 'Pay' };
  const shown = (text) => ({ role: 'heading', name: text });
  const route = (from, proof = 'Paid') => ({ from: [shown(from)], steps: [], proof: [shown(proof)] });
  const stored = route('Cart');

  async function flowWith(routes) {
    const file = fileOf(test.info().outputPath('flows'), key);
    await updateFlow(file, key, () => routes);
    return file;
  }

  test('gets new routes, and none in the place of one that it has', async () => {
    const file = await flowWith([stored]);
    const plan = (made, healedFrom = []) =>
      planRoutes([{ file, key, found: [stored], made: [{ route: made, healedFrom }] }]);
    const rival = route('Cart', 'Thanks');

    expect(await plan(route('Home'))).toMatchObject({ additions: [{ routes: [route('Home')] }], changed: [] });
    expect(await plan(rival)).toMatchObject({ additions: [], changed: [expect.any(String)] });
    expect(await plan(rival, [{ route: stored, needsModel: true }])).toMatchObject({
      additions: [],
      outdated: [expect.any(String)],
    });
    expect(await plan(rival, [{ route: stored, needsModel: false }])).toEqual({
      additions: [],
      changed: [],
      outdated: [],
    });
  });

  test('keeps its routes, and is as it was if a later write fails', async () => {
    const file = await flowWith([stored]);
    const [before, spec] = [readFileSync(file, 'utf8'), test.info().outputPath('e2e/new/a.spec.ts')];
    const saving = Writes.allOrNone(async (writes) => {
      await writes.addRoutes({ file, key, routes: [route('Home')] });
      expect((await readFlow(file)).routes).toHaveLength(2);
      expect([await writes.create(spec, 'one'), await writes.create(spec, 'two')]).toEqual([true, false]);
      await writes.addRoutes({ file, key, routes: [route('Cart', 'Thanks')] });
    });

    await expect(saving).rejects.toThrow('has just got another route');
    expect(readFileSync(file, 'utf8')).toBe(before);
    expect(existsSync(test.info().outputPath('e2e'))).toBe(false);
  });
});
