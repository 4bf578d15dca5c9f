// Faults. bench/mutations/catalogue.js describes each, and names the test that must fail.
import { productById, products } from '../data/products.js';
import { checkoutPage } from '../pages/checkout.js';
import { productPage } from '../pages/product.js';
import { findProducts, latency, placeOrder, signIn } from '../shop/api.js';
import { addToCart, removeFromCart } from '../shop/cart.js';
import { totalsOf } from '../shop/pricing.js';
import { account, setUser, updateAccount, updateSettings } from '../shop/state.js';
import { textFields } from '../ui/address-form.js';
import { find, push } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { present } from '../ui/overlays.js';
import { wrap } from './hooks.js';
import {
  addStyle,
  deaden,
  delay,
  insert,
  onEach,
  onOverlay,
  remove,
  replaceText,
  setAttributes,
  testId,
} from './tools.js';

/**
 * @import { Order } from '../data/orders.js'
 * @import { Product } from '../data/products.js'
 * @import { Switches } from './tools.js'
 */

/** @param {Product} product */
function nextProduct(product) {
  return products[products.indexOf(product) + 1] ?? productById('red-kettle');
}

/** @param {(found: Product[], query: import('../shop/api.js').ProductQuery) => Product[]} change */
function changeResults(change) {
  wrap(findProducts, (original) => (query) => {
    const result = original(query);
    return { ...result, products: change(result.products, query) };
  });
}

/** @param {(a: Product, b: Product) => number} compare Takes the place of the order by price. */
function sortPricesBy(compare) {
  wrap(findProducts, (original) => (query) => {
    const result = original(query);
    if (query.sort !== 'price' || query.search) return result;
    const page = products.toSorted(compare).slice(query.offset, query.offset + result.products.length);
    return { ...result, products: page };
  });
}

/** @param {() => void} complain */
function afterAdding(complain) {
  wrap(addToCart, (original) => (product, quantity) => {
    // Later than the toast of success, which dismisses those before it.
    queueMicrotask(complain);
    return original(product, quantity);
  });
}

/** @param {{ source: string }} markup Shown once, under the shop's search bar. */
function showInShopHeader(markup) {
  const header = find(document, 'ion-header', ':has(ion-searchbar)');
  if (!header.querySelector('p')) header.insertAdjacentHTML('beforeend', markup.source);
}

/** @param {(order: Order, earlier: Order[]) => Order[]} change Gives the orders that are kept. */
function changeSavedOrders(change) {
  wrap(placeOrder, (original) => async (delivery) => {
    const earlier = account().orders;
    const order = await original(delivery);
    updateAccount({ orders: change(order, earlier) });
    return order;
  });
}

/** @param {HTMLElement} checkOutButton */
function addCartMenu(checkOutButton) {
  const page = checkOutButton.closest('ion-content')?.parentElement;
  if (!page) return;
  const menu = create('ion-buttons', html`<ion-button>More</ion-button>`);
  menu.slot = 'end';
  menu.addEventListener('click', () => {
    const sheet = document.createElement('ion-action-sheet');
    sheet.buttons = [
      { text: 'Go to checkout', handler: () => push(page, checkoutPage()) },
      { text: 'Cancel', role: 'cancel' },
    ];
    void present(sheet);
  });
  find(page, 'ion-toolbar').append(menu);
}

/** @type {Switches} */
const signInBugs = {
  'dead-sign-in-button': () => deaden('form:has([name=password])', 'submit'),
  'endless-sign-in': () => delay('signIn', Infinity),
  'swapped-sign-in-labels'() {
    setAttributes('ion-input[name=email]', { label: 'Password', placeholder: 'Your password' });
    setAttributes('ion-input[name=password]', { label: 'Email', placeholder: 'you@example.com' });
  },
  'blank-after-sign-in': () => addStyle('ion-tabs { display: none }'),
  'wrong-account'() {
    wrap(signIn, () => async () => {
      await latency('signIn');
      setUser({ email: 'grace@example.com', name: 'Grace' });
      return true;
    });
  },
  'session-lost': () => setUser(null),
  'wrong-password-accepted': () => wrap(signIn, (original) => (email) => original(email, 'hunter2')),
  'silent-refusal': () => remove('.problem p'),
  'server-error-on-refusal': () => replaceText('.problem p', /.+/, 'Request failed with status code 500'),
};

