import { cartCount } from '../shop/cart.js';
import { find, watch } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { t } from '../ui/language.js';
import { cartPage } from './cart.js';
import { ordersPage } from './orders.js';
import { settingsPage } from './settings.js';
import { shopPage } from './shop.js';

const tabs = [
  { name: 'shop', label: 'Shop', icon: 'storefront', root: shopPage },
  { name: 'cart', label: 'Cart', icon: 'cart', root: cartPage },
  { name: 'orders', label: 'Orders', icon: 'receipt', root: ordersPage },
  { name: 'settings', label: 'Settings', icon: 'settings', root: settingsPage },
];

/** @param {(typeof tabs)[number]} tab */
function tabButton({ name, label, icon }) {
  return html`
    <ion-tab-button tab="${name}" data-testid="tab-${name}">
      <ion-icon name="${icon}" aria-hidden="true"></ion-icon>
      <ion-label>${t(label)}</ion-label>
      ${name === 'cart' && html`<ion-badge color="danger"></ion-badge>`}
    </ion-tab-button>
  `;
}

/** @param {import('../data/users.js').User} user */
export function tabsPage(user) {
  const page = create(
    'div',
    html`
      <ion-tabs>
        ${tabs.map(({ name }) => html`<ion-tab tab="${name}"><ion-nav></ion-nav></ion-tab>`)}
        <ion-tab-bar slot="bottom">${tabs.map(tabButton)}</ion-tab-bar>
      </ion-tabs>
    `,
  );

  for (const { name, root } of tabs) {
    const tab = find(page, 'ion-tab', `[tab=${name}]`);
    const nav = find(tab, 'ion-nav');
    const rootPage = root(user);
    nav.root = rootPage;
    // As on a phone, tapping the open tab goes back to its first page.
    find(page, 'ion-tab-button', `[tab=${name}]`).addEventListener(
      'click',
      () => {
        if (!tab.classList.contains('tab-hidden')) void nav.popToRoot();
      },
      { capture: true },
    );
    find(page, 'ion-tabs').addEventListener('ionTabsWillChange', ({ detail }) => {
      if (detail.tab === name) rootPage.dispatchEvent(new Event('tabWillOpen'));
    });
  }

  const badge = find(find(page, 'ion-tab-bar'), 'ion-badge');
  watch(page, () => {
    const count = cartCount();
    badge.textContent = count ? String(count) : '';
    badge.hidden = count === 0;
  });
  return page;
}
