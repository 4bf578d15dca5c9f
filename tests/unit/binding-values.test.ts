import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { z } from 'zod/v4';
import type { Scalar } from '../../src/core/shape.js';
import { bindingSchema } from '../../src/flows/bindings/index.js';
import type { OutputSchema } from '../../src/model/output/index.js';
import { faultOf, MISS, reasonOf, record, type Recording } from './recording.js';
import { button, field, group, heading, list, row, screenOf, tab, text, toggle } from './screens.js';

const page = (...shown: string[]) =>
  screenOf(
    heading('Account'),
    group(text('Fees'), text('$1.00')),
    group(text('Balance'), ...shown.map((each) => text(each))),
  );

function balance(schema: OutputSchema, [shown, value]: [string, Scalar], locale?: string): Recording {
  return { schema, screen: page(shown), answer: (cite) => cite(shown, value), locale };
}

const Status = z.enum(['in_transit', 'delivered']);
const day = (iso: string) => new Date(iso);

const changes: [OutputSchema, recorded: [string, Scalar], later: Record<string, unknown>, locale?: string][] = [
  [
    z.number(),
    ['$12.00', 12],
    { '$1,234': 1234, '−$5': -5, '$-5.50': -5.5, '($5.00)': -5, '€5': MISS, '$1.2K': MISS, Free: MISS },
  ],
  [z.number(), ['1.234,50 €', 1234.5], { '1.234 €': 1234, '-0,99 €': -0.99, '1 000,00 €': 1000 }],
  [z.number(), ['7', 7], { '1.234': MISS, '1,5': 1.5, '(5.00)': -5, '١٬٢٣٤٫٥': 1234.5, '1.2.3': MISS }],
  [z.number(), ['7', 7], { '1.234': 1234 }, 'de-DE'],
  [z.number(), ['3-5 days', 5], { '10-12 days': 12 }],
  [z.number(), ['Free', 0], { Free: 0, '$4.50': 4.5, Unknown: MISS, 'From $4': MISS }],
  [z.int().describe('in cents'), ['Free', 0], { '$19.99': 1999 }],
  [z.int(), ['2 × Blue Mug', 2], { '10 × Red Kettle': 10 }],
  [z.string(), ['2 × Blue Mug', 'Blue Mug'], { '1 × Kettle™ 3000': 'Kettle™ 3000' }],
  [z.string(), ['Order #48213', '48213'], { 'Order #007': '007', 'Order failed': MISS }],
  [
    z.date(),
    ['Mar 14, 2025', '2025-03-14'],
    { 'Sun, 2 February 2025': day('2025-02-02'), Today: MISS, '3/4/2025': MISS },
  ],
  [z.date(), ['14/03/2025', '2025-03-14'], { '03/04/2025': day('2025-04-03'), '31/02/2025': MISS }],
  [z.date(), ['Due 3/14/25, 9:30 AM', '2025-03-14T09:30'], { 'Due 3/4/25, 12:05 PM': day('2025-03-04T12:05') }],
  [z.iso.date(), ['14. März 2025', '2025-03-14'], { '1. Okt. 2026': '2026-10-01' }, 'de-DE'],
  [Status, ['In transit', 'in_transit'], { DELIVERED: 'delivered', 'Not delivered': MISS }],
  [z.boolean(), ['On', true], { Off: false, Paused: MISS }],
  [z.union([z.number(), z.string()]), ['Unknown', 'Unknown'], { Pending: 'Pending', $5: MISS }],
];

for (const [schema, recorded, later, locale] of changes) {
  test(`recorded from "${recorded[0]}", it reads or misses ${Object.keys(later).join(' | ')}`, () => {
    const { read } = record(balance(schema, recorded, locale));
    expect(Object.fromEntries(Object.keys(later).map((shown) => [shown, read(page(shown))]))).toEqual(later);
  });
}

test('any price is read as its locale writes it', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'en-IN', 'pt-BR', 'sv-SE');
  const readsPrice = fc.property(locales, fc.integer({ min: -1e9, max: 1e9 }), (locale, cents) => {
    const price = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' });
    const { read } = record(balance(z.number(), [price.format(12.5), 12.5]));
    expect(read(page(price.format(cents / 100)))).toBe(cents / 100);
  });
  fc.assert(readsPrice, { seed: 1, numRuns: 100 });
});

test('an amount is found by its label, wherever it moves and whatever wraps it', () => {
  const { binding, read, replay } = record(balance(z.number(), ['$12.00', 12], 'en-US'));
  expect(binding).toEqual({ text: '${{#}}', label: 'Balance', as: 'number' });
  expect(read(screenOf(text('Balance'), text('$7.00'), text('Fees'), text('$2.00')))).toBe(7);
  expect(replay(screenOf(group(text('Fees'), text('$2.00'))))).toEqual({
    miss: 'output: found no text "${{#}}" labelled "Balance"',
  });
});

test('a struck-out amount beside the real one is a miss', () => {
  const { read } = record(balance(z.number(), ['$12.00', 12]));
  expect([page('$15.00', '$12.00'), page('$15.00', 'Free'), page('$15.00 $12.00')].map((each) => read(each))).toEqual([
    MISS,
    MISS,
    MISS,
  ]);
});

