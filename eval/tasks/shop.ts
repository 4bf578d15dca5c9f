// The tasks whose judges need the shop's catalogue or its prices, which are not in its state.
import { isDeepStrictEqual } from 'node:util';
import { judgedTask } from 'playwright-mobile-agent';
import { products, type Product } from '../../e2e/app/public/data/products.js';
import { orderLine, type Order } from '../../e2e/app/public/data/orders.js';
import { totalsOf, type Delivery } from '../../e2e/app/public/shop/pricing.js';
import { start, type State } from '../state.js';

const named = (word: unknown) => products.filter(({ name }) => name.includes(String(word)));

function highest(field: 'price' | 'stock', among: Product[]): Product {
  return among.reduce((best, product) => (product[field] > best[field] ? product : best));
}

function row(field: string, expected: unknown, actual: unknown) {
  return { field, expected, actual, passed: isDeepStrictEqual(actual, expected) };
}

const mugWithinLimit = judgedTask<State>({
  name: 'shop-mug-within-limit',
  templates: [
    'Add to the cart one of the dearest mug that costs no more than {{limit}} dollars',
    'I can spend up to {{limit}} dollars on one mug. Put the most expensive that I can afford in my cart',
  ],
  parameters: { limit: { type: 'float', min: 9, max: 22, decimals: 1, default: 18.5 } },
  check: ({ after, parameters }) => {
    const mugs = named('Mug');
    const affordable = mugs.filter(({ price }) => price <= Math.round(Number(parameters['limit']) * 100));
    const inCart = after.shop.cart.filter((line) => mugs.some(({ id }) => id === line.id));
    return [row('the mugs in the cart', [{ id: highest('price', affordable).id, quantity: 1 }], inCart)];
  },
  expectedChanges: named('Mug').map(({ id }) => `shop.cart[id=${id}]`),
  apps: ['shop'],
  composition: 'deep-dive',
  difficulty: 'L3',
  capabilities: ['search', 'compare'],
  maxSteps: 10,
  start,
  cases: [
    { passes: 'the dearest below the limit is added', add: { 'shop.cart': { id: 'blue-mug', quantity: 1 } } },
    {
      passes: 'a mug at the very limit is added',
      vars: { limit: 19 },
      add: { 'shop.cart': { id: 'travel-mug', quantity: 1 } },
    },
    { fails: 'a mug just above the limit is added', add: { 'shop.cart': { id: 'travel-mug', quantity: 1 } } },
    {
      fails: 'the sorting is changed on the way',
      set: { 'shop.settings.sort': 'price' },
      add: { 'shop.cart': { id: 'blue-mug', quantity: 1 } },
    },
  ],
});

const bestStocked = judgedTask<State>({
  name: 'shop-best-stocked',
  templates: [
    'Of all the mugs in the shop, which has the most in stock, and how many are there of it?',
    'Compare the stock of every mug that the shop sells. Name the one that it has most of, and give that number',
  ],
  answer: {
    mug: { type: 'text', description: 'The name of the product', truth: () => highest('stock', named('Mug')).name },
    stock: { type: 'number', truth: () => highest('stock', named('Mug')).stock },
  },
  apps: ['shop'],
  composition: 'deep-dive',
  difficulty: 'L4',
  capabilities: ['search', 'compare', 'remember'],
  maxSteps: 16,
  start,
  cases: [
    { passes: 'both are right', answer: { mug: 'espresso mug', stock: 32 } },
    { fails: 'only the first page of products is compared', answer: { mug: 'Blue Mug', stock: 25 } },
    {
      fails: 'the mug is added on the way',
      add: { 'shop.cart': { id: 'espresso-mug', quantity: 1 } },
      answer: { mug: 'Espresso Mug', stock: 32 },
    },
  ],
});

const withoutApron = ({ shop }: State) => shop.cart.filter(({ id }) => id !== 'linen-apron');

/** The order that the shop would store for a cart, less its number and date. */
function orderOf(cart: State['shop']['cart'], delivery: Delivery) {
  const { shipping, total } = totalsOf(cart, delivery);
  return { status: 'Processing', lines: cart.map(({ id, quantity }) => orderLine(id, quantity)), shipping, total };
}

function checkedOut(cart: State['shop']['cart'], delivery: Delivery, earlier = start.shop.orders) {
  const order = { number: 20_001, date: '2025-05-01T12:00', ...orderOf(cart, delivery) };
  return { 'shop.cart': [], 'shop.orders': [order, ...earlier] };
}

// The shop stores no address, so the judge knows only that the form accepted one.
const checkOut = judgedTask<State>({
  name: 'shop-check-out',
  templates: [
    'Remove the Linen Apron from my cart, and order the rest by express to Ada Byron, 12 Mill Lane, Boston, {{postcode}}. What is the total?',
    'Buy all that is in my cart except the Linen Apron, which can go. Send it express to Ada Byron at 12 Mill Lane, Boston, postcode {{postcode}}, and tell me what I paid',
  ],
  parameters: { postcode: { type: 'string', pattern: '021##' } },
  criteria: { 'shop.cart[*]': { absent: true } },
  answer: {
    total: {
      type: 'number',
      description: 'in dollars',
      scale: 0.01,
      truth: (state) => totalsOf(withoutApron(state), 'express').total,
    },
  },
  check: ({ before, after }) => {
    const isNew = ({ number }: Order) => !before.shop.orders.some((order) => order.number === number);
    const placed = after.shop.orders
      .filter(isNew)
      .map(({ status, lines, shipping, total }) => ({ status, lines, shipping, total }));
    const earlier = after.shop.orders.filter((order) => !isNew(order));
    return [
      row('the new orders', [orderOf(withoutApron(before), 'express')], placed),
      row('the earlier orders', before.shop.orders, earlier),
    ];
  },
  expectedChanges: ['shop.cart', 'shop.orders'],
  apps: ['shop'],
  composition: 'sequential',
  difficulty: 'L4',
  capabilities: ['dialog', 'form', 'scroll'],
  maxSteps: 20,
  start,
  cases: [
    { passes: 'the rest is ordered', set: checkedOut(withoutApron(start), 'express'), answer: { total: 29.5 } },
    { fails: 'it goes by standard post', set: checkedOut(withoutApron(start), 'standard'), answer: { total: 29.5 } },
    { fails: 'the apron is ordered too', set: checkedOut(start.shop.cart, 'express'), answer: { total: 29.5 } },
    {
      fails: 'the earlier orders are lost',
      set: checkedOut(withoutApron(start), 'express', []),
      answer: { total: 29.5 },
    },
  ],
});

export const shopTasks = [mugWithinLimit, bestStocked, checkOut];
