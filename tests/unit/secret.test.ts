import { inspect } from 'node:util';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { secret } from '../../src/core/secret.js';
import { Secrets } from '../../src/core/secrets.js';
import { formsOf } from '../runner/leaks.js';

function secretsOf(vars, options = { startsClear: true }) {
  const secrets = new Secrets(options);
  secrets.add(Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, secret(value)])));
  return secrets;
}

function masking(vars) {
  const secrets = secretsOf(vars);
  return (text) => secrets.mask(text);
}

test('a secret shows as nothing when it is printed, logged or turned into JSON', () => {
  const value = secret('hunter2');
  expect([String(value), inspect({ value }), JSON.stringify({ value })].join()).not.toContain('hunter2');
});

test('a secret that the app shows in groups or in capitals is masked', () => {
  const mask = masking({ card: '4242424242424242', code: 'ab12cd', word: 'Straße' });
  expect(mask('Card 4242 4242 4242 4242, code AB12-CD, STRASSE')).toBe('Card {{card}}, code {{code}}, {{word}}');
});

test("a secret that is part of another, or of a var's name, is masked once", () => {
  const mask = masking({ password: 'pass', longer: 'pass phrase' });
  expect(mask(mask('pass phrase, pass'))).toBe('{{longer}}, {{password}}');
});

test('two secrets that differ only in case keep their own names', () => {
  expect(masking({ right: 'Otter-913', wrong: 'otter-913' })('otter-913 Otter-913')).toBe('{{wrong}} {{right}}');
});

for (const value of [`Qu"o'te <7> & \\n%41`, 'пароль ключ 🔑', '密码就是这个吧', '!!sign me in??']) {
  test(`${value} is masked in every escaping`, () => {
    const mask = masking({ key: value });
    for (const [name, form] of Object.entries(formsOf(value))) {
      // Nothing but a list's quotes may be left.
      expect(mask(`before ${form} after`), name).toMatch(/^before \P{L}*\{\{key\}\}\P{L}* after$/u);
    }
  });
}

test('any secret is masked in JSON within a URL within JSON', () => {
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  const values = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 }).map((text) => `k${text}9zq7w`);
  const property = fc.property(values, (value) => {
    expect(masking({ key: value })(`= ${inJson(encodeURIComponent(inJson(value)))} =`)).toBe('= {{key}} =');
  });
  fc.assert(property, { numRuns: 100, seed: 5 });
});

test('a secret that is cut short is masked, and does not pass for the whole', () => {
  const mask = masking({ token: 'plum-Tiger-4711-harbour' });
  expect(mask('Key plum-Ti…')).toBe('Key {{token}}(part)…');
  expect(mask('Key plum-... or ...1-harbour')).toBe('Key {{token}}(part)-... or ...{{token}}(part)');
  expect(mask('got plum-Tiger-471')).toBe('got {{token}}(part)');
});

test('text that only resembles a secret is left alone', () => {
  const mask = masking({ bad: 'wrong-password', pin: '918273', weak: 'password123', card: '5555444433331111' });
  const text = 'Wrong password. Another: $9,182.73. Password… Card …1111';
  expect(mask(text)).toBe(text);
});

test("another test's secret is masked, but an ordinary word only where the app may have kept it", () => {
  secretsOf({ token: 'earlier-7731' }).noteTyped(secret('walrus'));
  expect(secretsOf({}).mask('earlier-7731, walrus')).toBe('[secret], walrus');
  expect(secretsOf({}, { startsClear: false }).mask('earlier-7731, walrus')).toBe('[secret], [secret]');
});

test("anyone's error is masked in its message, stack, fields and causes", () => {
  const cause = new AggregateError([new DOMException('no heron-5521')], 'heron-5521');
  const error = Object.assign(new TypeError('Bad heron-5521', { cause }), { input: 'heron-5521' });
  cause.cause = error;
  const printed = inspect(secretsOf({ key: 'heron-5521' }).maskError(error), { depth: 9 });
  expect(printed).toContain('TypeError: Bad {{key}}');
  expect(printed).not.toContain('heron');
});
