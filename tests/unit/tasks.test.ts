import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { ConfigError, secret, task } from 'playwright-mobile-agent';
import { z } from 'zod';
import { callOf } from '../../dist/tasks/task.js';
import { folderOf } from './task-folders.js';

test('a task is changed neither by its copies nor by what it was made from', () => {
  const vars = { product: 'Mug', day: new Date(2027, 0, 31) };
  const first = task('Order the {{product}} for {{day}}', { vars, maxSteps: 5 });
  const second = first.with({ vars: { product: 'Plate' }, name: 'order' });
  vars.product = 'Spoon';
  vars.day.setFullYear(2030);

  const day = new Date(2027, 0, 31);
  expect(first.options).toEqual({ vars: { product: 'Mug', day }, maxSteps: 5 });
  expect(second.options).toEqual({ vars: { product: 'Plate', day }, maxSteps: 5, name: 'order' });
  for (const part of [first, first.options, first.options.vars]) expect(Object.isFrozen(part)).toBe(true);
});

test("a caller's options replace the task's, unless they are undefined", () => {
  const [output, pin] = [z.number(), secret('task-pin')];
  const own = task('Pay {{sum}} with {{pin}}', { output: 'words', profile: 'slow', budget: 1, vars: { sum: 1 } });
  expect(callOf(own, { output, profile: 'fast', budget: undefined, vars: { pin } })).toEqual({
    sentence: 'Pay {{sum}} with {{pin}}',
    options: { output, profile: 'fast', budget: 1, vars: { sum: 1, pin } },
  });
});

test('a task needs the vars that it has no value for', () => {
  const goal = 'In <locked-app-package>, book {{who}} for {{day}} at {{day.time}} in {{ room }}';
  expect(task(goal, { vars: { day: new Date(), who: 'Ada' } }).needs).toEqual(['room']);
});

for (const [make, says] of [
  [() => task(' '), 'The goal is empty'],
  [() => task('Greet {{first name}}'), '{{first name}} is not a var'],
  [() => task('Greet {{name} now'), '{{name} is not a var'],
  [() => task('Greet {name}} now'), '{name}} is not a var'],
  [() => task('Go', { maxStep: 1 }), 'has no "maxStep". Did you mean "maxSteps"?'],
  [() => task('Go', { budget: -1 }), 'The option budget is -1'],
  [() => task('Go', { output: z.map(z.string(), z.string()) }), 'cannot be read from a screen'],
  [() => task('Go', { vars: { list: [] } }), 'The var {{list}} is of type object'],
  [() => task('Go', { instructions: 'x'.repeat(10_001) }), 'The option instructions has'],
  [() => task('Go').with({ effort: 'hihg' }), "The option effort is 'hihg'"],
  [() => task('Go').with({ vars: 'x' }), 'The option vars is not valid'],
  [() => callOf(task('Add {{size}}', { vars: { size: 'S' } }), { vars: { Size: 'L' } }), 'Did you mean "size"?'],
  [() => task('Add {{item}}', { vars: { item: 'Cup' } }).with({ vars: { items: 'Mug' } }), 'has no {{items}}'],
  [() => task('Go').with('fast'), "argument is 'fast', but must be an object"],
] as const) {
  test(`making a task fails with: ${says}`, () => {
    expect(make).toThrow(ConfigError);
    expect(make).toThrow(says);
  });
}

test('the package loads YAML only once tasks are loaded', () => {
  const script = `
    import { createRequire } from 'node:module';
    const { loadTasks } = await import('playwright-mobile-agent');
    const { cache, resolve } = createRequire(import.meta.url);
    const before = resolve('yaml') in cache;
    loadTasks(process.argv[1]);
    console.log(JSON.stringify([before, resolve('yaml') in cache]));`;
  const args = ['--input-type=module', '-e', script, folderOf({ 'a.yaml': 'name: a\ngoal: Go' })];
  expect(JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))).toEqual([false, true]);
});
