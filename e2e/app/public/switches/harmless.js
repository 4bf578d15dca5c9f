// Changes that no test should mind. bench/mutations/catalogue.js describes each.
import { orderLine, pastOrders } from '../data/orders.js';
import { productById, products } from '../data/products.js';
import { html } from '../ui/html.js';
import { addStyle, delay, insert, onEach, onOverlay, remove, reverseChildren, testId } from './tools.js';

const SLOW_MS = 3000;

/** @param {string} text A stand-in for the hash that a build tool makes. */
function hash(text) {
  return text
    .split('')
    .reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 7)
    .toString(36);
}

/** @type {import('./tools.js').Switches} */
export const harmless = {
  'reordered-rows': () => products.unshift(...products.splice(0, 6).reverse()),
  'reversed-catalogue': () => products.reverse(),
  'reordered-cart-rows': () => onEach('ion-item-sliding', (row) => row.parentElement?.prepend(row)),
  'reordered-tabs': () => reverseChildren('ion-tab-bar'),
  'reordered-address-fields': () => reverseChildren('.address'),
  'reordered-toggles': () => reverseChildren('ion-list:has(ion-toggle)'),
  'reordered-dialog-buttons'() {
    onOverlay('ion-alert', (alert) => {
      alert.buttons = alert.buttons.toReversed();
    });
  },

  'promo-banner'() {
    insert(
      'ion-content > .status',
      'beforebegin',
      html`
        <ion-card color="primary">
          <ion-card-content>Our spring collection arrives on Monday. Come back and see it first!</ion-card-content>
        </ion-card>
      `,
    );
  },
  'new-settings-section'() {
    insert(
      'ion-list:has(ion-toggle[name=darkMode])',
      'beforebegin',
      html`
        <h2 class="section">Privacy</h2>
        <ion-list inset>
          <ion-item><ion-toggle checked>Share usage data</ion-toggle></ion-item>
          <ion-item><ion-toggle>Personalised offers</ion-toggle></ion-item>
        </ion-list>
      `,
    );
  },
  'new-cart-section'() {
    insert(
      '.check-out',
      'beforebegin',
      html`
        <h2 class="section">Returns</h2>
        <div class="panel">Changed your mind? Send anything back within 30 days.</div>
      `,
    );
  },
  'new-optional-field'() {
    insert(
      'ion-input[name=street]',
      'beforebegin',
      html`<ion-input label="Company (optional)" label-placement="floating"></ion-input>`,
    );
  },
  'row-badges'() {
    onEach('.product-link', (link) => {
      if (!/Mug|Tray|Pan/.test(link.textContent)) return;
      link.insertAdjacentHTML('beforeend', html`<ion-badge color="tertiary">Popular</ion-badge>`.source);
    });
  },
  'ticking-clock'() {
    const now = () => new Date().toLocaleTimeString('en-GB');
    onEach('ion-toolbar:has(> ion-title)', (toolbar) => {
      toolbar.insertAdjacentHTML('beforeend', html`<time slot="end">${now()}</time>`.source);
    });
    setInterval(() => {
      for (const clock of document.querySelectorAll('time')) clock.textContent = now();
    }, 1000);
  },

  'slow-sign-in': () => delay('signIn', SLOW_MS),
  'slow-products': () => delay('products', SLOW_MS),
  'slow-products-no-spinner'() {
    delay('products', SLOW_MS);
    remove('.status .notice:has(ion-spinner)');
  },
  'slow-order': () => delay('placeOrder', SLOW_MS),
  'late-sign-in-form'() {
    onEach(`form:has(${testId('sign-in')})`, (form) => {
      form.hidden = true;
      setTimeout(() => (form.hidden = false), SLOW_MS);
    });
  },
  'long-toasts'() {
    onOverlay('ion-toast', (toast) => {
      toast.duration = 10_000;
    });
  },

  'new-ids': () =>
    onEach('[data-testid]', (element) =>
      element.setAttribute('data-testid', `c-${hash(element.dataset['testid'] ?? '')}`),
    ),
  'no-ids': () => onEach('[data-testid]', (element) => element.removeAttribute('data-testid')),
  'extra-wrappers'() {
    onEach('ion-list, ion-list > ion-item, ion-button[expand], .summary', (element) => {
      const outer = document.createElement('div');
      element.before(outer);
      outer.appendChild(document.createElement('div')).append(element);
    });
  },
  'other-font': () => addStyle(':root { --ion-font-family: Georgia, serif !important; letter-spacing: 0.02em }'),
  'bigger-text': () => addStyle(':root { font-size: 135% !important }'),
  'dark-theme'() {
    const root = document.documentElement;
    const darken = () => root.classList.toggle('ion-palette-dark', true);
    // The app takes the class off whenever its own setting is off.
    new MutationObserver(darken).observe(root, { attributeFilter: ['class'] });
    darken();
  },
  'md-mode'() {
    document.documentElement.setAttribute('mode', 'md');
  },

  'new-products'() {
    products.unshift(
      { ...productById('blue-mug'), id: 'yellow-mug', name: 'Yellow Mug', hue: 50, description: 'A sunny mug.' },
      { ...productById('green-plate'), id: 'blue-plate', name: 'Blue Plate', hue: 215, description: 'A deep plate.' },
    );
  },
  'new-prices'() {
    for (const product of products) if (product.id !== 'walnut-tray') product.price += 125;
  },
  'new-stock'() {
    for (const product of products) product.stock += 7;
  },
  'new-past-orders'() {
    pastOrders['ada@example.com'] = ['wall-clock', 'soup-pot', 'table-lamp'].map((id, index) => ({
      number: 11_900 - index * 137,
      date: `2025-0${9 - index}-21T12:00`,
      status: 'Delivered',
      lines: [orderLine(id, 1)],
      shipping: 0,
      total: productById(id).price,
    }));
  },
};
