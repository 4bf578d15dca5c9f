import { expect, test } from 'playwright-mobile-agent';
import signInPage from './pages/sign-in.page.js';
import { ada } from './shop.js';

// Asking for `device` is what gives the page object's `$` a phone.
test('goes on from where a WebdriverIO page object has signed in', async ({ agent, device: _device }) => {
  await signInPage.signIn(ada.email, ada.password.reveal());

  const vars = { product: 'Blue Mug' };
  await agent.run('Add the {{product}} to the cart', { vars });
  await agent.run('Open the cart');

  await expect(agent).toSee('the {{product}} in the cart', { vars });
});
