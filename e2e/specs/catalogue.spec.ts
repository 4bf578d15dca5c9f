import { z } from 'zod';
import { expect, test } from './shop.js';

const Products = z.array(z.object({ name: z.string(), price: z.number().describe('in dollars') }));

test('lists every product once', async ({ agent }) => {
  // The list is four screens long and loads more as it scrolls.
  const products = await agent.read('Every product in the list', { output: Products });

  expect(products).toHaveLength(36);
  expect(new Set(products.map(({ name }) => name)).size).toBe(36);
  expect(products).toContainEqual({ name: 'Walnut Tray', price: 27.5 });
});

test('finds products by name', async ({ agent }) => {
  await agent.run('Search for {{query}}', { vars: { query: 'mug' } });
  const products = await agent.read('Every product in the list', { output: Products });

  expect(products.map(({ name }) => name).sort()).toEqual(['Blue Mug', 'Espresso Mug', 'Travel Mug']);
});

// One flow serves both products, although the second is far down the list.
for (const [product, price] of [
  ['Red Kettle', 30],
  ['Walnut Tray', 27.5],
] as const) {
  test(`shows the page of the ${product}`, async ({ agent }) => {
    const page = await agent.run('Open the page of the {{product}}', {
      vars: { product },
      output: z.object({ price: z.number(), stock: z.number().describe('how many are left') }),
    });

    expect(page.price).toBe(price);
    expect(page.stock).toBeGreaterThan(0);
    await expect(agent).toSee('a button to add it to the cart');
  });
}
