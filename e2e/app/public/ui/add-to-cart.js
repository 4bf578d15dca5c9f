import { addToCart } from '../shop/cart.js';
import { t } from './language.js';
import { showToast } from './overlays.js';

/**
 * @param {import('../data/products.js').Product} product
 * @param {number} quantity
 */
export function addAndAnnounce(product, quantity) {
  showToast(addToCart(product, quantity) ? t('Added to cart') : `Only ${product.stock} in stock`);
}
