import { z } from 'zod';
import { expect, test } from './shop.js';

const address = { name: 'Ada Example', street: '12 Garden Row', city: 'Lyon', postcode: '69001', country: 'France' };

const Orders = z.array(
  z.object({
    number: z.string().describe('digits only'),
    date: z.date(),
    status: z.enum(['Processing', 'Shipped', 'Delivered', 'Cancelled']),
    lines: z.array(z.object({ product: z.string(), quantity: z.number() })),
    total: z.number(),
  }),
);

test.beforeEach(async ({ agent }) => {
  await agent.run('Add the {{product}} to the cart', { vars: { product: 'Red Kettle' } });
  await agent.run('Open the cart');
  await agent.run('Go to the checkout');
});

test('places an order and finds it among the orders', async ({ agent }) => {
  const number = await agent.run(
    'Order with express delivery to {{name}}, {{street}}, {{postcode}} {{city}}, {{country}}',
    { vars: address, output: 'the order number, digits only' },
  );
  const [newest, ...earlier] = await agent.run('Open the orders', { output: Orders });

  expect(newest).toMatchObject({
    number,
    status: 'Processing',
    lines: [{ product: 'Red Kettle', quantity: 1 }],
    total: 36,
  });
  expect(earlier).toHaveLength(3);
});

test('refuses a postcode that is too short', async ({ agent }) => {
  await agent.run('Try to order to {{name}}, {{street}}, {{postcode}} {{city}}. The postcode must be refused', {
    vars: { ...address, postcode: '690' },
  });

  await expect(agent).toSee('the message "Postcode must be 5 digits"');
});
