import { webState } from 'playwright-mobile-agent';
import { ada, expect, test } from './shop.js';

test.skip(({ platform }) => platform !== 'web', "The shop keeps its state in the browser's storage.");
test.use({ appState: webState({ key: 'corner-shop' }) });

const cart = `accounts["${ada.email}"].cart`;

test('saves a new quantity, and changes nothing else', async ({ agent, state }) => {
  const vars = { product: 'Blue Mug' };
  await agent.run('Add the {{product}} to the cart', { vars });
  await agent.run('Open the cart');
  await state.mark();

  await agent.run('Raise the quantity of the {{product}} to 3', { vars });

  await expect(state).toHaveChanged({ [`${cart}[id=blue-mug].quantity`]: 3 });
});

test('deletes only the product that was removed', async ({ agent, state }) => {
  for (const product of ['Red Kettle', 'Steel Spoon']) {
    await agent.run('Add the {{product}} to the cart', { vars: { product } });
  }
  await agent.run('Open the cart');
  await state.mark();

  await agent.run('Remove the {{product}} from the cart', { vars: { product: 'Steel Spoon' } });

  await expect(state).toHaveChanged({ [`${cart}[id=steel-spoon]`]: undefined });
});
