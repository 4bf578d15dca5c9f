import { expect, test } from '@playwright/test';
import { holds, needsWholePage } from '../../src/screen/check.js';
import { button, field, screenOf, text, wording } from './screens.js';

const holdsOn = (check, ...nodes) =>
  holds(check, { screen: screenOf(...nodes), wording: wording('Remove {{item}}', { item: 'Mug' }) });

test('words are not absent while a picker or a button shows them as its value', () => {
  expect(holdsOn({ absent: 'Express' }, { role: 'picker', name: 'Delivery', value: 'Express' })).toBe(false);
  expect(holdsOn({ absent: '{{item}}' }, button('Favourite', { value: 'Blue Mug' }))).toBe(false);
  expect(holdsOn({ absent: '{{item}}' }, field('Search', { value: 'Mug' }), text('No results'))).toBe(true);
});

test('words with a wildcard are absent only if nothing fits them', () => {
  expect(holdsOn({ absent: 'Error {{#}}' }, text('Error 500, try again'))).toBe(false);
  expect(holdsOn({ absent: 'Error {{#}}' }, text('Saved'))).toBe(true);
});

test('the absence of a misspelt var, or of no words, proves nothing', () => {
  expect(holdsOn({ absent: '{{itme}}' }, text('Mug'))).toBe(false);
  expect(holdsOn({ absent: ' ' }, text('Mug'))).toBe(false);
});

test('a wildcard does not stand for a broken value in a field', () => {
  const check = { role: 'field', name: 'Name', value: '{{*}}' };

  expect(holdsOn(check, field('Name', { value: 'Ada' }))).toBe(true);
  expect(holdsOn(check, field('Name', { value: 'undefined undefined' }))).toBe(false);
  expect(holdsOn({ ...check, value: 'null' }, field('Name', { value: 'null' }))).toBe(true);
});

test('a proof that an element has gone is held against the whole page', () => {
  expect(needsWholePage({ role: 'button', name: 'Pay', is: 'gone' })).toBe(true);
});
