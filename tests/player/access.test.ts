import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, SIZES, test } from './player.js';
import { CHAT, FAILURE, HEALED, PASS, run } from './records.js';

async function violations(page: Page): Promise<string[]> {
  // Legacy mode spares a second page, which only frames need.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.join(' ')}`));
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in ${colorScheme}`, () => {
    test.use({ colorScheme });

    test('a failure passes axe at every size', async ({ open, page }) => {
      await open(FAILURE);
      for (const size of Object.values(SIZES)) {
        await page.setViewportSize(size);
        expect(await violations(page)).toEqual([]);
      }
    });

    test('a heal, a pass and the help pass axe', async ({ open, page }) => {
      for (const input of [HEALED, PASS]) {
        await open(input);
        expect(await violations(page)).toEqual([]);
      }
      await page.keyboard.press('?');
      await expect(page.getByRole('dialog')).toBeVisible();
      expect(await violations(page)).toEqual([]);
    });
  });
}

test('several phones and an empty record pass axe', async ({ open, page }) => {
  for (const input of [CHAT, run([])]) {
    await open(input);
    expect(await violations(page)).toEqual([]);
  }
});
