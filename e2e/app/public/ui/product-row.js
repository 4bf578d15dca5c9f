import { addAndAnnounce } from './add-to-cart.js';
import { find } from './dom.js';
import { formatPrice } from './format.js';
import { create, html } from './html.js';
import { t } from './language.js';
import { tile } from './parts.js';

/**
 * @param {import('../data/products.js').Product} product
 * @param {() => void} onOpen
 */
export function productRow(product, onOpen) {
  const soldOut = product.stock === 0;
  const row = create(
    'ion-item',
    html`
      <button class="product-link" data-testid="product" type="button">
        ${tile(product)}
        <ion-label>
          <h2>${product.name}</h2>
          <p>${formatPrice(product.price)} ${soldOut && html`<ion-text color="danger">${t('Sold out')}</ion-text>`}</p>
        </ion-label>
      </button>
      <ion-button slot="end" class="add" data-testid="add" shape="round">${t('Add')}</ion-button>
    `,
  );
  const add = find(row, 'ion-button');
  add.disabled = soldOut;
  add.addEventListener('click', () => addAndAnnounce(product, 1));
  find(row, 'button', '.product-link').addEventListener('click', onOpen);
  return row;
}
