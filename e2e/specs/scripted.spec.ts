import { expect, test } from 'playwright-mobile-agent';
import { ada } from './shop.js';

test('adds a mug by scripted steps, and goes on by a goal', async ({ agent, device }) => {
  await device.type({ field: 'Email' }, ada.email);
  await device.type({ field: 'Password' }, ada.password);
  await device.tap({ button: 'Sign in' });
  await device.tap({ button: 'Add', in: 'Blue Mug' });
  await device.find({ toast: 'Added to cart' });

  await agent.run('Open the cart');

  expect(await device.find({ button: 'Decrease quantity' })).toMatchObject({ disabled: true });
});
