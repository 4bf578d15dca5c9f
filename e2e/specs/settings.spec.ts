import { z } from 'zod';
import { expect, test } from './shop.js';

const Settings = z.object({
  darkMode: z.boolean(),
  newsletter: z.boolean(),
  orderUpdates: z.boolean(),
  monthlyBudget: z.number(),
});

test.beforeEach(async ({ agent }) => {
  await agent.run('Open the settings');
});

test('keeps settings after a restart', async ({ agent, device }) => {
  await agent.run('Turn on the newsletter and turn off order updates');
  await agent.run('Set the monthly budget to {{dollars}}', { vars: { dollars: 350 } });

  await device.reset('relaunch');
  await agent.run('Open the settings');

  expect(await agent.read('The settings', { output: Settings })).toMatchObject({
    newsletter: true,
    orderUpdates: false,
    monthlyBudget: 350,
  });
});

test('sorts products by price', async ({ agent }) => {
  await agent.run('Sort products by {{order}}', { vars: { order: 'Price: low to high' } });
  const prices = await agent.run('Open the shop', { output: z.array(z.number().describe('the price of a product')) });

  expect(prices).toHaveLength(36);
  expect(prices).toEqual(prices.toSorted((a, b) => a - b));
});

test('signs out', async ({ agent }) => {
  await agent.run('Sign out');

  await expect(agent).toSee('the form to sign in');
});
