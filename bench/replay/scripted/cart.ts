import type { Shop } from '../shop/shop.js';
import { byId, numberIn, overlayButton, title, type Phone } from './phone.js';

function cartRow(product: string): string {
  return `//div[@class="cart-row"][.//h2[.="${product}"]]`;
}

function cartInPage() {
  const rows = [...document.querySelectorAll('.cart-row')].map((row) =>
    ['h2', '.count', 'strong'].map((part) => row.querySelector(part)?.textContent ?? ''),
  );
  const [, shipping = '', total = ''] = [...document.querySelectorAll('.filled dd')].map((sum) => sum.textContent);
  return { rows, shipping, total };
}

export function cart(phone: Phone) {
  return {
    async openCart() {
      await phone.openTab('cart', 'Cart');
      await phone.picture();
    },

    async readCart() {
      const { rows, shipping, total } = await phone.driver.execute(cartInPage);
      await phone.picture();
      const items = rows.map(([name = '', quantity = '', lineTotal = '']) => ({
        name,
        quantity: numberIn(quantity),
        lineTotal: numberIn(lineTotal),
      }));
      return { items, shipping: numberIn(shipping), total: numberIn(total) };
    },

    async raiseToThree(product) {
      const row = cartRow(product);
      for (const quantity of [2, 3]) {
        await phone.tap(`${row}${byId('increase')}`);
        await phone.has(`${row}//span[@class="count"][.="${quantity}"]`);
      }
      await phone.picture();
    },

    async remove(product) {
      await phone.tap(`${cartRow(product)}${byId('remove')}`);
      await phone.awaitOverlay(`//ion-alert//div[.="${product} will be removed from your cart."]`);
      await phone.tap(overlayButton('Remove'));
      await phone.hasNo('//ion-alert');
      await phone.hasNo(cartRow(product));
      await phone.see(title('Cart'));
      await phone.picture();
    },

    async seeInCart(product) {
      await phone.see(cartRow(product));
      await phone.picture();
    },

    async seeNotInCart(product) {
      await phone.see(title('Cart'));
      await phone.hasNo(cartRow(product));
      await phone.picture();
    },
  } satisfies Partial<Shop>;
}
