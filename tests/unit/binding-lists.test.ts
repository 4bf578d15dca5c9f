import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { z } from 'zod/v4';
import { type Cite, faultOf, MISS, reasonOf, record, type Recording } from './recording.js';
import { button, group, heading, list, row, screenOf, text, toggle } from './screens.js';

const Items = z.array(z.object({ name: z.string(), price: z.number() }));
const texts = (...names: string[]) => names.map((name) => text(name));
const plain = (...names: string[]) => row(...texts(...names), button('Add'));
const tappable = (name: string, ...more: string[]) => row(button(name, { children: texts(...more) }), button('Add'));
const shop = (...rows: ReturnType<typeof row>[]) => screenOf(heading('Shop'), list(...rows));
const item = (cite: Cite, name: string, price: number) => ({ name: cite(name), price: cite(`$${price}`, price) });

const mugAndPan = (build = plain): Recording => ({
  schema: Items,
  screen: shop(build('Blue Mug', '$12'), build('Pan', '$40')),
  answer: (cite) => [item(cite, 'Blue Mug', 12), item(cite, 'Pan', 40)],
});

for (const [kind, build] of Object.entries({ plain, tappable: tappable as typeof plain })) {
  test(`${kind} rows are read in any number, and no value is stored`, () => {
    const { read, yaml } = record(mugAndPan(build));
    expect(yaml).not.toMatch(/Mug|Pan|12|40/);
    const product = fc.record({ name: fc.constantFrom('Kettle', '7 Up', '1984', '茶'), price: fc.nat(999) });
    const readsAll = fc.property(fc.array(product), (items) => {
      expect(read(shop(...items.map(({ name, price }) => build(name, `$${price}`))))).toEqual(items);
    });
    fc.assert(readsAll, { seed: 1, numRuns: 50 });
  });

  test(`a new badge or an old price in a ${kind} row never gives a wrong value`, () => {
    const { read } = record(mugAndPan(build));
    for (const extra of ['Sold out', '$99', '$99 Sale', '-20%', 'Was $99']) {
      for (const at of [0, 1, 2]) {
        const result = read(shop(build('Pan', '$40'), build(...['Jug', '$7'].toSpliced(at, 0, extra))));
        expect([
          MISS,
          [
            { name: 'Pan', price: 40 },
            { name: 'Jug', price: 7 },
          ],
        ]).toContainEqual(result);
      }
    }
  });
}

test('a badge and an old price that were seen when recording are read past', () => {
  const screen = shop(plain('Blue Mug', '$12', 'Sold out'), plain('Pan', '$50', '$40'), plain('Jug', '$7'));
  const answer = (cite: Cite) => [item(cite, 'Blue Mug', 12), item(cite, 'Pan', 40), item(cite, 'Jug', 7)];
  const { read } = record({ schema: Items, screen, answer });
  expect(read(shop(plain('Sold out', 'Cup', '$9', '$8')))).toEqual([{ name: 'Cup', price: 8 }]);
});

test('a badge is a boolean, until it is worded another way', () => {
  const { read } = record({
    schema: z.array(z.object({ name: z.string(), soldOut: z.boolean() })),
    screen: shop(tappable('Mug', '$1', 'Sold out'), tappable('Pan', '$2')),
    answer: (cite) => [
      { name: cite('Mug'), soldOut: cite('Sold out', true) },
      { name: cite('Pan'), soldOut: { value: false, ref: null } },
    ],
  });
  expect(read(shop(tappable('Jug', '$7'), tappable('Cup', '$8', 'Sold out')))).toEqual([
    { name: 'Jug', soldOut: false },
    { name: 'Cup', soldOut: true },
  ]);
  expect(read(shop(tappable('Cup', '$8', 'Out of stock')))).toBe(MISS);
});

