import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { ask } from '../../dist/agent/ask.js';
import { parseGoal } from '../../dist/agent/goal.js';
import { Operator } from '../../dist/drive/operator.js';
import { ScreenMask } from '../../dist/screen/mask.js';

const LONG_GOAL = fileURLToPath(new URL('../../bench/faults/long-goal.js', import.meta.url));
const bounds = { x: 0, y: 0, width: 10, height: 10 };

const parse = (options) =>
  parseGoal({ kind: 'run', sentence: 'Write {{note}}', options }, { vars: {}, lockApp: false });
const texts = (count, length) =>
  Array.from({ length: count }, () => ({ role: 'text', name: 'x'.repeat(length), bounds }));

function lookAt(children) {
  const device = { look: async () => ({ size: bounds, nodes: [{ role: 'area', name: '', bounds, children }] }) };
  return new Operator(new ScreenMask()).begin(device, new AbortController().signal);
}

test('a var or instructions beyond 10,000 characters are refused, and not quoted', () => {
  const [longest, longer] = ['a'.repeat(10_000), 'a'.repeat(10_001)];
  expect(parse({ vars: { note: longest, unused: longer } }).vars).toEqual({ note: longest });
  expect(() => parse({ vars: { note: longer } })).toThrow(
    /^The var {{note}} has 10,001 characters, and may have 10000\. \w+ it\.$/,
  );
  expect(() => parse({ vars: { note: '' }, instructions: longer })).toThrow('instructions has 10,001 characters');
});

test('a screen beyond a limit is refused with its size and the limit', async () => {
  await expect(lookAt(texts(5000, 1))).rejects.toThrow('5,001 elements in view, and the limit is 5,000');
  await expect(lookAt(texts(1, 200_001))).rejects.toThrow('a text of 200,001 characters, and the limit is 200,000');
  await expect(lookAt(texts(6, 200_000))).rejects.toMatchObject({
    name: 'LimitError',
    message: expect.stringContaining('1,200,000 characters of text'),
  });
});

test('a screen at the limits is read', async () => {
  expect((await lookAt(texts(4999, 1))).elements.length).toBe(5000);
  expect((await lookAt(texts(5, 200_000))).elements.length).toBe(6);
});

test('a page that is too large for a request is refused before a model is asked', async () => {
  const job = { clock: { hold: () => Promise.reject(new Error('It went on to the model.')) } };
  const question = (length) => ({ text: 'x'.repeat(length - '\n(nothing)'.length), screen: { elements: [] } });
  await expect(ask(job, {}, question(400_001))).rejects.toThrow('the request has 400,001 characters');
  await expect(ask(job, {}, question(400_000))).rejects.toThrow('It went on');
});

test('a goal of 400 steps is recorded whole, with requests of one size and without holding its screens', () => {
  test.slow();
  const output = execFileSync(process.execPath, ['--expose-gc', LONG_GOAL], { encoding: 'utf8' });
  const { steps, recorded, warm, request, memory } = JSON.parse(output);
  expect([steps, recorded]).toEqual([400, 400]);
  expect(request.late / request.early).toBeLessThan(1.05);
  expect(request.verdict / request.early).toBeLessThan(1.5);
  // A step's screens take over 60 kB as they are.
  expect((memory.late - memory.early) / (steps - warm)).toBeLessThan(15_000);
});
