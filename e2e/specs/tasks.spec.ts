import { loadTasks, task } from 'playwright-mobile-agent';
import { expect, test } from './shop.js';

const tasks = loadTasks(new URL('../tasks', import.meta.url));
const openCart = task('Open the cart', { maxSteps: 5 });

test('fills the cart with named tasks', async ({ agent }) => {
  for (const product of ['Blue Mug', 'Green Plate']) {
    await agent.run(tasks.get('add-to-cart'), { vars: { product } });
  }
  await agent.run(openCart);

  expect(await agent.read(tasks.get('cart'))).toMatchObject({ shipping: 4.5, total: 25.5 });
});
