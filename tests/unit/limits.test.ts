import fc from 'fast-check';
import { Meter } from '../../src/agent/meter.js';
import { expect, OK, refusal, test } from './model.js';

const price = { input: 1, output: 4, cachedInput: 0.1 };
const { signal } = new AbortController();
const priced = { model: { name: 'priced', price }, output: 6000, timeout: 1000 };
const unpriced = { ...priced, model: { name: 'local', price: undefined } };

test('calls that use all they are allowed never pass a budget', async () => {
  const budgets = fc.record({ dollars: fc.double({ min: 0, max: 0.2, noNaN: true }), tokens: fc.nat(90_000) });
  await fc.assert(
    fc.asyncProperty(budgets, fc.integer({ min: 1, max: 9000 }), async ({ dollars, tokens }, input) => {
      const meter = new Meter({ dollars: { value: dollars } });
      const goal = new Meter({ dollars: { value: 5 }, tokens: { value: tokens } }, meter);
      const spend = async () => {
        for (;;) {
          const reservation = await goal.reserve({ ...priced, input }, signal);
          await reservation.settle({ input, output: reservation.output });
        }
      };
      await expect(spend()).rejects.toThrow('so it was not sent');
      expect(meter.usage.cost).toBeLessThanOrEqual(dollars + 1e-12);
      expect(meter.usage.inputTokens + meter.usage.outputTokens).toBeLessThanOrEqual(tokens);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('a budget that was asked for is never ignored for want of a price', async () => {
  const meter = new Meter({ dollars: { value: 1, setBy: 'the tag @budget:1' } });
  await expect(meter.reserve({ ...unpriced, input: 100 }, signal)).rejects.toThrow(/"local" is not known.*@budget:1/);
});

test('a model with no price gets a token budget in place of the default dollar', async () => {
  const meter = new Meter({ dollars: { value: 1 } });
  const reserve = (input: number) => meter.reserve({ ...unpriced, input }, signal);
  await (await reserve(995_000)).settle({ input: 995_000, output: 0 });
  expect((await reserve(1000)).output).toBe(4000);
  await expect(reserve(5000)).rejects.toThrow('995,000 of its 1,000,000 tokens');
});

const [prompt_tokens, completion_tokens] = [100, 20];
const thought = (reasoning_tokens: number) => ({ completion_tokens_details: { reasoning_tokens } });

for (const [what, more, outputTokens, microdollars] of [
  ['cached input is counted at its own price', { prompt_tokens_details: { cached_tokens: 80 } }, 20, 108],
  ['more cached input than input earns nothing', { prompt_tokens_details: { cached_tokens: 900 } }, 20, 90],
  ['reasoning within the completion is counted once', { ...thought(15), total_tokens: 120 }, 20, 180],
  ['reasoning apart from the completion is added', thought(50), 70, 380],
  ['reasoning that shows only in the total is added', { total_tokens: 130 }, 30, 220],
] as const) {
  test(what, async ({ serve }) => {
    const { ask, usage } = await serve(() => ({ ...OK, usage: { prompt_tokens, completion_tokens, ...more } }), {
      price,
    });
    await ask();
    expect(usage).toMatchObject({ inputTokens: 100, outputTokens, cost: expect.closeTo(microdollars / 1e6, 10) });
  });
}

test('usage that is missing or senseless is estimated', async ({ serve }) => {
  for (const reported of [null, { prompt_tokens: -5, completion_tokens: 'many' }]) {
    const { ask, usage } = await serve(() => ({ ...OK, usage: reported }));
    await ask();
    expect(usage).toMatchObject({ inputTokens: 41, outputTokens: 3 });
  }
});

test('a retry needs a reservation of its own', async ({ serve }) => {
  const limits = { dollars: { value: 0.01 } };
  const { ask, requests, usage } = await serve(() => refusal(200, 'Upstream died'), { price, limits });
  await expect(ask({ maxOutputTokens: 1500 })).rejects.toThrow(/so it was not sent.*a retry.*Upstream died/s);
  expect(requests.map(({ body }) => body.max_completion_tokens! < 1500)).toEqual([false, true]);
  expect(usage.cost).toBeCloseTo(0.01, 4);
  expect(usage.cost).toBeLessThanOrEqual(0.01);
});

for (const [what, reported, message] of [
  ['ignores the cap', { prompt_tokens, completion_tokens: 900 }, '900 output tokens for a call capped at 200'],
  ['counts more input than was reserved', { prompt_tokens: 9000, completion_tokens }, '9,000 input tokens'],
] as const) {
  test(`a server that ${what} is paid, and not called again`, async ({ serve }) => {
    const { ask, requests, usage } = await serve(() => ({ ...OK, usage: reported }), { price });
    expect((await ask()).json).toEqual(OK.json);
    await expect(ask()).rejects.toThrow(message);
    expect(requests).toHaveLength(1);
    expect(usage).toMatchObject({ inputTokens: reported.prompt_tokens, outputTokens: reported.completion_tokens });
  });
}