test('a row that no longer fits is a miss that names it', () => {
  const { replay } = record(mugAndPan());
  expect(replay(shop(plain('Pan', '$40'), plain('Jug')))).toEqual({ miss: 'output[1].price: found no text "${{#}}"' });
});

test('a list that is gone is empty only when nothing may stand for it', () => {
  const { read } = record(mugAndPan());
  const title = heading('Shop');
  expect(read(screenOf(title, heading('Nothing here')))).toEqual([]);
  for (const doubtful of [
    screenOf(),
    screenOf(heading('Sign in')),
    screenOf(title, { role: 'spinner', name: 'Loading' }),
    screenOf(title, heading('You may like'), list(plain('Jug', '$7'))),
    screenOf(title, group(...texts('Jug', '$7'))),
    screenOf(title, list(plain('Jug', '$7')), heading('More'), list(plain('Cup', '$8'))),
  ]) {
    expect(read(doubtful)).toBe(MISS);
  }
});

test('a list that was there beside it is not taken for it', () => {
  const others = [heading('You may like'), list(plain('Jug', '$7'))];
  const screen = screenOf(heading('Shop'), list(plain('Blue Mug', '$12'), plain('Pan', '$40')), ...others);
  expect(record({ ...mugAndPan(), screen }).read(screenOf(heading('Shop'), ...others))).toEqual([]);
});

test('a header row is skipped, but a filtered, sorted or empty answer is not bound', () => {
  const header = row(heading('Popular'));
  const { read } = record({ ...mugAndPan(), screen: shop(header, plain('Blue Mug', '$12'), plain('Pan', '$40')) });
  expect(read(shop(header, plain('Jug', '$7')))).toEqual([{ name: 'Jug', price: 7 }]);
  expect(reasonOf({ ...mugAndPan(), answer: (cite) => [item(cite, 'Pan', 40)] })).toContain('1 of 2 rows');
  expect(reasonOf({ ...mugAndPan(), answer: (cite) => [item(cite, 'Pan', 40), item(cite, 'Blue Mug', 12)] })).toContain(
    'another order',
  );
  expect(reasonOf({ ...mugAndPan(), sentence: 'List what is under $50' })).toContain('only some of the rows');
  expect(reasonOf({ ...mugAndPan(), answer: () => [] })).toContain('no row to learn from');
});

test('a count follows the rows, and a notice is not one', () => {
  const counted = (value: number) => ({ ...mugAndPan(), schema: z.int(), answer: (cite: Cite) => cite('', value) });
  const { read } = record(counted(2));
  expect([shop(plain('Jug', '$7')), shop(), shop(row(text('Sorry')))].map((each) => read(each))).toEqual([1, 0, MISS]);
  expect(faultOf(counted(3))).toContain('has 2 rows');
});

test.describe('a value in one row', () => {
  const price = { ...mugAndPan(), schema: z.number(), answer: (cite: Cite) => cite('$12', 12) };
  const later = shop(plain('Jug', '$7'), plain('Blue Mug', '$15'));

  test('is found by what the goal names', () => {
    const { read } = record({ ...price, sentence: 'The price of {{product}}', vars: { product: 'Blue Mug' } });
    expect([read(later), read(later, { product: 'Jug' }), read(later, { product: 'Pan' })]).toEqual([15, 7, MISS]);
  });

  test('is found by its place only when the goal asks for one', () => {
    expect(record({ ...price, sentence: 'The price of the first product' }).read(later)).toBe(7);
    expect(reasonOf({ ...price, sentence: 'The lowest price' })).toContain('does not say which row');
    expect(reasonOf({ ...price, sentence: 'The price of the cheaper of Blue Mug and Pan' })).toContain('which row');
  });

  test('of a list that had no other is a miss once it has', () => {
    const { read } = record({ ...price, screen: shop(plain('Blue Mug', '$12')) });
    expect([read(shop(plain('Jug', '$7'))), read(later)]).toEqual([7, MISS]);
  });
});

