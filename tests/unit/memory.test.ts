import { expect, test } from '@playwright/test';
import { parseGoal } from '../../src/agent/goal.js';
import { Memory } from '../../src/agent/memory.js';
import { withoutPastedSecrets } from '../../src/agent/pasted.js';
import { Secrets } from '../../src/core/secrets.js';
import { spoken } from '../../src/core/vars.js';

const ORDER = { id: 'A-17', total: 12.5, coupon: null, lines: [{ name: 'Mug' }], placed: new Date('2027-03-14') };

function goalOf(sentence, { value = ORDER, shown, own, vars = {}, region, memory = new Memory(), rules } = {}) {
  if (value !== null) memory.keep('order', value, shown);
  const secrets = new Secrets({ rules });
  const common = { vars, lockApp: false, region, memory, mask: { secrets } };
  return withoutPastedSecrets(parseGoal({ kind: 'run', sentence, options: { vars: own } }, common), secrets);
}
const said = (sentence, given?) => spoken(goalOf(sentence, given).wording);

test('a kept object or list is used by the paths of its values', () => {
  expect(said('{{order.id}} {{order.total}} {{order.lines.0.name}} {{order.lines.length}}')).toBe('A-17 12.5 Mug 1');
  expect(said('{{order.1}}', { value: new Set(['a', 'b']) })).toBe('b');
});

test('a day that was read is the same day in every zone', () => {
  const region = { timezoneId: 'America/Los_Angeles' };
  expect(said('{{order.placed}}', { region })).toBe('2027-03-14');
});

test("a call's vars win over a kept output, and that over the option vars", () => {
  expect(said('{{order}}', { value: 'kept', vars: { order: 'option' } })).toBe('kept');
  expect(said('{{order}}', { value: 'kept', own: { order: 'call' } })).toBe('call');
  expect(said('{{order.id}} {{order.total}}', { own: { 'order.id': 'call' } })).toBe('call 12.5');
});

for (const [sentence, message] of [
  ['{{order}}', '{{order}} is a list or an object. Name one value in it, such as {{order.id}}, {{order.total}}'],
  ['{{order.totl}}', 'Did you mean "order.total"?'],
  ['{{order.coupon}}', '{{order.coupon}} has no value in the output that was kept as "order".'],
  ['{{order.constructor}}', 'has no value'],
]) {
  test(`${sentence} is refused`, () => expect(() => said(sentence)).toThrow(message));
}

test('a name whose goal has not passed does not fall back on the option vars', () => {
  const memory = new Memory();
  memory.keep('order', 'old');
  memory.forget('order');
  expect(() => said('{{order}}', { value: null, memory, vars: { order: 'option' } })).toThrow('has not passed');
  expect(memory.values).toEqual({});
});

test('what a schema has made of a private value stays private, and is still what is typed', () => {
  const value = { holder: 'ADA', balance: 1250.5, kind: 'Savings' };
  const shown = { holder: '[#123456789]', balance: '[#987654321]', kind: 'Savings' };
  const goal = goalOf('{{order.holder}} {{order.balance}} {{order.kind}}', { value, shown, rules: { ids: ['x'] } });
  expect(spoken(goal.wording)).toMatch(/^\[#\d{9}\] \[#\d{9}\] Savings$/);
  expect(goal.vars).toMatchObject({ 'order.holder': 'ADA', 'order.balance': '1250.5' });
});
