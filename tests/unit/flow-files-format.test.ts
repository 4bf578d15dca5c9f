import { createRequire } from 'node:module';
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { parse } from 'yaml';
import { flowJsonSchema } from '../../src/flows/store/json-schema.js';
import { fileNameOf } from '../../src/flows/store/names.js';
import { parseFlow, stringifyFlow } from '../../src/flows/store/yaml.js';
import { anyFlow, text } from './flow-arbitraries.js';
import { KEY, SAMPLE } from './flow-samples.js';

const SEEDED = { seed: 3, numRuns: 100 };
const published = createRequire(import.meta.url)('playwright-mobile-agent/flow.schema.json');
const validate = new Ajv({ strict: false }).compile(published);
const isValid = (yaml: string) => validate(parse(yaml, { logLevel: 'error' }));

test('any flow survives being written and read, and is then written the same again', () => {
  fc.assert(
    fc.property(anyFlow, (flow) => {
      const written = Buffer.from(stringifyFlow(flow)).toString();
      const read = parseFlow(written, 'a.yaml');
      expect(read).toEqual(flow);
      expect(stringifyFlow(read, written)).toBe(stringifyFlow(read));
      expect(stringifyFlow(read)).toBe(written);
      expect(parseFlow(written.replaceAll('\n', '\r\n'), 'a.yaml')).toEqual(flow);
    }),
    SEEDED,
  );
});

test('any text survives in every place that holds text', () => {
  const survives = (words: string) => {
    const check = { role: 'text' as const, name: words, in: [words, words] };
    const steps = [{ action: { do: 'type' as const, on: check, text: words }, effect: [], why: words }];
    const read = { digest: { screen: words }, answer: { [words]: [words] } };
    const flow = { key: { kind: 'run' as const, goal: words }, routes: [{ from: [], steps, proof: [check], read }] };
    const written = Buffer.from(stringifyFlow(flow)).toString();
    expect(parseFlow(written, 'a.yaml')).toEqual(flow);
  };
  const examples: [string][] = [[':\n\na'], ['-\na'], ['?\na'], [' \n'], ['\n \n']];
  fc.assert(fc.property(text, survives), { ...SEEDED, numRuns: 500, examples });
});

test('any goal has a file name that every file system takes as it is', () => {
  fc.assert(
    fc.property(fc.oneof(text, fc.string({ unit: 'grapheme', minLength: 100 })), (goal) => {
      const name = fileNameOf({ kind: 'run', goal });
      expect(name).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}-]*-[0-9a-f]{8}\.yaml$/u);
      expect(Buffer.byteLength(`${name}.4294967295`)).toBeLessThanOrEqual(255);
      expect(fileNameOf({ kind: 'run', goal: goal.normalize('NFD') })).toBe(name.normalize('NFC'));
    }),
    SEEDED,
  );
});

test('a file name keeps the words of its goal, in any script', () => {
  const slugs = ['Add the {{product}}!', '../../CON', 'Café öffnen', 'カゴ', 'Открой корзину', '🛒'].map((goal) =>
    fileNameOf({ kind: 'run', goal }).replace(/-\w{8}\.yaml$/, ''),
  );
  expect(slugs).toEqual(['add-the-product', 'con', 'cafe-offnen', 'カコ', 'открои-корзину', 'goal']);
});

test('keys that differ in any part, or only in case, have different files', () => {
  const changes = [
    {},
    { goal: KEY.goal.toUpperCase() },
    { kind: 'see' },
    { output: 'a' },
    { locale: 'a' },
    { variant: 'a' },
    { app: 'a' },
  ] as const;
  expect(new Set(changes.map((change) => fileNameOf({ ...KEY, ...change }))).size).toBe(changes.length);
});

test('the published schema is current', () => {
  expect(published, 'Run npm run build && node schema/generate.js && npm run format').toEqual(flowJsonSchema());
});

test('the published schema accepts any flow that is written', () => {
  fc.assert(
    fc.property(anyFlow, (flow) => isValid(stringifyFlow(flow))),
    SEEDED,
  );
});

for (const [what, right, wrong] of [
  ['an unknown field', 'proof:', 'prof:'],
  ['an unknown action', 'tap:', 'click:'],
  ['a check with no role', '{ heading: Products }', '{ id: products }'],
  ['a target with two roles', 'button: Add', 'button: Add, link: Add'],
  ['a wrong field in a binding', '    proof:', '    read: { fields: { a: { text: a, az: number } } }\n    proof:'],
  ['a newer version', 'version: 1', 'version: 2'],
]) {
  test(`the published schema refuses ${what}`, () => {
    expect([isValid(SAMPLE), isValid(SAMPLE.replace(right, wrong))]).toEqual([true, false]);
  });
}
