import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Meter } from '../../src/agent/limits.js';

const model = { name: 'priced', price: { input: 0.75, output: 4.5 } };
const unpriced = { name: 'local', price: undefined };

test('calls that use all they are allowed never pass a budget', () => {
  fc.assert(
    fc.property(
      fc.double({ min: 0, max: 0.2, noNaN: true }),
      fc.integer({ min: 1, max: 9000 }),
      (budget, inputTokens) => {
        const meter = new Meter({ dollars: { value: budget } });
        const goal = new Meter({ dollars: { value: 5 } }, meter);
        expect(() => {
          for (;;)
            goal.charge(model, { inputTokens, outputTokens: Math.min(6000, goal.allowance(model, inputTokens)) });
        }).toThrow('so it was not sent');
        expect(meter.usage.cost).toBeLessThanOrEqual(budget + 1e-12);
      },
    ),
    { seed: 3, numRuns: 200 },
  );
});

test('a budget that was asked for is never ignored for want of a price', () => {
  const meter = new Meter({ dollars: { value: 1, setBy: 'the tag @budget:1' } });
  expect(() => meter.allowance(unpriced, 100)).toThrow(/price of the model "local" is not known.*@budget:1/);
});

test('a model with no price gets a token budget in place of the default dollar', () => {
  const meter = new Meter({ dollars: { value: 1 } });
  meter.charge(unpriced, { inputTokens: 990_000, outputTokens: 0 });
  expect(meter.allowance(unpriced, 1000)).toBe(9000);
  expect(() => meter.allowance(unpriced, 10_000)).toThrow('990,000 of its 1,000,000 tokens');
});
