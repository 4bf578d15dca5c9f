import { account } from '../shop/state.js';
import { find, watch } from '../ui/dom.js';
import { formatPrice } from '../ui/format.js';
import { create, html } from '../ui/html.js';

/**
 * @param {import('../data/orders.js').Order} order
 * @param {string} fullName
 */
export function confirmationPage(order, fullName) {
  const [firstName = fullName] = fullName.split(/\s+/);
  const page = create(
    'div',
    html`
      <ion-header>
        <ion-toolbar><ion-title>Order placed</ion-title></ion-toolbar>
      </ion-header>
      <ion-content class="grouped">
        <div class="notice">
          <ion-icon name="checkmark-circle" aria-hidden="true"></ion-icon>
          <h1>Thank you, ${firstName}</h1>
          <p>Order #${order.number}</p>
        </div>
        <div class="panel">
          <dl class="summary">
            <div class="total">
              <dt>Total</dt>
              <dd>${formatPrice(order.total)}</dd>
            </div>
          </dl>
        </div>
        <ion-button class="ion-margin" expand="block">Continue shopping</ion-button>
      </ion-content>
    `,
  );

  function close() {
    void page.closest('ion-nav')?.popToRoot({ animated: false });
  }

  async function continueShopping() {
    const tabs = page.closest('ion-tabs');
    if (!tabs) return;
    await find(tabs, 'ion-tab', '[tab=shop]').querySelector('ion-nav')?.popToRoot({ animated: false });
    await tabs.select('shop');
    close();
  }

  find(page, 'ion-button').addEventListener('click', () => void continueShopping());
  // Someone who left by the tab bar and added something expects the Cart tab to show it.
  watch(page, () => {
    if (account().cart.length > 0) close();
  });
  return page;
}
