import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { ConfigError, secret } from 'playwright-mobile-agent';
import { Readouts } from '../../dist/agent/readouts.js';
import { holds } from '../../dist/tasks/workflow/expression/evaluate.js';
import { parseExpression } from '../../dist/tasks/workflow/expression/parse.js';
import { Scope } from '../../dist/tasks/workflow/scope.js';

const SEEDED = { seed: 8, numRuns: 500 };
const scopeOf = (vars: object) =>
  new Scope(
    () => Object.entries(vars),
    () => ({}),
  );
const answer = (source: string, vars = {}) => holds(parseExpression(source), scopeOf(vars).get);

const PIECES = [
  `'`,
  '"',
  '\\',
  ' || ',
  'true',
  '{{a}}',
  '{{b}}',
  '$0',
  '$&',
  '(',
  ')',
  '.',
  'constructor',
  '1',
  ' == ',
  '[',
  ']',
  '!',
];
const codeLike = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ maxLength: 2 }))).map((all) => all.join(''));

const VARS = {
  n: 85,
  text: '85',
  zip: '01234',
  yes: 'TRUE',
  none: null,
  cart: { items: ['Mug'], total: 0.3 },
  odd: '1.234',
};

for (const [source, expected] of [
  ['{{n}} > 80 && !({{n}} >= 86)', true],
  ["{{text}} > 9 && {{text}} > '9' && {{text}} == {{n}}", true],
  ["{{zip}} == '1234'", false],
  [`"{{zip}}" == '01234'`, true],
  ['{{yes}} && {{yes}} == true', true],
  ['{{none}} != null && {{none}} > 1', false],
  ['0.1 + 0.2 == {{cart.total}} && 10.1 - 10 == 0.1', true],
  ["{{cart.items.length}} == 1 && contains({{cart.items}}, 'Mug') && startsWith({{cart.items.0}}, 'M')", true],
  ['{{zip}} == 1234', /needs a number, but got the text '01234'/],
  ['{{odd}} > 2', /needs a number/],
  ['{{none}} < 1', /needs a number, but got null/],
  ['{{n}}', /needs true or false/],
  ['1 < {{n}} < 3', /needs a number, but got true/],
  ['{{cart}} != {{cart}}', /cannot compare an object/],
  ['{{n}} / 0 > 1', /divides by zero/],
  ["contains({{zip}}, '')", /empty text/],
  ['{{n}} = 1', /Compare with ==/],
  ['{{n}} + 1', /neither true nor false/],
  ['n > 1', /Write a var as \{\{n\}\}/],
  ['{{n}} > $0', /without its \$/],
  ['{{zip}} == 01234', /Put quotes round 01234/],
  ["'a {{zip}}' == 'b'", /is not a var/],
  ['{{n}} > 1 and true', /It can have/],
  ['{{cart}}.total > 1', /It can have/],
  ["constructor('a', 'b')", /It can have/],
  ['{{cart.constructor}} != null', /has no value/],
  ['{{cart.__proto__}} != null', /has no value/],
  ['{{toString}} != null', /has no value/],
] as const) {
  test(`${source} ${typeof expected === 'boolean' ? `is ${expected}` : 'is refused'}`, () => {
    if (typeof expected === 'boolean') expect(answer(source, VARS)).toBe(expected);
    else expect(() => answer(source, VARS)).toThrow(expected);
  });
}

test('no value becomes a part of an expression, or of the text that it is put in', () => {
  const property = fc.property(codeLike, codeLike, (a, b) => {
    expect(answer("'{{a}}' == {{b}}", { a, b })).toBe(a === b);
    expect(answer('{{a}} == {{a}} && false', { a })).toBe(false);
    expect(scopeOf({ a, b }).fill('<{{a}}|{{b}}>', new Readouts())).toBe(`<${a}|${b}>`);
  });
  fc.assert(property, SEEDED);
});

function outcomeOf(source: string, vars: object): boolean | string {
  try {
    return answer(source, vars);
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigError);
    return String(error);
  }
}

test('any source gives true, false or a clear error, and never tells of a secret', () => {
  const vars = { a: secret('expression-pin-9137'), b: { inner: 1 } };
  const property = fc.property(codeLike, (source) => {
    const outcome = outcomeOf(source, vars);
    expect(String(outcome)).not.toContain('9137');
    if (typeof outcome === 'boolean') expect(parseExpression(source).names).not.toContain('a');
  });
  fc.assert(property, SEEDED);
  expect(outcomeOf('{{a.length}} > 1', vars)).toContain('has no value');
  expect(outcomeOf('{{a}} > 1', vars)).toContain('{{a}} is a secret');
});

test('a number and a text compare as two numbers, or not at all', () => {
  const numberLike = fc.oneof(fc.stringMatching(/^[-+ $]?[0-9]{0,4}[.,e]?[0-9]{0,3}$/), fc.string());
  const property = fc.property(numberLike, fc.integer({ min: -50, max: 50 }), (text, number) => {
    const outcome = outcomeOf('{{text}} > {{number}}', { text, number });
    if (typeof outcome === 'boolean')
      expect([text, outcome]).toEqual([expect.stringMatching(/^-?\d+(\.\d+)?$/), +text > number]);
  });
  fc.assert(property, SEEDED);
});