test('orders are read with their nested lines', () => {
  const order = (number: string, shipping: string, ...lines: [string, string][]) =>
    row(
      heading(`Order #${number}`),
      list(...lines.map((line) => row(...texts(...line)))),
      ...texts('Shipping', shipping, 'Total', '$99.00'),
    );
  const line = z.object({ name: z.string(), quantity: z.int(), price: z.number() });
  const { read } = record({
    schema: z.array(z.object({ number: z.string(), shipping: z.number(), lines: z.array(line) })),
    screen: shop(order('1', 'Free', ['Pan', '1 × $42.00']), order('2', '$4.50', ['Cup', '2 × $2.00'])),
    answer: (cite) => [
      {
        number: cite('Order #1', '1'),
        shipping: cite('Free', 0),
        lines: [{ name: cite('Pan'), quantity: cite('1 × $42.00', 1), price: cite('1 × $42.00', 42) }],
      },
      {
        number: cite('Order #2', '2'),
        shipping: cite('$4.50', 4.5),
        lines: [{ name: cite('Cup'), quantity: cite('2 × $2.00', 2), price: cite('2 × $2.00', 2) }],
      },
    ],
  });
  const lines = [
    { name: 'Jug', quantity: 3, price: 7 },
    { name: 'Mug', quantity: 1, price: 1200 },
  ];
  expect(read(shop(order('3', 'Free', ['Jug', '3 × $7.00'], ['Mug', '1 × $1,200.00'])))).toEqual([
    { number: '3', shipping: 0, lines },
  ]);
});

test('a record takes its keys from the rows', () => {
  const switches = (states: Record<string, boolean>) =>
    shop(...Object.entries(states).map(([name, checked]) => row(toggle(name, { checked }))));
  const { read } = record({
    schema: z.record(z.string(), z.boolean()),
    screen: switches({ Sound: true, Mail: true }),
    answer: (cite) => ['Sound', 'Mail'].map((name) => ({ key: cite(name), value: cite(name, true) })),
  });
  expect(read(switches({ Mail: false, Beta: true }))).toEqual({ Mail: false, Beta: true });
});

test('rows of a tagged union each take their own form', () => {
  const card = z.object({ by: z.literal('card'), last: z.string() });
  const { read } = record({
    schema: z.array(z.discriminatedUnion('by', [z.object({ by: z.literal('cash') }), card])),
    screen: shop(row(text('Cash')), row(...texts('Card', 'Ends in 4242'))),
    answer: (cite) => [{ by: cite('Cash', 'cash') }, { by: cite('Card', 'card'), last: cite('Ends in 4242', '4242') }],
  });
  expect(read(shop(row(...texts('Card', 'Ends in 0005')), row(text('Cash'))))).toEqual([
    { by: 'card', last: '0005' },
    { by: 'cash' },
  ]);
  expect(read(shop(row(text('Cheque'))))).toBe(MISS);
});

test('a status is told from a date by what they look like, not by their order', () => {
  const { read } = record({
    schema: z.array(z.object({ date: z.string(), status: z.string() })),
    screen: shop(row(...texts('Mar 14, 2025', 'Shipped', '$4.50'))),
    answer: (cite) => [{ date: cite('Mar 14, 2025'), status: cite('Shipped') }],
  });
  expect(read(shop(row(...texts('Lost', 'Feb 2, 2026', 'Free'))))).toEqual([{ date: 'Feb 2, 2026', status: 'Lost' }]);
});

test('an amount is found by its caption when a slider has the same name', () => {
  const budget = (value: string) =>
    shop(row(...texts('Budget', `$${value}`)), row({ role: 'slider', name: 'Budget', value }));
  const answer = (cite: Cite) => ({ budget: cite('$200', 200) });
  const { read } = record({ schema: z.object({ budget: z.number() }), screen: budget('200'), answer });
  expect(read(budget('50'))).toEqual({ budget: 50 });
});
