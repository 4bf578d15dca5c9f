import { secret } from 'playwright-mobile-agent';
import { z } from 'zod';
import { ADD, CLAIM, LOG_IN, READ, TINY_SHOP, tinyShopScripts } from '../doubles/tiny-shop.js';
import { expect, failureOf, test } from './harness.js';

const Cart = z.object({ items: z.array(z.object({ name: z.string(), price: z.number() })), total: z.number() });

test.use({ vars: { email: 'ada@example.com', password: secret('hunter2') } });
test.beforeEach(({ server }) => {
  Object.assign(server.scripts, tinyShopScripts);
});

async function buy(agent, product, options = {}) {
  await agent.run(LOG_IN, options);
  return agent.run(ADD, { vars: { product }, ...options });
}

test('a goal that was worked out once replays with no call, for other values too', async ({ agent, open, server }) => {
  await open(TINY_SHOP);
  expect(await buy(agent, 'Blue Mug')).toBe('Your cart\nBlue Mug');
  expect(await agent.read(READ, { output: Cart })).toEqual({ items: [{ name: 'Blue Mug', price: 12 }], total: 12 });
  await expect(agent).toSee(CLAIM);
  const first = agent.usage;
  expect(first).toMatchObject({
    calls: 7,
    steps: 6,
    inputTokens: server.requests.reduce((sum, each) => sum + each.inputTokens, 0),
  });
  expect(first.cost).toBeCloseTo((first.inputTokens + 4 * first.outputTokens) / 1e6, 10);

  await open(TINY_SHOP);
  expect(await buy(agent, 'Red Kettle')).toBe('Your cart\nRed Kettle');
  expect(await agent.read(READ, { output: Cart })).toEqual({ items: [{ name: 'Red Kettle', price: 30 }], total: 30 });
  const failure = await failureOf(expect(agent).toSee(CLAIM, { timeout: 200, flows: 'replay' }));
  expect(failure.message).toContain(
    'its proof does not hold: text "Blue Mug" in "Your cart", and text "Total: $12.00"',
  );
  expect(agent.usage).toEqual({ ...first, steps: 12 });
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('hunter2');
});

test('a replay taps the right row after a reorder', async ({ agent, open }) => {
  await open(TINY_SHOP, '?rows');
  await buy(agent, 'Blue Mug');

  await open(TINY_SHOP, '?rows&reorder');
  expect(await buy(agent, 'Blue Mug', { flows: 'replay' })).toBe('Your cart\nBlue Mug');
});

test('a replay fails on a button that adds nothing, and no model is asked to find a way round', async ({
  agent,
  open,
}) => {
  await open(TINY_SHOP);
  await buy(agent, 'Blue Mug');
  const { calls } = agent.usage;

  await open(TINY_SHOP, '?broken');
  const failure = await failureOf(buy(agent, 'Blue Mug'));
  expect(failure).toMatchObject({ name: 'GoalFailedError', code: 'AGENT_GOAL_FAILED' });
  expect(failure.message).toContain(
    'Step 2 of 3: Tap button "Add to cart"\nExpected: text "Added"\nReceived: the screen did not change in 1 s',
  );
  expect(agent.usage.calls).toBe(calls);
});
