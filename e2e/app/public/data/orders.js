import { productById } from './products.js';

/**
 * @typedef {{ name: string, quantity: number, price: number }} OrderLine The price is of one, in cents.
 * @typedef {'Processing' | 'Shipped' | 'Delivered' | 'Cancelled'} OrderStatus
 * @typedef {object} Order
 * @property {number} number
 * @property {string} date An ISO date and time. One with no zone shows the same day everywhere.
 * @property {OrderStatus} status
 * @property {OrderLine[]} lines
 * @property {number} shipping In cents.
 * @property {number} total In cents.
 */

/**
 * @param {string} id
 * @param {number} quantity
 * @returns {OrderLine}
 */
export function orderLine(id, quantity) {
  const { name, price } = productById(id);
  return { name, quantity, price };
}

/** @type {Record<string, Order[]>} By email, newest first. */
export const pastOrders = {
  'ada@example.com': [
    {
      number: 10482,
      date: '2025-03-14T12:00',
      status: 'Shipped',
      lines: [orderLine('cast-iron-pan', 1), orderLine('cotton-towel', 2)],
      shipping: 0,
      total: 5500,
    },
    {
      number: 10317,
      date: '2025-02-02T12:00',
      status: 'Delivered',
      lines: [orderLine('green-plate', 4), orderLine('steel-spoon', 6), orderLine('salad-bowl', 1)],
      shipping: 0,
      total: 7600,
    },
    {
      number: 10209,
      date: '2025-01-09T12:00',
      status: 'Cancelled',
      lines: [orderLine('scented-candle', 1)],
      shipping: 450,
      total: 1950,
    },
  ],
  'grace@example.com': [
    {
      number: 10455,
      date: '2025-03-08T12:00',
      status: 'Shipped',
      lines: [orderLine('wall-clock', 1)],
      shipping: 0,
      total: 3600,
    },
    {
      number: 10290,
      date: '2025-01-27T12:00',
      status: 'Delivered',
      lines: [orderLine('espresso-mug', 2), orderLine('milk-frother', 1), orderLine('storage-jar', 3)],
      shipping: 0,
      total: 6050,
    },
    {
      number: 10133,
      date: '2024-12-09T12:00',
      status: 'Cancelled',
      lines: [orderLine('table-lamp', 1), orderLine('picture-frame', 2)],
      shipping: 0,
      total: 9500,
    },
  ],
};
