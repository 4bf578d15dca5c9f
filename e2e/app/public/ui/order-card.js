import { formatDate, formatPrice, formatShipping } from './format.js';
import { create, html } from './html.js';

/** @import { Order, OrderLine } from '../data/orders.js' */

const STATUS_COLORS = { Processing: 'warning', Shipped: 'secondary', Delivered: 'success', Cancelled: 'medium' };

/** @param {OrderLine} line */
function lineItem({ name, quantity, price }) {
  return html`
    <li>
      <span>${name}</span>
      <span>${quantity} × ${formatPrice(price)}</span>
    </li>
  `;
}

/**
 * @param {Order} order
 * @param {() => void} onCancel
 */
export function orderCard(order, onCancel) {
  const card = create(
    'ion-card',
    html`
      <div class="order-head">
        <div>
          <h2>Order #${order.number}</h2>
          <p>${formatDate(order.date)}</p>
        </div>
        <ion-badge color="${STATUS_COLORS[order.status]}">${order.status}</ion-badge>
      </div>
      <ul class="order-lines">
        ${order.lines.map(lineItem)}
      </ul>
      <dl class="summary">
        <div>
          <dt>Shipping</dt>
          <dd>${formatShipping(order.shipping)}</dd>
        </div>
        <div class="total">
          <dt>Total</dt>
          <dd>${formatPrice(order.total)}</dd>
        </div>
      </dl>
      ${order.status === 'Processing' && html`<ion-button expand="block" fill="clear" color="danger" size="small">Cancel order</ion-button>`}
    `,
  );
  card.querySelector('ion-button')?.addEventListener('click', onCancel);
  return card;
}
