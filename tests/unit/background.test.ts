import { expect, test } from '@playwright/test';
import { idleCodes, withBackground } from '../../src/flows/record/background.js';

function isIdle(value, { name = 'x', description, route = [], picked = [] } = {}) {
  const sentence = withBackground('Sign out', [
    { name: 'other', description: 'an id' },
    { name, description },
  ]);
  return idleCodes(route, { sentence, vars: { other: 'none', [name]: value } }, picked).includes(name);
}

test('a code that played no part does not tie a route to its value', () => {
  const codes = ['#4821', 'ORD-48213', 'A17B9', '3f2b8c1e-9a4d-4e0b-8f11-0c5d7e9a2b64'];
  expect(codes.filter((code) => !isIdle(code))).toEqual([]);
  expect(isIdle('4821', { name: 'order.id' })).toBe(true);
  expect(isIdle('4821', { name: 'orderNumber' })).toBe(true);
  expect(isIdle('Order #4821', { description: 'the order number' })).toBe(true);
});

test('a value that means something does, since the model may have gone by it', () => {
  expect(
    ['3', '15000', '12.50', '$120', '500ml', '2027-03-14', 'Express', 'true'].filter((each) => isIdle(each)),
  ).toEqual([]);
  expect(isIdle('3', { description: 'the number of mugs' })).toBe(false);
});

test('so does a code that picked an element, or of which the route has a piece', () => {
  expect(isIdle('ORD-48213', { picked: ['x'] })).toBe(false);
  expect(isIdle('ORD-48213', { route: [{ do: 'type', text: '13' }] })).toBe(false);
  expect(isIdle('ORD-48213', { route: [{ role: 'text', name: 'Ends in 8213' }] })).toBe(false);
});
