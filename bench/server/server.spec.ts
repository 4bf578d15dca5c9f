// Checks the protocol against a real server. A weak model may fail at each of these, but only with an error that says
// so: a wrong result, or a server that gives no answer, fails the test.
import { AgentError, test as base, expect, type Agent } from 'playwright-mobile-agent';
import { z } from 'zod';
import { startSite } from '../../tests/doubles/site.js';

const PAGE = `<h1>Blue Mug</h1><p>Price: $12</p><p id="cart">The cart is empty</p>
<button onclick="cart.textContent = 'Added to the cart'">Add to cart</button>`;

const test = base.extend({
  baseURL: async ({}, use) => {
    const site = await startSite(PAGE);
    await use(site.url);
    site.close();
  },
});

function isTheModelsFailure(error: unknown): error is Error {
  if (!(error instanceof AgentError)) return error instanceof Error && 'matcherResult' in error;
  if (error.name === 'ModelError') return /no usable answer|cannot be done/.test(error.message);
  return ['GoalFailedError', 'OutputError', 'LimitError'].includes(error.name);
}

/** Undefined when the model failed cleanly. */
async function attempt<T>(agent: Agent, call: Promise<T>): Promise<T | undefined> {
  try {
    const result = await call;
    console.log(`Result: ${JSON.stringify(result)}`);
    return result;
  } catch (error) {
    if (!isTheModelsFailure(error)) throw error;
    console.log(`${error.name}: ${error.message}`);
    return undefined;
  } finally {
    console.log(agent.usage);
    expect(agent.usage.calls).toBeGreaterThan(0);
  }
}

test('a read gives the price, or fails', async ({ agent }) => {
  const read = agent.read('The price of the mug', { output: z.object({ dollars: z.number() }) });
  expect([{ dollars: 12 }, undefined]).toContainEqual(await attempt(agent, read));
});

test('a false claim does not pass', async ({ agent }) => {
  const claim = expect(agent)
    .toSee('a price of $99', { timeout: 1 })
    .then(() => 'passed');
  expect(await attempt(agent, claim)).toBeUndefined();
});

test('a true claim passes, or fails', async ({ agent }) => {
  await attempt(
    agent,
    expect(agent)
      .toSee('an empty cart', { timeout: 1 })
      .then(() => 'passed'),
  );
});

test('a goal passes only if it was reached', async ({ agent, device }) => {
  const hasPassed = (await attempt(agent, agent.run('Add the mug to the cart'))) !== undefined;
  const cart = await device.driver.execute('return cart.textContent');
  expect({ hasPassed, cart }).not.toEqual({ hasPassed: true, cart: 'The cart is empty' });
});