test('controls give what they hold, in any order', () => {
  const settings = (dark: boolean, sort: string, budget: string, name: string) => [
    row(toggle('Dark mode', { checked: dark })),
    row(toggle('Newsletter', { checked: !dark })),
    row({ role: 'picker', name: 'Sort by', value: sort }),
    row({ role: 'slider', name: 'Monthly budget', value: budget }),
    row(field('Nickname', { value: name })),
  ];
  const { read } = record({
    schema: z.object({ light: z.boolean(), sort: z.enum(['name', 'price']), limit: z.number(), who: z.string() }),
    screen: screenOf(list(...settings(false, 'Price: low to high', '200', 'Ada'))),
    answer: (cite) => ({
      light: cite('Dark mode', true),
      sort: cite('Sort by', 'price'),
      limit: cite('Monthly budget', 200),
      who: cite('Nickname', 'Ada'),
    }),
  });
  expect(read(screenOf(list(...settings(true, 'Name', '50', '').reverse())))).toEqual({
    light: false,
    sort: 'name',
    limit: 50,
    who: '',
  });
});

test('the name of the selected tab follows the selection', () => {
  const tabs = (open: string) => screenOf(...['Shop', 'Cart'].map((name) => tab(name, { selected: name === open })));
  expect(record({ schema: z.string(), screen: tabs('Shop'), answer: (cite) => cite('Shop') }).read(tabs('Cart'))).toBe(
    'Cart',
  );
});

test('a button says whether it is enabled', () => {
  const form = (disabled: boolean) => screenOf(button('Pay', { disabled }));
  const { read } = record({
    schema: z.object({ canPay: z.boolean() }),
    screen: form(false),
    answer: (cite) => ({ canPay: cite('Pay', true) }),
  });
  expect(read(form(true))).toEqual({ canPay: false });
});

test.describe('an optional field', () => {
  const schema = z.object({ total: z.number(), discount: z.number().optional() });
  const bill = (total: string, ...more: [string, string][]) =>
    screenOf(...[...more, ['Total', total]].map((pair) => group(...pair.map((each) => text(each)))));

  test('that was missing stays so only while nothing new shows', () => {
    const { read } = record({
      schema,
      screen: bill('$9'),
      answer: (cite) => ({ total: cite('$9', 9), discount: null }),
    });
    expect(read(bill('$30'))).toEqual({ total: 30 });
    expect(read(bill('$30', ['Discount', '$5']))).toBe(MISS);
  });

  test('that was there may go, but not change its words', () => {
    const screen = bill('$9', ['Discount', '$1']);
    const { read } = record({ schema, screen, answer: (cite) => ({ total: cite('$9', 9), discount: cite('$1', 1) }) });
    expect(read(bill('$30', ['Discount', '$5']))).toEqual({ total: 30, discount: 5 });
    expect(read(bill('$30'))).toEqual({ total: 30 });
    expect(read(bill('$30', ['Savings', '$5']))).toBe(MISS);
  });
});

test('a tuple, and a record with the keys of an enum, are read by their labels', () => {
  const screen = page('$2');
  const pair = record({
    schema: z.tuple([z.number(), z.number()]),
    screen,
    answer: (cite) => ({ 0: cite('$2', 2), 1: cite('$1.00', 1) }),
  });
  expect(pair.read(page('$3'))).toEqual([3, 1]);
  const amounts = record({
    schema: z.record(z.enum(['Fees', 'Balance']), z.number()),
    screen,
    answer: (cite) => [
      { key: cite('Fees'), value: cite('$1.00', 1) },
      { key: cite('Balance'), value: cite('$2', 2) },
    ],
  });
  expect(amounts.read(page('$3'))).toEqual({ Fees: 1, Balance: 3 });
});

test('what was worked out or judged is not bound', () => {
  const screen = page('$12.00');
  expect(reasonOf({ schema: z.number(), screen, answer: () => ({ value: 13, ref: null }) })).toMatch(
    /worked out or judged/,
  );
  expect(reasonOf(balance(z.boolean(), ['$12.00', true]))).toMatch(/judged/);
  expect(reasonOf(balance(z.enum(['low', 'high']), ['$12.00', 'low']))).toBeDefined();
  expect(
    reasonOf({
      schema: z.object({ hasError: z.boolean() }),
      screen,
      answer: (cite) => ({ hasError: cite('Account', false) }),
    }),
  ).toMatch(/judged/);
  expect(reasonOf(balance(z.number(), ['2 × $2', 2]))).toBeDefined();
});

test('a false citation is explained, and a doubtful one is let through', () => {
  expect(faultOf(balance(z.number(), ['$12.00', 15]))).toContain('output is 15, but element 7 shows "$12.00"');
  expect(faultOf(balance(z.string(), ['Blue Mug', 'Red Mug']))).toContain('shows "Blue Mug"');
  expect(faultOf(balance(z.date(), ['Mar 14, 2025', '2025-03-15']))).toContain('shows "Mar 14, 2025"');
  expect(faultOf({ schema: z.number(), screen: page(), answer: () => ({ value: 1, ref: 99 }) })).toContain(
    'no element 99',
  );
  expect(faultOf(balance(z.number(), ['Free', 0]))).toBeUndefined();
  expect(faultOf(balance(z.number(), ['1.234 €', 1234]))).toBeUndefined();
  expect(faultOf(balance(z.date(), ['Yesterday', '2025-03-15']))).toBeUndefined();
});

test('a binding with a wrong field or no role does not load', () => {
  expect(bindingSchema.safeParse({ fields: { total: { text: '{{#}}', lable: 'Total' } } }).success).toBe(false);
  expect(bindingSchema.safeParse({ as: 'number' }).success).toBe(false);
  expect(z.toJSONSchema(bindingSchema, { io: 'input' })).toBeDefined();
});
