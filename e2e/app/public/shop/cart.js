import { hookable } from '../switches/hooks.js';
import { account, updateAccount } from './state.js';

/** @import { Product } from '../data/products.js' */

export function cartCount() {
  return account().cart.reduce((count, line) => count + line.quantity, 0);
}

export const addToCart = hookable(
  /**
   * @param {Product} product
   * @param {number} quantity
   * @returns {boolean} False, with nothing added, when the cart would hold more than is in stock.
   */
  (product, quantity) => {
    const { cart } = account();
    const held = cart.find((line) => line.id === product.id)?.quantity ?? 0;
    if (held + quantity > product.stock) return false;
    if (held) setQuantity(product.id, held + quantity);
    else updateAccount({ cart: [...cart, { id: product.id, quantity }] });
    return true;
  },
);

/**
 * @param {string} id
 * @param {number} quantity
 */
export function setQuantity(id, quantity) {
  updateAccount({ cart: account().cart.map((line) => (line.id === id ? { id, quantity } : line)) });
}

export const removeFromCart = hookable(
  /** @param {string} id */
  (id) => {
    updateAccount({ cart: account().cart.filter((line) => line.id !== id) });
  },
);
