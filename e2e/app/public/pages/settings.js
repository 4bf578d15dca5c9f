import { signOut } from '../shop/api.js';
import { account, updateSettings } from '../shop/state.js';
import { find, push, watch } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { askToConfirm } from '../ui/overlays.js';
import { header } from '../ui/parts.js';
import { showAbout } from './about.js';
import { deliveryPage } from './delivery.js';
import { giftsPage } from './gifts.js';
import { walletPage } from './wallet.js';
import { rewardsPage } from './rewards.js';
import { storesPage } from './stores.js';
import { supportPage } from './support.js';

/** @import { User } from '../data/users.js' */

const SWITCHES = /** @type {const} */ (['darkMode', 'orderUpdates', 'newsletter']);

/** @param {User} user */
function template({ name, email }) {
  return html`
    ${header('Settings')}
    <ion-content class="grouped">
      <ion-list inset>
        <ion-item>
          <ion-icon class="avatar" slot="start" name="person-circle" color="primary" aria-hidden="true"></ion-icon>
          <ion-label>
            <h2>Signed in as ${name}</h2>
            <p>${email}</p>
          </ion-label>
        </ion-item>
      </ion-list>
      <ion-list inset>
        <ion-item><ion-toggle name="darkMode" data-testid="dark-mode">Dark mode</ion-toggle></ion-item>
        <ion-item><ion-toggle name="orderUpdates" data-testid="order-updates">Order updates</ion-toggle></ion-item>
        <ion-item><ion-toggle name="newsletter" data-testid="newsletter">Newsletter</ion-toggle></ion-item>
      </ion-list>
      <ion-list inset>
        <ion-item>
          <ion-select label="Sort products by" data-testid="sort" interface="action-sheet">
            <ion-select-option value="featured">Featured</ion-select-option>
            <ion-select-option value="name">Name</ion-select-option>
            <ion-select-option value="price">Price: low to high</ion-select-option>
          </ion-select>
        </ion-item>
        <ion-item lines="none">
          <ion-label>Monthly budget</ion-label>
          <ion-note slot="end"></ion-note>
        </ion-item>
        <ion-item>
          <ion-range
            data-testid="budget"
            aria-label="Monthly budget"
            min="0"
            max="500"
            step="10"
            snaps
            ticks="false"
          ></ion-range>
        </ion-item>
      </ion-list>
      <ion-list inset>
        <ion-item class="wallet-row" data-testid="wallet" button><ion-label>Wallet</ion-label></ion-item>
        <ion-item class="rewards" button><ion-label>Rewards</ion-label></ion-item>
        <ion-item class="stores" button><ion-label>Find a store</ion-label></ion-item>
        <ion-item class="delivery-row" data-testid="delivery" button><ion-label>Delivery day</ion-label></ion-item>
        <ion-item class="support" button><ion-label>Support</ion-label></ion-item>
        <ion-item class="gifts-row" data-testid="gifts" button><ion-label>Gifts</ion-label></ion-item>
        <ion-item class="about" button><ion-label>About</ion-label></ion-item>
        <ion-item class="sign-out" data-testid="sign-out" button detail="false"
          ><ion-label color="danger">Sign out</ion-label></ion-item
        >
      </ion-list>
    </ion-content>
  `;
}

async function askToSignOut() {
  const message = 'Your cart will be kept for next time.';
  if (await askToConfirm({ header: 'Sign out?', message, yes: 'Sign out' })) signOut();
}

/** @param {User} user */
export function settingsPage(user) {
  const page = create('div', template(user));
  const { settings } = account();

  for (const name of SWITCHES) {
    const toggle = find(page, 'ion-toggle', `[name=${name}]`);
    toggle.checked = settings[name];
    toggle.addEventListener('ionChange', () => updateSettings({ [name]: toggle.checked }));
  }

  const sort = find(page, 'ion-select');
  sort.value = settings.sort;
  sort.addEventListener('ionChange', () => updateSettings({ sort: sort.value }));

  const budget = find(page, 'ion-range');
  budget.value = settings.budget;
  budget.addEventListener('ionInput', () => updateSettings({ budget: Number(budget.value) }));
  watch(page, () => {
    find(page, 'ion-note').textContent = `$${account().settings.budget}`;
  });

  find(page, 'ion-item', '.wallet-row').addEventListener('click', () => push(page, walletPage()));
  find(page, 'ion-item', '.rewards').addEventListener('click', () => push(page, rewardsPage()));
  find(page, 'ion-item', '.stores').addEventListener('click', () => push(page, storesPage()));
  find(page, 'ion-item', '.delivery-row').addEventListener('click', () => push(page, deliveryPage()));
  find(page, 'ion-item', '.support').addEventListener('click', () => push(page, supportPage()));
  find(page, 'ion-item', '.gifts-row').addEventListener('click', () => push(page, giftsPage()));
  find(page, 'ion-item', '.about').addEventListener('click', showAbout);
  find(page, 'ion-item', '.sign-out').addEventListener('click', () => void askToSignOut());
  return page;
}
