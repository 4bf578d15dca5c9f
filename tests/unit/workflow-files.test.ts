import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { GoalFailedError, loadTasks, loadWorkflows } from 'playwright-mobile-agent';
import { parse } from 'yaml';
import { readFolder } from '../../dist/tasks/files/folder.js';
import { workflowJsonSchema } from '../../dist/tasks/files/json-schema.js';
import { folderOf } from './task-folders.js';
import { FakeCrew } from './workflow-crew.js';

const BESIDE = {
  'tasks.yaml': 'name: add\ngoal: Add {{product}}\nmaxSteps: 5\n',
  'pick.yaml': 'name: pick\ngoal: Pick {{product}}\nvars: { product: Cup }\n',
  'capital.csv': 'Product,zip\nMug,1\n',
  'uneven.json': '[{ "product": "Mug" }, { "prodcut": "Plate" }]',
  'rows.csv': 'product,zip\nMug,01234\nPlate,10115\n',
  'empty.csv': 'product\n',
};
/** The first step is on line 3. */
const withSteps = (steps: string) => folderOf({ ...BESIDE, 'w.yaml': `name: w\nsteps:\n${steps}\n` });

test('a workflow in YAML runs named tasks, goals and handlers, with its values as they are written', async () => {
  const folder = withSteps(`- { task: add, inputFile: rows.csv, budget: 0.1 }
- goal: Ship to {{row.zip}} at {{rate}}
  inputFile: rows.csv
  vars: { rate: 1.10 }
- { goal: "Type {{item}}", loopOver: [007] }
- handler: decide
  branches:
    true: [{ goal: "Say {{word}}", vars: { word: 010 } }]
    false: []`);
  const crew = new FakeCrew();
  await crew.run(loadWorkflows(folder).get('w'), { handlers: { decide: () => true } });
  expect(crew.goals).toEqual([
    'Add Mug',
    'Add Plate',
    'Ship to 01234 at 1.10',
    'Ship to 10115 at 1.10',
    'Type 007',
    'Say 010',
  ]);
  expect(crew.tasks[0]?.options).toMatchObject({ name: 'add', maxSteps: 5, budget: 0.1 });
});

test('a title as wide as the header is told from it by the columns that the steps name', async () => {
  for (const csv of ['Spring list\nproduct\nMug\n', 'Spring list, final\nproduct,zip\nMug,1\n']) {
    const folder = folderOf({
      ...BESIDE,
      'rows.csv': csv,
      'w.yaml': 'name: w\nsteps: [{ task: add, inputFile: rows.csv }]',
    });
    const crew = new FakeCrew();
    await crew.run(loadWorkflows(folder).get('w'));
    expect(crew.goals).toEqual(['Add Mug']);
  }
});

test('a failure names its row, and points at the line of its step', async () => {
  const workflow = loadWorkflows(withSteps('- goal: Open\n- task: add\n  inputFile: rows.csv')).get('w');
  const error = await new FakeCrew({ 'Add Plate': new GoalFailedError('No.') }).run(workflow).catch((thrown) => thrown);
  expect(error.stack).toMatch(/w › add › Round 2 of 2 \(rows.csv, line 3\) \(.*w.yaml:4\)\n {4}at .*w.yaml:4:1\n/);
});

