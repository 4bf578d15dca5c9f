// The same app in other words. bench/mutations/catalogue.js describes each.
import { onOverlay, replaceText, setAttributes, testId } from './tools.js';

/**
 * @param {string} id
 * @param {string} newId
 */
function changeId(id, newId) {
  setAttributes(testId(id), { 'data-testid': newId });
}

/**
 * @param {string} header Of the question as it is.
 * @param {{ header: string, yes: string, no: string }} words
 */
function rewordQuestion(header, words) {
  onOverlay('ion-alert', (alert) => {
    if (alert.header !== header) return;
    alert.header = words.header;
    alert.buttons = [
      { text: words.no, role: 'cancel' },
      { text: words.yes, role: 'destructive' },
    ];
  });
}

/** @type {import('./tools.js').Switches} */
export const rewordings = {
  'log-in-button': () => replaceText(testId('sign-in'), 'Sign in', 'Log in'),
  'email-address-label'() {
    setAttributes(testId('email'), { label: 'Your e-mail address', placeholder: 'name@domain.com' });
    changeId('email', 'login-user');
  },
  'longer-refusal': () => replaceText('.problem p', /.+/, 'Sorry! $&. Please try again.'),
  'search-placeholder': () => setAttributes('ion-searchbar', { placeholder: 'What are you looking for?' }),
  'add-to-basket-button'() {
    replaceText('.add', 'Add', 'To basket');
    changeId('add', 'quick-buy');
  },
  'added-toast'() {
    onOverlay('ion-toast', (toast) => {
      if (toast.message === 'Added to cart') toast.message = 'Good choice! It is in your cart.';
    });
  },
  'basket-tab'() {
    replaceText('ion-tab-button[tab=cart], ion-tab[tab=cart] ion-title', 'Cart', 'Basket');
  },
  'preferences-tab'() {
    replaceText('ion-tab-button[tab=settings], ion-tab[tab=settings] ion-title', 'Settings', 'Preferences');
    changeId('tab-settings', 'tab-preferences');
  },
  'summary-labels'() {
    replaceText('.summary dt', 'Shipping', 'Delivery');
    replaceText('.summary dt', 'Total', 'Amount due');
  },
  'remove-question': () =>
    rewordQuestion('Remove item?', { header: 'Take it out?', yes: 'Yes, take it out', no: 'Keep it' }),
  'proceed-button': () => replaceText('.check-out', 'Check out', 'Proceed to checkout'),
  'confirm-purchase-button'() {
    replaceText(testId('place-order'), 'Place order', 'Confirm purchase');
    changeId('place-order', 'confirm-purchase');
  },
  'address-labels'() {
    setAttributes('ion-input[name=name]', { label: 'Recipient' });
    setAttributes('ion-input[name=street]', { label: 'Address line 1' });
    setAttributes('ion-input[name=city]', { label: 'Town' });
  },
  'confirmation-headings'() {
    replaceText('ion-title', 'Order placed', 'All done');
    replaceText('.notice h1', 'Thank you', 'We have your order');
  },
  'newsletter-label'() {
    replaceText(testId('newsletter'), 'Newsletter', 'Weekly newsletter by email');
    changeId('newsletter', 'marketing-emails');
  },
  'log-out-button'() {
    replaceText('.sign-out', 'Sign out', 'Log out');
    rewordQuestion('Sign out?', { header: 'Log out?', yes: 'Log out', no: 'Cancel' });
  },
};
