import { expect, secret, type Agent } from 'playwright-mobile-agent';
import { Cart, Orders, Prices, ProductPage, Products, Settings, type Shop } from './shop.js';

/** The shop by the goals of e2e/specs, word for word. */
export function replayedShop(agent: Agent): Shop {
  return {
    get actions() {
      return agent.usage.steps;
    },

    signIn: (email, password) =>
      agent.run('Sign in as {{email}} with {{password}}', { vars: { email, password: secret(password) } }),
    failToSignIn: (email, password) =>
      agent.run('Try to sign in as {{email}} with {{password}}, which must be refused', {
        vars: { email, password: secret(password) },
      }),
    signOut: () => agent.run('Sign out'),
    seeSignedIn: (email) => expect(agent).toSee('that {{email}} is signed in', { vars: { email } }),
    seeSignInForm: () => expect(agent).toSee('the form to sign in'),

    search: (query) => agent.run('Search for {{query}}', { vars: { query } }),
    readProducts: () => agent.read('Every product in the list', { output: Products }),
    openShop: () => agent.run('Open the shop', { output: Prices }),
    openProduct: (product) => agent.run('Open the page of the {{product}}', { vars: { product }, output: ProductPage }),
    seeAddButton: () => expect(agent).toSee('a button to add it to the cart'),

    addToCart: (product) => agent.run('Add the {{product}} to the cart', { vars: { product } }),
    openCart: () => agent.run('Open the cart'),
    readCart: () => agent.read('The cart', { output: Cart }),
    raiseToThree: (product) => agent.run('Raise the quantity of the {{product}} to 3', { vars: { product } }),
    remove: (product) => agent.run('Remove the {{product}} from the cart', { vars: { product } }),
    seeInCart: (product) => expect(agent).toSee('the {{product}} in the cart', { vars: { product } }),
    seeNotInCart: (product) => expect(agent).not.toSee('the {{product}} in the cart', { vars: { product } }),

    goToCheckout: () => agent.run('Go to the checkout'),
    orderExpress: (vars) =>
      agent.run('Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}', {
        vars,
        output: 'the order number, digits only',
      }),
    failToOrder: (vars) =>
      agent.run('Try to order to {{name}}, {{street}}, {{postcode}} {{city}}. The postcode must be refused', { vars }),
    seePostcodeError: () => expect(agent).toSee('the message "Postcode must be 5 digits"'),
    openOrders: () => agent.run('Open the orders', { output: Orders }),

    openSettings: () => agent.run('Open the settings'),
    swapSubscriptions: () => agent.run('Turn on the newsletter and turn off order updates'),
    setBudget: (dollars) => agent.run('Set the monthly budget to {{dollars}}', { vars: { dollars } }),
    sortBy: (order) => agent.run('Sort products by {{order}}', { vars: { order } }),
    readSettings: () => agent.read('The settings', { output: Settings }),
  };
}
