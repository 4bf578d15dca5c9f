import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { labelsAround } from '../../src/screen/context.js';
import { withAnyNumbers, withVars } from '../../src/screen/generalize.js';
import { fill, literal, matches } from '../../src/screen/pattern.js';
import { pin } from '../../src/screen/pin.js';
import { locate } from '../../src/screen/target.js';
import { button, heading, list, named, row, screenOf, tab, text, wording } from './screens.js';

const SEED = { seed: 20261225, numRuns: 300 };

test.describe('a pattern', () => {
  const words = wording('Buy 2 of {{item}}', { item: 'Mug (blue)', count: '2' });

  for (const [pattern, shown, fits] of [
    ['Add {{item}}', 'ADD mug (blue)', true],
    ['Wi-Fi', 'Wi\u2011Fi\u200e', true],
    ['Saved', 'Not saved', false],
    ['Total {{#}} €', 'Total 1.234,50 €', true],
    ['Total ${{#}}', 'Total $NaN', false],
    ['{{*}}{{count}}', 'Items: 12', false],
    ['{{count}}{{*}}', '2.50 each', false],
    ['{{unknown}}', 'anything', false],
  ]) {
    test(`${JSON.stringify(pattern)} ${fits ? 'matches' : 'does not match'} ${JSON.stringify(shown)}`, () => {
      expect(matches(pattern, shown, words)).toBe(fits);
    });
  }

  test('keeps the numbers that the sentence gives, and lets the others vary', () => {
    expect(withAnyNumbers(withVars('2 × Mug (blue) for $24.00', words), words)).toBe('2 × {{item}} for ${{#}}');
  });

  test('made from any text matches that text, and gives it back', () => {
    const hostile = fc.array(
      fc.oneof(
        fc.string({ unit: 'grapheme', maxLength: 3 }),
        fc.constantFrom('{{', '}}', '{', '{{*}}', '{{item}}', '\\', ' ', '12'),
      ),
    );
    fc.assert(
      fc.property(hostile, (pieces) => {
        const shown = pieces.join('');
        expect(fill(literal(shown), words.vars)).toBe(shown);
        expect(matches(literal(shown), shown, words)).toBe(true);
      }),
      SEED,
    );
  });
});

test.describe('a recorded target', () => {
  const item = fc.record({
    name: fc.constantFrom('Mug', 'Blue Mug', 'Mug 2', 'Order 1', 'Order 12', 'Kettle', 'Delete'),
    price: fc.constantFrom('$1', '$12'),
  });
  const items = fc.array(item, { minLength: 1, maxLength: 6 });
  const screenWith = (rows, idOf) =>
    screenOf(
      heading('Shop'),
      list(...rows.map(({ name, price }, at) => row(text(name), text(price), button('Delete', { id: idOf(at) })))),
    );
  const buttonsOf = (screen) => screen.elements.filter(({ role }) => role === 'button');
  const ids = fc.constantFrom(
    () => undefined,
    () => 'delete',
    (at) => `delete-${at}`,
  );
  const sentences = fc.constantFrom('Delete the {{item}}', 'Delete the NAME', 'Delete that one');

  test('finds the same row or nothing after any shuffle of rows, and any loss of them', () => {
    const cases = items.chain((rows) =>
      fc.tuple(fc.constant(rows), fc.nat(rows.length - 1), fc.shuffledSubarray(rows), ids, sentences),
    );
    let found = 0;
    fc.assert(
      fc.property(cases, ([rows, at, shuffled, idOf, sentence]) => {
        const { name } = rows[at];
        const words = wording(sentence.replace('NAME', name), sentence.includes('{{') ? { item: name } : {});
        const screen = screenWith(rows, idOf);
        const target = pin(
          buttonsOf(screen)[at],
          { screen, wording: words },
          { vars: Object.keys(words.vars), byPosition: false },
        );
        const later = screenWith(shuffled, idOf);
        const [match, twin] = target ? locate(later, target, words) : [];
        if (!match || twin) return;
        found++;
        expect(shuffled[buttonsOf(later).indexOf(match)]).toBe(rows[at]);
      }),
      { ...SEED, numRuns: 2000 },
    );
    expect(found).toBeGreaterThan(300);
  });

  test('keeps its row even when it was the only one', () => {
    const words = wording('Remove the Blue Mug');
    const screen = screenOf(list(row(text('Blue Mug'), button('Remove'))));
    expect(pin(named(screen, 'Remove'), { screen, wording: words })).toEqual({
      role: 'button',
      name: 'Remove',
      in: ['Blue Mug'],
    });
  });

  test('lets a badge vary, but not a digit of a keypad', () => {
    const screen = screenOf(tab('Cart (3)'), button('7'), button('Tip 10%'), button('Tip 20%'));
    const nameOf = (name) => pin(named(screen, name), { screen, wording: wording('Pay') })?.name;
    expect(['Cart (3)', '7', 'Tip 20%'].map(nameOf)).toEqual(['Cart ({{#}})', '7', 'Tip 20%']);
  });
});

test('an amount in a block of labels belongs to the label on its own line', () => {
  const at = (x, y) => ({ bounds: { x, y, width: 100, height: 20 } });
  const screen = screenOf({
    role: 'group',
    name: '',
    children: [text('Subtotal', at(0, 0)), text('$9', at(200, 0)), text('Total', at(0, 30)), text('$12', at(200, 30))],
  });
  expect(labelsAround(screen, named(screen, '$12'))).toEqual(['Total']);
});
