import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { ConfigError, loadTasks } from 'playwright-mobile-agent';
import { parse } from 'yaml';
import { goalOptionsSchema } from '../../dist/agent/goal-options.js';
import { taskJsonSchema } from '../../dist/tasks/files/json-schema.js';
import { faultsIn, folderOf, taskIn } from './task-folders.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const GO = 'name: a\ngoal: Go\n';

test('tasks load from nested folders, lists and documents, by a path or a URL', () => {
  const folder = folderOf({
    'a.yaml': `version: 1\n${GO}`,
    'b/list.yml': '- { name: b, goal: Go }\n- { name: c, goal: Go }',
    'b/c/documents.YAML': '---\nname: d\ngoal: Go\n---\nname: e\ngoal: Go\n---\n',
    'later.yaml': '# name: f',
    '._a.yaml': '\0\x05',
    'notes.md': 'name: g',
  });
  const url = pathToFileURL(folder);
  for (const dir of [folder, path.relative('.', folder), url, url.href])
    expect(loadTasks(dir).names).toEqual(['a', 'd', 'e', 'b', 'c']);
});

test('tools are refused in a file, with the way to pass them', () => {
  expect(() => loadTasks(folderOf({ 'a.yaml': `${GO}tools: { code: fetch }` }))).toThrow(
    /a.yaml:3[^]*task.with\(\{ tools/,
  );
});

test("a goal's options are written by their names", () => {
  const { goal, options } = taskIn(`name: a
goal: >
  Open the
  cart
output: the total
effort: low # enough
budget: 0.50
lockApp: True
outputFile: out/{test}.txt`);
  expect(goal).toBe('Open the cart');
  expect(options).toEqual({
    name: 'a',
    output: 'the total',
    effort: 'low',
    budget: 0.5,
    lockApp: true,
    outputFile: 'out/{test}.txt',
  });
});

test('a name or a folder that is not there is an error that helps', () => {
  const tasks = loadTasks(folderOf({ 'a.yaml': 'name: sign-in\ngoal: Go' }));
  expect(() => tasks.get('signin')).toThrow('Did you mean "sign-in"?');
  expect(() => tasks.get('constructor')).toThrow('It has sign-in.');
  expect(() => loadTasks('no-such')).toThrow(`There is no folder ${path.resolve('no-such')}.`);
  expect(() => loadTasks(folderOf({}))).toThrow('There is no task in');
  expect(() => loadTasks(undefined)).toThrow("needs a folder's path");
});

for (const header of ['', '%YAML 1.1\n---\n']) {
  test(`vars are read as they are written${header && ', even in YAML 1.1'}`, () => {
    const texts = {
      zip: '01234',
      id: '1e3',
      version: '1.10',
      answer: 'no',
      at: '12:30',
      day: '2027-01-31',
      tel: '+4412',
      word: 'True',
      card: '12345678901234567890',
    };
    const vars = { ...texts, count: 3, on: true };
    const lines = Object.entries(vars).map(([name, value]) => `  ${name}: ${value}`);
    expect(taskIn(`${header}${GO}vars:\n${lines.join('\n')}`).options.vars).toEqual(vars);
  });
}

test('quotes keep any text, and a comment may follow them', () => {
  expect(taskIn('name: a\ngoal: "{{who}}: open order #12" # why').goal).toBe('{{who}}: open order #12');
});

test('a file loads the same however it was saved', () => {
  const clean = 'name: a\ngoal: |\n  Öffne den\n  Korb\n';
  const windows = `\ufeff${clean.replaceAll('\n', '\r\n')}`;
  for (const saved of [windows, Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()])
    expect(taskIn(saved).goal).toBe('Öffne den Korb');
  expect(taskIn(Buffer.from(clean, 'latin1')).goal).toBe('Öffne den Korb');
  const mixed = Buffer.concat([Buffer.from(clean), Buffer.from('  für', 'latin1')]);
  expect(faultsIn(mixed)).toEqual(['5: The file is not UTF-8. Save it again as UTF-8.']);
});

for (const [yaml, fault] of [
  ['name: a\ngoal: {{who}} signs in', /^2: .*starts with \{\{ needs quotes/],
  ['name: a\ngoal: {{what}}', /^2: .*starts with \{\{ needs quotes/],
  ['name: a\ngoal: Open order #12', /^2: YAML drops " #"/],
  ['name: a\ngoal: Open order\n  #12', /^2: YAML drops " #"/],
  ['name: a\ngoal: Press # twice', /^2: YAML drops " #"/],
  ['name: a\ngoal: Type: hello', /^2: .*": " in it needs quotes/],
  ['name: a\ngoal: &more is tapped', /^2: .*starts with & needs quotes/],
  ['name: a\ngoal: !important is tapped', /^2: .*starts with ! needs quotes/],
  ['name: a\ngoal: Greet {{first name}}', /^2: \{\{first name\}\} is not a var/],
  ['name: a\ngoal: Add {{product}}\nvars:\n  prodcut: Mug', /^4: .*Did you mean "product"/],
  ['name: a\ngaol: Go', /^2: A task has no "gaol". Did you mean "goal"/],
  ['goal: Go', /^1: The field "name" is missing/],
  ['name: 404\ngoal: Go', /^1: .*Put quotes round it/],
  ['- name: a\n\tgoal: Go', /^2: .*\btabs?\b/i],
  ['Open the cart', /^1: Expected a task/],
  [`${GO}goal: Stop`, /^3: Map keys must be unique/],
  [`${GO}vars:\n\tzip: 1`, /^4: Tabs are not allowed/],
  [`${GO}vars:\n  flat: 12 #4`, /^4: YAML drops " #"/],
  [`${GO}vars:\n  colour: #fff`, /^4: .*needs quotes/],
  [`${GO}vars: { city: Paris, Texas }`, /^3: .*vars.Texas.*needs quotes/],
  [`${GO}vars:\n  first name: Ada`, /^4: "first name" is not a var's name/],
  [`${GO}vars:\n  pin: secret(process.env.PIN)`, /^4: A file cannot hold a secret/],
  [`${GO}budget: 0,25`, /^3: The option budget is '0,25', but must be a number/],
  [`${GO}version: 2\nsteps: []`, /^3: The task has version 2.*Update/],
  [`${GO}<<<<<<< HEAD\n`, /^3: .*merge conflict/],
] as const) {
  test(`${JSON.stringify(yaml)} is refused at its line`, () => {
    expect(faultsIn(yaml)).toEqual([expect.stringMatching(fault)]);
  });
}

test('the commands and loadTasks tell of every fault, and the commands of the sound tasks', () => {
  const cwd = folderOf({
    'tasks/a.yaml': '- name: add\n  goal: Add {{n}} {{product}}\n  vars: { n: 1 }\n- name: twin\n  goal: Go\n',
    'tasks/b.yaml': 'name: b\ngoal: Go {{}}\nmaxStep: 1\nprofil: x\neffort: hi\n---\nname: twin\ngoal: Go\n',
  });
  const run = (...args: string[]) => spawnSync(process.execPath, [MAIN, 'tasks', ...args], { cwd, encoding: 'utf8' });

  const { status, stdout, stderr } = run('check', 'tasks');
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'add\n1 sound task in tasks, and 5 faults\n' });
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('tasks/b.yaml:2: {{}} is not a var.'),
    'tasks/b.yaml:3: A task has no "maxStep". Did you mean "maxSteps"?',
    'tasks/b.yaml:4: A task has no "profil". Did you mean "profile"?',
    expect.stringContaining("tasks/b.yaml:5: The option effort is 'hi'"),
    'tasks/b.yaml:7: The name "twin" is taken by tasks/a.yaml:4. Rename one.',
  ]);
  expect(run('list', 'tasks').stdout).toContain('add\n  Add {{n}} {{product}}\n  needs product\n  tasks/a.yaml:1\n');
  expect(run('check', folderOf({ 'a.yaml': GO })).status).toBe(0);
  expect(() => loadTasks(cwd)).toThrow(ConfigError);
  expect(() => loadTasks(cwd)).toThrow(/have 5 faults:(\n.*b\.yaml:\d: .*){5}$/);
});

test('a check finds a path in files that leads nowhere from the config', () => {
  const cwd = folderOf({
    'app/playwright.config.ts': '',
    'app/photo.png': '',
    'app/tasks/beside.png': '',
    'app/tasks/a.yaml': `${GO}files: photo.png\n---\nname: b\ngoal: Go\nfiles: [photo.png, beside.png]\n`,
    'app/tasks/c.yaml': 'name: c\nsteps:\n  - task: a\n  - { goal: Go, files: none.png }\n',
    'app/tasks/d.yaml': 'name: d\ngoal: Go\ncriteria: { done: true }\nfiles: lost.png\n',
  });
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'tasks', 'check', 'app/tasks'], {
    cwd,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'a\n1 sound task in app/tasks, and 3 faults\n' });
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('app/tasks/a.yaml:5: The option files names beside.png, which does not exist.'),
    expect.stringContaining('app/tasks/d.yaml:4: The option files names lost.png'),
    expect.stringContaining('app/tasks/c.yaml:4: The option files names none.png'),
  ]);
});

