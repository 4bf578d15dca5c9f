import { productById } from '../data/products.js';
import { removeFromCart, setQuantity } from '../shop/cart.js';
import { lineTotal } from '../shop/pricing.js';
import { find } from './dom.js';
import { formatPrice } from './format.js';
import { create, html } from './html.js';
import { t } from './language.js';
import { askToConfirm } from './overlays.js';
import { tile } from './parts.js';
import { stepper } from './stepper.js';

/** @param {string} id */
export function cartRow(id) {
  const product = productById(id);
  const element = create(
    'ion-item-sliding',
    html`
      <ion-item>
        <div class="cart-row">
          ${tile(product)}
          <ion-label>
            <h2>${product.name}</h2>
            <p>${formatPrice(product.price)} ${t('each')}</p>
          </ion-label>
          <strong></strong>
          <ion-button class="remove" data-testid="remove" fill="clear" color="danger" size="small"
            >${t('Remove')}</ion-button
          >
        </div>
      </ion-item>
      <ion-item-options side="end">
        <ion-item-option color="danger">${t('Delete')}</ion-item-option>
      </ion-item-options>
    `,
  );
  const remove = find(element, 'ion-button', '.remove');
  const quantity = stepper(product.stock, (wanted) => setQuantity(id, wanted));
  remove.before(quantity.element);

  async function askToRemove() {
    const message = `${product.name} will be removed from your cart.`;
    if (await askToConfirm({ header: 'Remove item?', message, yes: 'Remove' })) removeFromCart(id);
  }

  /** @param {import('../shop/state.js').CartLine} line */
  function show(line) {
    quantity.show(line.quantity);
    find(element, 'strong').textContent = formatPrice(lineTotal(line));
  }

  remove.addEventListener('click', () => void askToRemove());
  find(element, 'ion-item-option').addEventListener('click', () => removeFromCart(id));
  return { element, show };
}
