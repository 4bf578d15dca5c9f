// What the Tiny Shop's scenario costs, with default options and a model that always answers rightly.
// A token is four characters of a request, its schema included, or a 32x32 patch of its picture.
import { ADD, CLAIM, LOG_IN, READ, TINY_SHOP, tinyShopScripts } from '../../tests/doubles/tiny-shop.js';
import { expect, test } from '../../tests/runner/project.js';

const MOST = { calls: 8, tokens: 16_000 };

const SPEC = `
import { expect, secret, test } from 'playwright-mobile-agent';
import { z } from 'zod';

const Cart = z.object({ items: z.array(z.object({ name: z.string(), price: z.number() })), total: z.number() });

test('buys a mug', async ({ agent }) => {
  await agent.run("${LOG_IN}", { vars: { email: 'ada@example.com', password: secret(process.env.PASSWORD) } });
  await agent.run("${ADD}", { vars: { product: 'Blue Mug' } });
  const cart = await agent.read("${READ}", { output: Cart });
  expect(cart).toEqual({ items: [{ name: 'Blue Mug', price: 12 }], total: 12 });
  await expect(agent).toSee("${CLAIM}");
});`;

test('a first run is cheap, and a second is free', async ({ createProject }) => {
  const project = await createProject({ html: TINY_SHOP, scripts: tinyShopScripts, files: { 'shop.spec.ts': SPEC } });
  const run = async () => {
    const { exitCode, output, requests } = await project.run({ env: { PASSWORD: 'hunter2' } });
    expect(exitCode, output).toBe(0);
    return requests;
  };
  const first = await run();
  const second = await run();
  const tokens = first.reduce((sum, { inputTokens }) => sum + inputTokens, 0);

  console.log('First run, input tokens of each call:');
  for (const { kind, inputTokens, pictures, text } of first) {
    const picture = pictures.length ? 'picture' : '';
    console.log(`  ${kind.padEnd(9)}${String(inputTokens).padStart(6)}  ${picture.padEnd(9)}${text.split('\n')[0]}`);
  }
  console.log(`Second run: ${second.length} calls`);
  console.log(`calls ${first.length}, tokens ${tokens}`);

  expect.soft(first.length, 'calls of the first run').toBeLessThanOrEqual(MOST.calls);
  expect.soft(tokens, 'tokens of the first run').toBeLessThanOrEqual(MOST.tokens);
  expect.soft(second.length, 'calls of the second run').toBe(0);
});
