import { cancelOrder, fetchOrders } from '../shop/api.js';
import { find } from '../ui/dom.js';
import { create, html, render } from '../ui/html.js';
import { orderCard } from '../ui/order-card.js';
import { askToConfirm, showToast } from '../ui/overlays.js';
import { header, loading } from '../ui/parts.js';

/** @import { Order } from '../data/orders.js' */

export function ordersPage() {
  const page = create(
    'div',
    html`
      ${header('Orders')}
      <ion-content class="grouped"><div class="orders"></div></ion-content>
    `,
  );
  const list = find(page, 'div', '.orders');

  /** @param {Order[]} orders */
  function show(orders) {
    list.replaceChildren(...orders.map((order) => orderCard(order, () => void askToCancel(order))));
  }

  /** @param {Order} order */
  async function askToCancel({ number }) {
    const confirmed = await askToConfirm({
      header: 'Cancel this order?',
      message: `Order #${number} will not be sent.`,
      yes: 'Yes, cancel',
      no: 'Keep order',
    });
    if (!confirmed) return;
    show(cancelOrder(number));
    showToast('Order cancelled');
  }

  page.addEventListener('tabWillOpen', () => {
    render(list, loading());
    void fetchOrders().then(show);
  });
  return page;
}
