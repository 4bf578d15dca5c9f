import { expect, test as base } from 'playwright-mobile-agent';
import signInPage from './pages/sign-in.page.js';
import { ada } from './shop.js';

// A page object's `$` has a phone in any test that has `device`, which this gives to all.
const test = base.extend<{ phone: WebdriverIO.Browser }>({
  phone: [({ device }, use) => use(device.driver), { auto: true }],
});

test('goes on from where a WebdriverIO page object has signed in', async ({ agent }) => {
  await signInPage.signIn(ada.email, ada.password.reveal());

  const vars = { product: 'Blue Mug' };
  await agent.run('Add the {{product}} to the cart', { vars });
  await agent.run('Open the cart');

  await expect(agent).toSee('the {{product}} in the cart', { vars });
});
