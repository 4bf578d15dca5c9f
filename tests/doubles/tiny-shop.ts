// The Tiny Shop's scenario, and a model that always answers it rightly.
import { readFileSync } from 'node:fs';
import { amountOf, done, found, next, no, tap, type, yes, type Script } from './script.js';

export const TINY_SHOP = readFileSync(new URL('../apps/tiny-shop.html', import.meta.url), 'utf8');

export const LOG_IN = 'Log in as {{email}} with password {{password}}';
export const ADD = 'Add the {{product}} to the cart and open the cart';
export const READ = "The cart's items and total";
export const CLAIM = 'the cart contains the Blue Mug and the total is $12.00';

const productOf = (screen) => /\{\{product\}\} = (".*")/.exec(screen.request.text)![1];

export const tinyShopScripts: Record<string, Script> = {
  [LOG_IN]: {
    decision: (screen) =>
      done(
        type(screen.ref('field "Email"'), '{{email}}'),
        type(screen.ref('field "Password"'), '{{password}}'),
        tap(screen.ref('button "Log in"')),
      ),
    verdict: (screen) => (screen.has('heading "Products"') ? yes(screen.cite('heading')) : no()),
  },
  [ADD]: {
    decision: (screen) => {
      const product = productOf(screen);
      if (!screen.has('heading "Products"'))
        return done(tap(screen.ref('button "Add to')), tap(screen.ref('link "Cart"')));
      const ref = screen.has('button "View"')
        ? screen.ref('button "View"', `text ${product}`)
        : screen.ref(`link ${product}`);
      return next(tap(ref, '{{product}}'));
    },
    verdict: (screen) =>
      screen.has(`text ${productOf(screen)}`)
        ? yes(screen.cite('heading'), screen.cite(`text ${productOf(screen)}`, { text: '{{product}}' }))
        : no(),
  },
  [READ]: {
    reading: (screen) => {
      const texts = screen.all('text').filter(({ ref }) => ref > screen.ref('heading'));
      const cells = texts.slice(0, -1);
      const items = cells.flatMap(({ ref, text }, at) =>
        at % 2 ? [] : [{ name: { value: text, ref }, price: amountOf(cells[at + 1]) }],
      );
      return found({ items, total: screen.amount('text "Total') });
    },
  },
  [CLAIM]: {
    verdict: (screen) =>
      screen.has('text "Blue Mug"') && screen.has('text "Total: $12.00"')
        ? yes(screen.cite('heading'), screen.cite('text "Blue Mug"'), screen.cite('text "Total'))
        : no(screen.cite('text "Total')),
  },
};
