import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { TraceFolder } from '../../dist/reporter/trace/folder.js';
import { removeOldTraces } from '../../dist/reporter/trace/retention.js';

const test = base.extend<{ root: string }>({ root: ({}, use, testInfo) => use(testInfo.outputPath('traces')) });
const inDays = (days: number) => Date.now() + days * 86_400_000;

async function writeTrace(root: string): Promise<string> {
  const folder = await TraceFolder.create(root, { name: 'a-test', title: 'A test' });
  folder.write('record.json', '{}');
  folder.write('0001-tap-买.txt', 'tap');
  await folder.settle();
  return folder.path;
}

for (const days of [7, 30, 90] as const) {
  test(`a retention of ${days} removes a trace after ${days} days, and no sooner`, async ({ root }) => {
    const folder = await writeTrace(root);
    await removeOldTraces(root, days, inDays(days - 0.01));
    expect(readdirSync(folder)).toHaveLength(3);
    await removeOldTraces(root, days, inDays(days + 0.01));
    expect(readdirSync(root)).toEqual([]);
  });
}

test("'off' removes nothing, and the age is the manifest's, not the files'", async ({ root }) => {
  const folder = await writeTrace(root);
  for (const name of ['.', ...readdirSync(folder)]) utimesSync(path.join(folder, name), 0, 0);
  await removeOldTraces(root, 'off', inDays(1000));
  await removeOldTraces(root, 7);
  expect(readdirSync(folder)).toHaveLength(3);
});

test("a user's files stay, in a trace and beside it, and a killed writer's draft goes", async ({ root }) => {
  const folder = await writeTrace(root);
  mkdirSync(path.join(root, 'mine'));
  const theirs = [path.join(folder, 'notes.txt'), path.join(root, 'record.json'), path.join(root, 'mine/record.json')];
  for (const file of [...theirs, path.join(folder, 'record.json.draft')]) writeFileSync(file, '');
  writeFileSync(path.join(root, 'mine/manifest.jsonl'), '{"written":"2001-01-01T00:00:00Z"}\n{"file":"record.json"}');
  appendFileSync(path.join(folder, 'manifest.jsonl'), '{"file":"0002-cut sh');

  await removeOldTraces(root, 7, inDays(8));
  expect(theirs.filter((file) => !existsSync(file))).toEqual([]);
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});

test('a manifest that names other places, and links, lead to nothing outside the trace', async ({ root }) => {
  const folder = await writeTrace(root);
  const elsewhere = await writeTrace(path.join(root, '../elsewhere'));
  const outside = path.join(root, 'x');
  writeFileSync(outside, '');
  symlinkSync(elsewhere, path.join(root, 'linked'), 'junction');
  symlinkSync(elsewhere, path.join(folder, 'within'), 'junction');
  for (const file of ['../x', '..\\x', outside, '..', 'within', 'within/record.json'])
    appendFileSync(path.join(folder, 'manifest.jsonl'), `${JSON.stringify({ file })}\n`);

  await removeOldTraces(root, 7, inDays(8));
  expect(existsSync(outside)).toBe(true);
  expect(readdirSync(elsewhere)).toHaveLength(3);
  expect(readdirSync(folder)).toEqual(['within']);
});

test('traces of one name that start at once each get a folder, and several cleaners clear them', async ({ root }) => {
  const folders = await Promise.all(Array.from({ length: 8 }, () => writeTrace(root)));
  expect(new Set(folders).size).toBe(8);
  await Promise.all([1, 2, 3].map(() => removeOldTraces(root, 7, inDays(8))));
  expect(readdirSync(root)).toEqual([]);
});

test('a write that fails is told once, and later ones go on', async ({ root }) => {
  const folder = await TraceFolder.create(root, { name: 'a-test', title: 'A test' });
  renameSync(folder.path, `${folder.path}-away`);
  folder.write('a.txt', 'lost');
  await folder.settle();
  renameSync(`${folder.path}-away`, folder.path);
  folder.write('b.txt', 'kept');
  await folder.settle();
  expect([folder.takeFault(), folder.takeFault()]).toMatchObject([{ code: 'ENOENT' }, undefined]);
  expect(readdirSync(folder.path)).toEqual(['b.txt', 'manifest.jsonl']);
});
