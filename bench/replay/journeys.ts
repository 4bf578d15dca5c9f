import { expect } from '@playwright/test';
import type { Shop } from './shop/shop.js';

export type Journey = (shop: Shop, relaunch: () => Promise<void>) => Promise<void>;

const EMAIL = 'ada@example.com';
const ADDRESS = { name: 'Ada Example', street: '12 Garden Row', city: 'Lyon', postcode: '69001', country: 'France' };

export async function signIn(shop: Shop): Promise<void> {
  await shop.signIn(EMAIL, 'hunter2');
}

async function fillCart(shop: Shop, products: string[]): Promise<void> {
  await signIn(shop);
  for (const product of products) await shop.addToCart(product);
  await shop.openCart();
}

function showsProduct(product: string, price: number): Journey {
  return async (shop) => {
    await signIn(shop);
    const page = await shop.openProduct(product);
    expect(page.price).toBe(price);
    expect(page.stock).toBeGreaterThan(0);
    await shop.seeAddButton();
  };
}

/** Every test of e2e/specs, under its title there. Both sides run this one text, so they assert the same values. */
export const JOURNEYS = {
  async 'adds up the cart'(shop) {
    await fillCart(shop, ['Blue Mug', 'Green Plate']);
    expect(await shop.readCart()).toEqual({
      items: [
        { name: 'Blue Mug', quantity: 1, lineTotal: 12 },
        { name: 'Green Plate', quantity: 1, lineTotal: 9 },
      ],
      shipping: 4.5,
      total: 25.5,
    });
  },

  async 'ships for free from $25'(shop) {
    await fillCart(shop, ['Blue Mug']);
    await shop.raiseToThree('Blue Mug');
    expect(await shop.readCart()).toMatchObject({ shipping: 0, total: 36 });
  },

  async 'removes one product and keeps the other'(shop) {
    await fillCart(shop, ['Red Kettle', 'Steel Spoon']);
    await shop.remove('Steel Spoon');
    await shop.seeInCart('Red Kettle');
    await shop.seeNotInCart('Steel Spoon');
  },

  async 'lists every product once'(shop) {
    await signIn(shop);
    const products = await shop.readProducts();
    expect(products).toHaveLength(36);
    expect(new Set(products.map(({ name }) => name)).size).toBe(36);
    expect(products).toContainEqual({ name: 'Walnut Tray', price: 27.5 });
  },

  async 'finds products by name'(shop) {
    await signIn(shop);
    await shop.search('mug');
    const products = await shop.readProducts();
    expect(products.map(({ name }) => name).sort()).toEqual(['Blue Mug', 'Espresso Mug', 'Travel Mug']);
  },

  'shows the page of the Red Kettle': showsProduct('Red Kettle', 30),
  'shows the page of the Walnut Tray': showsProduct('Walnut Tray', 27.5),

  async 'places an order and finds it among the orders'(shop) {
    await fillCart(shop, ['Red Kettle']);
    await shop.goToCheckout();
    const number = await shop.orderExpress(ADDRESS);
    const [newest, ...earlier] = await shop.openOrders();
    const lines = [{ product: 'Red Kettle', quantity: 1 }];
    expect(newest).toMatchObject({ number, status: 'Processing', lines, total: 36 });
    expect(earlier).toHaveLength(3);
  },

  async 'refuses a postcode that is too short'(shop) {
    await fillCart(shop, ['Red Kettle']);
    await shop.goToCheckout();
    await shop.failToOrder({ ...ADDRESS, postcode: '690' });
    await shop.seePostcodeError();
  },

  async 'keeps settings after a restart'(shop, relaunch) {
    await signIn(shop);
    await shop.openSettings();
    await shop.swapSubscriptions();
    await shop.setBudget(350);
    await relaunch();
    await shop.openSettings();
    expect(await shop.readSettings()).toMatchObject({ newsletter: true, orderUpdates: false, monthlyBudget: 350 });
  },

  async 'sorts products by price'(shop) {
    await signIn(shop);
    await shop.openSettings();
    await shop.sortBy('Price: low to high');
    const prices = await shop.openShop();
    expect(prices).toHaveLength(36);
    expect(prices).toEqual(prices.toSorted((a, b) => a - b));
  },

  async 'signs out'(shop) {
    await signIn(shop);
    await shop.openSettings();
    await shop.signOut();
    await shop.seeSignInForm();
  },

  async 'signs in, and stays signed in after a restart'(shop, relaunch) {
    await signIn(shop);
    await relaunch();
    await shop.openSettings();
    await shop.seeSignedIn(EMAIL);
  },

  async 'refuses a wrong password'(shop) {
    expect(await shop.failToSignIn(EMAIL, 'not-her-password')).toContain('Wrong email or password');
  },
} satisfies Record<string, Journey>;
