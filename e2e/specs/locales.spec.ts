import { z } from 'zod';
import { expect, test } from './shop.js';

const Totals = z.object({ shipping: z.number(), total: z.number() });

// The goals stay in English. Each locale has flows of its own, and Arabic runs from right to left.
for (const locale of ['en-US', 'de-DE', 'ar-EG']) {
  test.describe(locale, () => {
    test.use({ locale });

    test('adds shipping to a small order', async ({ agent }) => {
      await agent.run('Add the {{product}} to the cart', { vars: { product: 'Blue Mug' } });

      expect(await agent.run('Open the cart', { output: Totals })).toEqual({ shipping: 4.5, total: 16.5 });
    });
  });
}
