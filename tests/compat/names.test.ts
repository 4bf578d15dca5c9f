// Each snapshot lists names that users rely on. Add to one with `-u`, but never take a line out.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import * as entry from 'playwright-mobile-agent';
import { goalOptionsSchema } from '../../dist/agent/goal-options.js';
import { optionFixtures } from '../../dist/fixtures/options.js';
import { TAGS } from '../../dist/fixtures/tags.js';
import { ROUTES } from '../../dist/live/http/routes.js';
import { ROOT } from '../runner/project.js';
import { publicExports } from './exports.js';

function expectPinned(snapshot: string, names: string[]): void {
  expect(`${names.toSorted().join('\n')}\n`).toMatchSnapshot(`${snapshot}.txt`);
}

/** A command, its flags and all that is below it, as its help lists them. */
async function usageOf(...command: string[]): Promise<string[]> {
  const args = [path.join(ROOT, 'dist/cli/main.js'), ...command, '--help'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { ...process.env, FORCE_COLOR: '0' } });
  const section = (title: string) => new RegExp(`^${title}:\n((?: .*\n)+)`, 'm').exec(stdout)?.[1] ?? '';
  const flags = section('Options').match(/(?<=^ {2}|^ {2}-\w, )--?[\w-]+/gm) ?? [];
  const own = ['', ...flags.filter((flag) => !/^(-h|--help)$/.test(flag))].map((flag) =>
    [...command, flag].join(' ').trim(),
  );
  const names = section('Commands').match(/(?<=^ {2})(?!help\b)[\w-]+/gm) ?? [];
  const below = await Promise.all(names.map((name) => usageOf(...command, name)));
  return [...own.filter(Boolean), ...below.flat()];
}

test('the entry points, their exports and the members of those keep their names', () => {
  const { exports } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const names = publicExports().flatMap(({ name, members }) => [name, ...members.map((member) => `${name}.${member}`)]);
  expectPinned('types', [...Object.keys(exports), ...names]);
  expectPinned('values', Object.keys(entry));
});

test('every export, and every member of an interface, has a doc comment', () => {
  expect(publicExports().flatMap(({ name, isDocumented }) => (isDocumented ? [] : name))).toEqual([]);
  expect(publicExports().flatMap(({ name, bare }) => bare.map((member) => `${name}.${member}`))).toEqual([]);
});

test('the options and tags keep their names, and the options their defaults', () => {
  expectPinned('options', [
    ...Object.entries(optionFixtures).map(([name, [value]]) => `use ${name} = ${JSON.stringify(value)}`),
    ...Object.keys(goalOptionsSchema.shape).map((name) => `goal ${name}`),
    ...Object.keys(TAGS).map((name) => `tag @${name}`),
  ]);
});

test('the errors keep their codes', () => {
  const errors = Object.entries(entry).filter(([, value]) => value.prototype instanceof entry.AgentError);
  const codes = errors.map(([, Kind]) => new Kind('')).map(({ name, code }) => `${name} ${code}`);
  expectPinned('errors', codes);
});

test('the commands keep their names and flags, and the reference has them all', async () => {
  const usage = await usageOf();
  expectPinned('commands', usage);

  const reference = readFileSync(path.join(ROOT, 'docs/reference.md'), 'utf8');
  const section = /^## Commands$(.*?)^## /ms.exec(reference)?.[1] ?? '';
  const listed = new Set(section.match(/`[^`]+`/g)?.flatMap((code) => code.match(/[\w-]+/g) ?? []));
  const long = usage.filter((line) => !/(^| )-\w$/.test(line));
  expect(long.filter((line) => !line.split(' ').every((word) => listed.has(word)))).toEqual([]);
});

test('the REST API keeps its routes', () => {
  expectPinned(
    'routes',
    ROUTES.map((route) => `${route.method} ${route.path} ${route.id}`),
  );
});