/** @type {Switches} */
const catalogueBugs = {
  'row-lost': () => changeResults((found, { offset }) => (offset > 0 ? found.slice(1) : found)),
  'row-doubled'() {
    wrap(findProducts, (original) => (query) => {
      const result = original(query);
      const last = products[query.offset - 1];
      return last ? { ...result, products: [last, ...result.products] } : result;
    });
  },
  'row-recycled'() {
    changeResults((found) =>
      found.map((product) => (product.id === 'wall-clock' ? productById('salad-bowl') : product)),
    );
  },
  'endless-second-page': () => deaden('ion-infinite-scroll', 'ionInfinite'),
  'nan-price'() {
    productById('walnut-tray').price = NaN;
  },
  'search-ignored': () => deaden('ion-searchbar', 'ionInput'),
  'search-case-sensitive': () =>
    changeResults((found, { search }) => found.filter(({ name }) => name.includes(search))),
  'search-first-page-only'() {
    const loaded = findProducts({ search: '', sort: 'featured', offset: 0 }).products;
    changeResults((found, { search }) => (search ? found.filter((product) => loaded.includes(product)) : found));
  },
  'wrong-product-page': () => wrap(productPage, (original) => (product) => original(nextProduct(product))),
  'look-alike-product-page'() {
    wrap(productPage, (original) => (product) => original({ ...product, name: product.name.replace('Red', 'Black') }));
  },
  'stale-price-on-page'() {
    wrap(productPage, (original) => (product) => original({ ...product, price: product.price - 200 }));
  },
  'missing-buy-button': () => remove('.buy'),
};

/** @type {Switches} */
const cartBugs = {
  'dead-add-button': () => deaden('.add, .buy'),
  'disabled-add-button': () => setAttributes('.add, .buy', { disabled: '' }),
  'invisible-overlay': () =>
    insert('ion-tabs', 'afterend', html`<div style="position: fixed; inset: 0; z-index: 100"></div>`),
  'wrong-item-added': () =>
    wrap(addToCart, (original) => (product, quantity) => original(nextProduct(product), quantity)),
  'added-twice': () => wrap(addToCart, (original) => (product, quantity) => original(product, quantity * 2)),
  'toast-but-nothing-added': () => wrap(addToCart, () => () => true),
  'product-gone'() {
    const mug = productById('blue-mug');
    const lookAlikes = ['Blue Mug Lid', 'Light Blue Mug', 'Blue Jug'].map((name, index) => ({
      ...mug,
      id: `look-alike-${index}`,
      name,
    }));
    products.splice(products.indexOf(mug), 1, ...lookAlikes);
  },
  'error-alert-beside-success'() {
    afterAdding(() =>
      showInShopHeader(html`<p role="alert" class="ion-padding-horizontal">Your cart could not be saved</p>`),
    );
  },
  'error-toast-beside-success'() {
    afterAdding(() => {
      const toast = document.createElement('ion-toast');
      void present(
        Object.assign(toast, {
          message: 'Something went wrong. The item was not saved.',
          color: 'danger',
          position: 'top',
          duration: 4000,
        }),
      );
    });
  },
  'total-off-by-a-cent'() {
    wrap(totalsOf, (original) => (cart, delivery) => {
      const totals = original(cart, delivery);
      return { ...totals, total: totals.total - 1 };
    });
  },
  'nan-total': () => wrap(totalsOf, (original) => (cart, delivery) => ({ ...original(cart, delivery), total: NaN })),
  'shipping-never-free'() {
    wrap(totalsOf, (original) => (cart, delivery) => {
      const { subtotal, shipping } = original(cart, delivery);
      const charged = shipping || 450;
      return { subtotal, shipping: charged, total: subtotal + charged };
    });
  },
  'dead-increase-button': () => deaden('.stepper .more'),
  'swapped-stepper-labels'() {
    setAttributes('.stepper .less', { 'aria-label': 'Increase quantity' });
    setAttributes('.stepper .less ion-icon', { name: 'add' });
    setAttributes('.stepper .more', { 'aria-label': 'Decrease quantity' });
    setAttributes('.stepper .more ion-icon', { name: 'remove' });
  },
  'wrong-row-removed': () => wrap(removeFromCart, (original) => (id) => original(account().cart[0]?.id ?? id)),
  'remove-empties-cart': () => wrap(removeFromCart, () => () => updateAccount({ cart: [] })),
  'cart-row-gone': () => onEach('ion-item-sliding', (row) => row.textContent.includes('Steel Spoon') && row.remove()),
  'swapped-confirm-labels'() {
    onOverlay('ion-alert', (alert) => {
      if (alert.header !== 'Remove item?') return;
      alert.buttons = [
        { text: 'Remove', role: 'cancel' },
        { text: 'Cancel', role: 'destructive' },
      ];
    });
  },
};

