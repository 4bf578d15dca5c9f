import { z } from 'zod';
import { expect, test } from './shop.js';

const Cart = z.object({
  items: z.array(z.object({ name: z.string(), quantity: z.number(), lineTotal: z.number() })),
  shipping: z.number().describe('0 when it is free'),
  total: z.number().describe('in dollars'),
});

test('adds up the cart', { tag: ['@budget:0.25', '@max-steps:20'] }, async ({ agent }) => {
  for (const product of ['Blue Mug', 'Green Plate']) {
    await agent.run('Add the {{product}} to the cart', { vars: { product } });
  }
  await agent.run('Open the cart');

  expect(await agent.read('The cart', { output: Cart })).toEqual({
    items: [
      { name: 'Blue Mug', quantity: 1, lineTotal: 12 },
      { name: 'Green Plate', quantity: 1, lineTotal: 9 },
    ],
    shipping: 4.5,
    total: 25.5,
  });
});

test('ships for free from $25', async ({ agent }) => {
  const vars = { product: 'Blue Mug' };
  await agent.run('Add the {{product}} to the cart', { vars });
  await agent.run('Open the cart');

  await agent.run('Raise the quantity of the {{product}} to 3', { vars });

  expect(await agent.read('The cart', { output: Cart })).toMatchObject({ shipping: 0, total: 36 });
});

test('removes one product and keeps the other', async ({ agent }) => {
  for (const product of ['Red Kettle', 'Steel Spoon']) {
    await agent.run('Add the {{product}} to the cart', { vars: { product } });
  }
  await agent.run('Open the cart');

  await agent.run('Remove the {{product}} from the cart', { vars: { product: 'Steel Spoon' } });

  await expect(agent).toSee('the {{product}} in the cart', { vars: { product: 'Red Kettle' } });
  await expect(agent).not.toSee('the {{product}} in the cart', { vars: { product: 'Steel Spoon' } });
});