test('the published JSON Schema is current, has every option of a goal, and tells good files from bad', () => {
  const published = createRequire(import.meta.url)('playwright-mobile-agent/task.schema.json');
  expect(published, 'Run node schema/generate.js').toEqual(taskJsonSchema());
  const keys = Object.keys(published.definitions.task.properties);
  expect(keys).toEqual(['version', 'goal', ...Object.keys(goalOptionsSchema.shape)]);

  const validate = new Ajv({ strict: false }).compile(published);
  const example = readFileSync(new URL('../../e2e/tasks/cart.yaml', import.meta.url), 'utf8');
  const files = [example, GO, 'name: a', `${GO}maxStep: 1`, `${GO}output: { type: array, items: { typ: string } }`];
  expect(files.map((yaml) => validate(parse(yaml)))).toEqual([true, true, false, false, false]);
});

test('a file has guardrails that are sentences, and is told where code goes', () => {
  expect(
    taskIn(`${GO}guardrails: [It is short, It is polite]\nretries: 0\noutputVariable: reply`).options,
  ).toMatchObject({
    guardrails: ['It is short', 'It is polite'],
    retries: 0,
    outputVariable: 'reply',
  });
  expect(() => taskIn(`${GO}onComplete: log`)).toThrow('task.with({ onComplete })');
  expect(() => taskIn(`${GO}guardrails: { check: total }`)).toThrow('task.with({ guardrails })');
});
