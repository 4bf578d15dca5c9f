import { z } from 'zod';
import { expect, test } from './shop.js';

const Cart = z.object({
  items: z.array(z.object({ name: z.string(), quantity: z.number(), lineTotal: z.number() })),
  shipping: z.number().describe('0 when it is free'),
  total: z.number().describe('in dollars'),
});

test('checks the cart by guardrails, and removes the product that it read first', async ({ agent }) => {
  for (const product of ['Blue Mug', 'Green Plate']) {
    await agent.run('Add the {{product}} to the cart', { vars: { product } });
  }
  await agent.run('Open the cart');

  await agent.read('The cart', {
    output: Cart,
    guardrails: [
      ({ items, shipping, total }) => expect(total).toBe(items.reduce((sum, item) => sum + item.lineTotal, shipping)),
      'Every item has a readable product name, not a code or a placeholder',
    ],
    outputVariable: 'cart',
  });

  await agent.run('Remove the {{cart.items.0.name}} from the cart');
});
