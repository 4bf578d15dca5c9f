import { inspect } from 'node:util';
import { expect, test } from '@playwright/test';
import { secret, Secrets } from '../../src/core/secret.js';

function masking(vars) {
  const secrets = new Secrets();
  secrets.add(Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, secret(value)])));
  return (text) => secrets.mask(text);
}

test('a secret shows as nothing when it is printed, logged or turned into JSON', () => {
  const value = secret('hunter2');
  expect([String(value), inspect({ value }), JSON.stringify({ value })].join()).not.toContain('hunter2');
});

test('a secret that the app shows in groups or in capitals is masked', () => {
  const mask = masking({ card: '4242424242424242', code: 'ab12cd' });
  expect(mask('Card 4242 4242 4242 4242, code AB12-CD')).toBe('Card {{card}}, code {{code}}');
});

test("a secret that is part of another, or of a var's name, is masked once", () => {
  const mask = masking({ password: 'pass', longer: 'pass phrase' });
  expect(mask(mask('pass phrase, pass'))).toBe('{{longer}}, {{password}}');
});
