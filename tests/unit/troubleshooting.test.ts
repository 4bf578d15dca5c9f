import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { filesUnder } from '../../src/core/walk.js';

const page = readFileSync(new URL('../../docs/troubleshooting.md', import.meta.url), 'utf8');
const source = filesUnder(fileURLToPath(new URL('../../src', import.meta.url)), /\.tsx?$/)
  .map((file) => readFileSync(file, 'utf8'))
  .join('\n');
const all = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, found = '']) => found);

test('every error code has a row and a section', () => {
  const codes = all(source, /\bcode(?::| =) '(AGENT_\w+)'/g).sort();
  expect(codes).toContain('AGENT_CONFIG');
  expect(all(page, /^\| `\w+Error` +\| \[`(\w+)`\]/gm).sort()).toEqual(codes);
  expect(all(page, /^## (AGENT_\w+)$/gm).sort()).toEqual(codes);
});

test('the words that it quotes are those of a message', () => {
  const rows = all(page.slice(page.indexOf('\n## AGENT_')), /^\| (?!The message says|-)(.+?) +\|/gm);
  expect(rows).not.toEqual([]);
  expect(rows.flatMap((row) => row.split(/ ?… ?/)).filter((words) => !source.includes(words))).toEqual([]);
});