/** @type {Switches} */
const checkoutBugs = {
  'missing-check-out-button': () => remove('.check-out'),
  'checkout-only-by-menu'() {
    deaden('.check-out');
    onEach('.check-out', addCartMenu);
  },
  'disabled-place-order': () => setAttributes(testId('place-order'), { disabled: '' }),
  'endless-order': () => delay('placeOrder', Infinity),
  'red-text-beside-success'() {
    insert(
      '.notice:has([name=checkmark-circle])',
      'beforeend',
      html`<p style="color: #c5000f">Your card was declined</p>`,
    );
  },
  'order-not-saved': () => changeSavedOrders((_, earlier) => earlier),
  'order-doubled': () =>
    changeSavedOrders((order, earlier) => [order, { ...order, number: order.number + 1 }, ...earlier]),
  'wrong-order-number': () =>
    changeSavedOrders((order, earlier) => [{ ...order, number: order.number + 1 }, ...earlier]),
  'express-ignored': () => wrap(placeOrder, (original) => () => original('standard')),
  'swapped-delivery-labels'() {
    replaceText('ion-radio[value=standard]', 'Standard', 'Express +$$6.00');
    replaceText('ion-radio[value=express]', /Express.*/, 'Standard');
  },
  'validation-gone'() {
    for (const field of textFields) field.valid = /^/;
  },
  'wrong-validation-message': () => setAttributes('ion-input[name=postcode]', { 'error-text': 'Enter your city' }),
};

/** @type {Switches} */
const settingsBugs = {
  'blank-settings': () => addStyle('ion-tab[tab=settings] ion-content { display: none }'),
  'newsletter-not-saved': () => deaden('ion-toggle[name=newsletter]', 'ionChange'),
  'budget-reset-on-launch': () => updateSettings({ budget: 200 }),
  'crossed-toggles'() {
    wrap(updateSettings, (original) => (changes) => {
      if ('newsletter' in changes) original({ orderUpdates: changes.newsletter });
      else if ('orderUpdates' in changes) original({ newsletter: changes.orderUpdates });
      else original(changes);
    });
  },
  'sort-ignored': () => sortPricesBy(() => 0),
  'prices-sorted-as-text': () => sortPricesBy((a, b) => String(a.price).localeCompare(String(b.price), 'en')),
  'sign-out-does-nothing'() {
    onOverlay('ion-alert', (alert) => {
      if (alert.header === 'Sign out?') alert.buttons = [{ text: 'Cancel', role: 'cancel' }, { text: 'Sign out' }];
    });
  },
};

export const bugs = { ...signInBugs, ...catalogueBugs, ...cartBugs, ...checkoutBugs, ...settingsBugs };
