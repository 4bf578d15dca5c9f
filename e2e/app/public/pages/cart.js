import { totalsOf } from '../shop/pricing.js';
import { account } from '../shop/state.js';
import { cartRow } from '../ui/cart-row.js';
import { find, push, watch } from '../ui/dom.js';
import { create, html, render } from '../ui/html.js';
import { t } from '../ui/language.js';
import { header, notice, summary } from '../ui/parts.js';
import { checkoutPage } from './checkout.js';

const template = html`
  ${header(t('Cart'))}
  <ion-content class="grouped">
    <div class="empty">
      ${notice({ icon: 'cart-outline', title: t('Your cart is empty'), hint: t('Things you add will show up here.') })}
    </div>
    <div class="filled">
      <ion-list inset></ion-list>
      <div class="panel"></div>
      <ion-button class="check-out ion-margin" data-testid="check-out" expand="block">${t('Check out')}</ion-button>
    </div>
  </ion-content>
`;

export function cartPage() {
  const page = create('div', template);
  const list = find(page, 'ion-list');
  /** @type {Map<string, ReturnType<typeof cartRow>>} Kept, so that a stepper keeps its focus. */
  const rows = new Map();

  /** @param {import('../shop/state.js').CartLine[]} cart */
  function showLines(cart) {
    for (const [id, row] of rows) {
      if (cart.some((line) => line.id === id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    for (const line of cart) {
      const row = rows.get(line.id) ?? cartRow(line.id);
      if (!rows.has(line.id)) list.append(row.element);
      rows.set(line.id, row);
      row.show(line);
    }
  }

  watch(page, () => {
    const { cart } = account();
    showLines(cart);
    render(find(page, 'div', '.panel'), summary(totalsOf(cart)));
    find(page, 'div', '.empty').hidden = cart.length > 0;
    find(page, 'div', '.filled').hidden = cart.length === 0;
  });
  find(page, 'ion-button', '.check-out').addEventListener('click', () => push(page, checkoutPage()));
  return page;
}
