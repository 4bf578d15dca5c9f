import { productById } from '../data/products.js';
import { hookable } from '../switches/hooks.js';

/** @import { CartLine } from './state.js' */
/**
 * @typedef {'standard' | 'express'} Delivery
 * @typedef {{ subtotal: number, shipping: number, total: number }} Totals In cents.
 */

const FREE_SHIPPING_FROM = 2500;
const SHIPPING = 450;
export const EXPRESS_SURCHARGE = 600;

/** @param {CartLine} line */
export function lineTotal({ id, quantity }) {
  return productById(id).price * quantity;
}

export const totalsOf = hookable(
  /**
   * @param {CartLine[]} cart
   * @param {Delivery} delivery
   * @returns {Totals}
   */
  (cart, delivery = 'standard') => {
    const subtotal = cart.reduce((sum, line) => sum + lineTotal(line), 0);
    const standard = subtotal >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
    const shipping = standard + (delivery === 'express' ? EXPRESS_SURCHARGE : 0);
    return { subtotal, shipping, total: subtotal + shipping };
  },
);
