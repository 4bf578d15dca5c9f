import { expect, test } from '@playwright/test';
import { parseGoal } from '../../dist/agent/goal.js';
import { parseScript } from '../../dist/agent/script.js';
import { stepTitle } from '../../dist/agent/titles.js';

test("a step's title has signs for the wildcards of its target, and the braces that the app itself shows", () => {
  const wording = { sentence: '', vars: { product: 'Blue Mug' } };
  const on = { role: 'button' as const, name: 'Pay {{#}} by {{@}}', in: ['{{product}} {{*}}', '{{{{#}}'] };
  expect(stepTitle({ do: 'tap', on }, wording)).toBe('Tap button "Pay # by …" in "Blue Mug …" in "{{#}}"');
});

test('the target of a scripted step may have the wildcard for a date', () => {
  const request = parseScript({ do: 'find', target: { text: 'Due {{@}}' }, options: {} });
  expect(parseGoal(request, { vars: {}, lockApp: false }).wording.sentence).toBe('Find text "Due …"');
});
