// Stands in for a server. Its delays are fixed, so every run waits at the same places.
import { orderLine } from '../data/orders.js';
import { products } from '../data/products.js';
import { users } from '../data/users.js';
import { hookable } from '../switches/hooks.js';
import { totalsOf } from './pricing.js';
import { account, setUser, updateAccount } from './state.js';

/**
 * @import { Order } from '../data/orders.js'
 * @import { Product } from '../data/products.js'
 * @import { Delivery } from './pricing.js'
 * @import { Sort } from './state.js'
 */
/** @typedef {{ search: string, sort: Sort, offset: number }} ProductQuery */

const DELAY_MS = { signIn: 400, products: 350, placeOrder: 500, orders: 300 };
const PAGE_SIZE = 18;

/** @type {Record<Sort, (a: Product, b: Product) => number>} */
const comparators = {
  featured: () => 0,
  name: (a, b) => a.name.localeCompare(b.name, 'en'),
  price: (a, b) => a.price - b.price,
};

export const latency = hookable(
  /** @param {keyof typeof DELAY_MS} call */
  (call) => {
    return new Promise((resolve) => setTimeout(resolve, DELAY_MS[call]));
  },
);

export const signIn = hookable(
  /**
   * @param {string} email
   * @param {string} password
   * @returns {Promise<boolean>} Whether they were accepted.
   */
  async (email, password) => {
    await latency('signIn');
    const user = users.find((candidate) => candidate.email === email.trim().toLowerCase());
    if (user?.password !== password) return false;
    setUser({ email: user.email, name: user.name });
    return true;
  },
);

export function signOut() {
  setUser(null);
}

export const findProducts = hookable(
  /**
   * One page of products, at once.
   * @param {ProductQuery} query
   */
  ({ search, sort, offset }) => {
    const wanted = search.trim().toLowerCase();
    const matches = products.filter(({ name }) => name.toLowerCase().includes(wanted)).toSorted(comparators[sort]);
    const end = offset + PAGE_SIZE;
    return { products: matches.slice(offset, end), hasMore: end < matches.length };
  },
);

/** @param {ProductQuery} query */
export async function fetchProducts(query) {
  await latency('products');
  return findProducts(query);
}

export const placeOrder = hookable(
  /**
   * Turns the cart into an order.
   * @param {Delivery} delivery
   */
  async (delivery) => {
    const { cart } = account();
    await latency('placeOrder');
    const { shipping, total } = totalsOf(cart, delivery);
    /** @type {Order} */
    const order = {
      // Starts above the numbers of the past orders.
      number: 20_000 + Math.floor(Math.random() * 80_000),
      date: new Date().toISOString(),
      status: 'Processing',
      lines: cart.map(({ id, quantity }) => orderLine(id, quantity)),
      shipping,
      total,
    };
    updateAccount({ cart: [], orders: [order, ...account().orders] });
    return order;
  },
);

export async function fetchOrders() {
  await latency('orders');
  return account().orders;
}

/**
 * @param {number} number
 * @returns {Order[]} All the orders afterwards.
 */
export function cancelOrder(number) {
  updateAccount({
    orders: account().orders.map((order) => (order.number === number ? { ...order, status: 'Cancelled' } : order)),
  });
  return account().orders;
}