for (const [steps, fault] of [
  ['- goal: A\n  dependOn: b', /^4: A step has no "dependOn". Did you mean "dependsOn"/],
  ['- gaol: A', /^3: A step has no "gaol". Did you mean "goal"/],
  ['- goal: A\ntgas: []', /^4: A workflow has no "tgas". Did you mean "tags"/],
  ['- goal: A\ntags: [@smoke]', /^4: .*starts with @ needs quotes/],
  ['- goal: A\nversion: 2', /^4: The workflow has version 2/],
  ['- goal: A\nvars: { pin: secret(x) }', /^4: A file cannot hold a secret/],
  ['- goal: Open order #12', /^3: YAML drops " #"/],
  ['- Open the cart', /^3: A step is 'Open the cart', but must be fields, as in "- goal: /],
  ['- goal: A\n  if: true', /^4: A step has no "if". Use shouldRun, or when with then.$/],
  ['- goal: A\n  tools: [code]', /^4: .*holds no code. Use a handler that runs the goal.$/],
  ['- expect: 1 < 2 and 2 < 3', /^3: .*Write && for and/],
  ['- { name: a, goal: A }\n- { name: a, goal: B }', /^4: An earlier step is named "a"/],
  [
    '- { name: open, goal: A }\n- { goal: B, dependsOn: opne }',
    /^4: There is no step named "opne". Did you mean "open"/,
  ],
  ['- task: ad', /^3: There is no task "ad". Did you mean "add"/],
  ['- task: add', /^3: \{\{product\}\} has no value.*needs/],
  ['- goal: Use {{code}}\n- { goal: B, outputVariable: code }', /^3: \{\{code\}\} is set by "B", which has not run/],
  [
    '- { name: a, goal: A, dependsOn: b }\n- { name: b, goal: B, dependsOn: a }',
    /^3: .*cycle: "a" waits for "b" waits for "a"/,
  ],
  ['- { name: a, goal: A, dependsOn: a }', /^3: This is a cycle/],
  ['- goTo: b\n- { name: b, goal: B }', /^3: goTo only goes back/],
  ['- goal: A\n  shouldRun: "1 >> 2"', /^4: The expression "1 >> 2" is not valid/],
  ['- when: {{a}} > 1\n  then: [{ goal: A }]', /^3: .*starts with \{\{ needs quotes/],
  ['- when: "{{a}} > 1"\n  then: [{ goal: A }]', /^3: \{\{a\}\} has no value/],
  ['- when: true', /^3: A step with when needs then too/],
  ['- handler: a\n  maxSteps: 1', /^4: A step with maxSteps needs goal or task too/],
  ['- { goal: A, agent: bbo }\nagents: { bob: {} }', /^3: "bbo" is not among the agents. Did you mean "bob"/],
  ['- goal: A\n  inputFile: none.csv', /^4: There is no file .*none.csv/],
  ['- task: add\n  inputFile: empty.csv', /^4: .*empty.csv has no rows/],
  [
    '- goal: Add {{row.prodcut}}\n  inputFile: rows.csv',
    /^3: .*rows.csv has no column "prodcut". Did you mean "product"/,
  ],
  ['- goal: Add {{size}}\n  inputFile: rows.csv', /^3: .*rows.csv has no column "size". It has product, zip/],
  ['- expect: ! contains({{a}}, "Error")\nvars: { a: x }', /^3: Text that starts with ! needs quotes/],
  ['- expect: ! "{{a}}"\nvars: { a: true }', /^3: Text that starts with ! needs quotes/],
  [
    '- inputFile: rows.csv\n  steps:\n  - { goal: A, outputVariable: zip }\n  - expect: "{{zip}} == {{row.zip}}"',
    /^6: \{\{zip\}\} would be a column of .*rows.csv, and not the output of "A"/,
  ],
  [
    '- { goal: A, outputVariable: zip }\n- { inputFile: rows.csv, expect: "{{zip}} == {{row.zip}}" }',
    /^4: \{\{zip\}\} would be a column/,
  ],
  [
    '- vars: { left: 0 }\n  steps:\n  - { goal: A, outputVariable: left }\n  - expect: "{{left}} == 0"',
    /^6: \{\{left\}\} would be a var of "Steps", and not the output of "A"/,
  ],
  ['- { task: pick, vars: { prodcut: Mug } }', /^3: Nothing uses "prodcut", a var of "pick".*Did you mean "product"/],
  ['- { task: pick, inputFile: capital.csv }', /^3: Nothing uses "Product", a column of .*Did you mean "product"/],
  ['- { task: pick, inputFile: uneven.json }', /^3: Nothing uses "prodcut", a column of /],
  [
    '- goal: A {{a}}\n  inputFile: rows.csv\nvars: { a: x }',
    /^4: No step of the loop uses a column of .*It has product, zip/,
  ],
  ['- task: pick\n  loopOver: [Mug, Plate]', /^4: No step of the loop uses \{\{item\}\}/],
  ['- task: pick\n  loopOver: "{{all}}"\nneeds: [all]', /^4: No step of the loop uses \{\{item\}\}/],
  ['- goal: A {{item}}\n  loopOver: ["{{a}}"]\nvars: { a: x }', /^4: \{\{a\}\} is not filled in here/],
  ['- goal: A {{b}}\nvars: { a: x, b: "{{a}}y" }', /^4: \{\{a\}\} is not filled in here/],
  [
    '- { when: true, then: [{ name: a, goal: A }], else: [{ name: b, goal: B }] }\n- { goal: C, dependsOn: [a, b] }',
    /^4: This step could never run, since "a" and "b" are in different branches/,
  ],
] as const) {
  test(`${JSON.stringify(steps)} is refused at its line`, () => {
    const { faults, workflows } = readFolder(withSteps(steps));
    expect(faults.map(({ line, problem }) => `${line}: ${problem}`)).toEqual([expect.stringMatching(fault)]);
    expect(workflows).toEqual([]);
  });
}

test('a loop may only repeat, a task may keep its default, and a step may hide an earlier output', async () => {
  const folder = withSteps(`- { task: pick, loopOver: [1, 2] }
- { goal: Remove the first, loopOver: "{{all}}" }
- { inputFile: rows.csv, handler: note }
- { inputFile: capital.csv, goal: Tap }
- { inputFile: rows.csv, loopVar: place, steps: [{ task: pick }, { goal: "Ship to {{place.zip}}" }] }
- { goal: Read, outputVariable: product }
- { task: pick, vars: { product: Pan } }
vars: { all: [x] }`);
  const crew = new FakeCrew();
  await crew.run(loadWorkflows(folder).get('w'), { handlers: { note: () => {} } });
  expect(crew.goals.join()).toBe(
    'Pick Cup,Pick Cup,Remove the first,Tap,Pick Cup,Ship to 01234,Pick Cup,Ship to 10115,Read,Pick Pan',
  );
});

test('the commands list workflows, and find their tasks in another folder', () => {
  const flow = 'name: w\ntags: [smoke]\nneeds: [product]\nsteps:\n- task: add\n';
  const cwd = folderOf({
    'tasks/a.yaml': BESIDE['tasks.yaml'],
    'flows/w.yaml': flow,
    'flows/.github/ci.yml': 'on: push',
  });
  const main = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
  const run = (...args: string[]) => spawnSync(process.execPath, [main, 'tasks', ...args], { cwd, encoding: 'utf8' });
  expect(run('check', 'flows')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('flows/w.yaml:5: There is no task'),
  });
  expect(run('list', 'flows', '--tasks', 'tasks')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('w\n  a workflow of 1 step @smoke\n  needs product\n  flows/w.yaml:1\n'),
  });
});

test('two workflows cannot have one name, and that does not keep the tasks from loading', () => {
  const folder = withSteps('- goal: A\n---\nname: w\nsteps: [{ goal: B }]');
  expect(() => loadWorkflows(folder)).toThrow(/w.yaml:5: The name "w" is taken by .*w.yaml:1/);
  expect(loadTasks(folder).names).toEqual(['pick', 'add']);
});

test('the published JSON Schema is current, and tells good files from bad', () => {
  const published = createRequire(import.meta.url)('playwright-mobile-agent/workflow.schema.json');
  expect(published, 'Run node schema/generate.js').toEqual(workflowJsonSchema());
  const validate = new Ajv({ strict: false }).compile(published);
  const example = readFileSync(new URL('../../e2e/workflows/fill-the-cart.yaml', import.meta.url), 'utf8');
  const files = [example, BESIDE['tasks.yaml'], 'name: w\nsteps: []', 'name: w\nsteps: [{ steps: [{ gaol: A }] }]'];
  expect(files.map((yaml) => validate(parse(yaml)))).toEqual([true, true, false, false]);
});
