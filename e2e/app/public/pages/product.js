import { account, toggleFavourite } from '../shop/state.js';
import { hookable } from '../switches/hooks.js';
import { addAndAnnounce } from '../ui/add-to-cart.js';
import { find, watch } from '../ui/dom.js';
import { formatPrice } from '../ui/format.js';
import { create, html } from '../ui/html.js';
import { header, tile } from '../ui/parts.js';
import { stepper } from '../ui/stepper.js';

/** @import { Product } from '../data/products.js' */

/** @param {Product} product */
function template(product) {
  const stock = product.stock
    ? html`<ion-text color="primary">${product.stock} in stock</ion-text>`
    : html`<ion-text color="danger">Sold out</ion-text>`;
  // The heart has no accessible name on purpose: many real apps have such a button.
  return html`
    ${header(product.name)}
    <ion-content class="product ion-padding">
      ${tile(product)}
      <div class="spread">
        <h1>${product.name}</h1>
        <ion-button class="heart" fill="clear" color="danger">
          <ion-icon slot="icon-only" aria-hidden="true"></ion-icon>
        </ion-button>
      </div>
      <div class="spread"><strong class="price">${formatPrice(product.price)}</strong>${stock}</div>
      <p class="description">${product.description}</p>
      <div class="spread quantity"><span>Quantity</span></div>
      <ion-button class="buy" data-testid="add-to-cart" expand="block">Add to cart</ion-button>
    </ion-content>
  `;
}

export const productPage = hookable(
  /** @param {Product} product */
  (product) => {
    const page = create('div', template(product));

    let quantity = 1;
    const picker = stepper(product.stock, (wanted) => {
      quantity = wanted;
      picker.show(quantity);
    });
    find(page, 'div', '.quantity').append(picker.element);

    const buy = find(page, 'ion-button', '.buy');
    buy.disabled = product.stock === 0;
    buy.addEventListener('click', () => addAndAnnounce(product, quantity));

    const heart = find(page, 'ion-button', '.heart');
    heart.addEventListener('click', () => toggleFavourite(product.id));
    watch(page, () => {
      const isFavourite = account().favourites.includes(product.id);
      find(heart, 'ion-icon').setAttribute('name', isFavourite ? 'heart' : 'heart-outline');
    });
    return page;
  },
);
