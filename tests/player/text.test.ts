import type { Page } from '@playwright/test';
import { escapeHtml } from '../../dist/core/html.js';
import { embedJson } from '../../dist/player/html.js';
import { playerPage, type PlayerInput } from '../../dist/player/index.js';
import { expect, SIZES, test } from './player.js';
import { goal, PASS, run, step } from './records.js';

const MARKUP = `</script></title><!--<script><img id=made src=x onerror="throw 1">&amp;'$&\u2028\u2029`;

/** A run with the text, and the field's name after it, in every field that holds text. */
function saying(text: string): { input: PlayerInput; fields: string[] } {
  const fields: string[] = [];
  const as = (field: string) => (fields.push(field), `${text} (${field})`);
  const device = as('device');
  const thinking = { calls: 1, inputTokens: 1, outputTokens: 1, cost: 1, duration: 1, screen: as('screen') };
  const said = { thought: as('thought'), effect: as('effect'), heals: [as('heal')], thinking };
  const compared = { expected: as('expected'), received: as('received') };
  const hostile = goal(as('goal'), {
    status: 'failed',
    steps: [step(as('step'), { ...said, changes: [{ was: as('was'), now: as('now') }], picture: 'mug' })],
    error: { name: text, message: as('message'), at: as('at'), advice: as('advice'), ...compared },
    plan: [as('plan')],
    heals: [as('goal heal')],
    notes: [as('note')],
    models: [as('model')],
    flow: as('flow'),
    output: as('output'),
    device,
  });
  const phone = { name: device, platform: 'ios' as const, phone: as('phone'), version: as('version'), app: as('app') };
  const devices = [phone, { name: 'other', platform: 'web' as const }];
  return { input: { ...run([hostile], { devices }), title: as('title') }, fields };
}

/** The elements whose text is wider than they are, or that stick out of the window. */
function overflowing(page: Page): Promise<string[]> {
  return page
    .locator('header, main, footer, .card, .row, .fact, pre, figure, h1, h2')
    .evaluateAll((elements) =>
      elements
        .filter(
          (each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1,
        )
        .map((each) => `${each.tagName}.${each.className}`),
    );
}

test('markup in any field stays text', async ({ open, page }) => {
  const { input, fields } = saying(MARKUP);
  await open(input);

  const shown = await page.locator('.player').textContent();
  for (const field of fields) expect(shown).toContain(`${MARKUP} (${field})`);
  expect(await page.title()).toContain('</title>');
  await expect(page.locator('#made')).toHaveCount(0);
});

test("markup in the test's own error stays text", async ({ open }) => {
  const { failure } = await open({ ...PASS, outcome: { status: 'failed', error: MARKUP } });

  expect(await failure.textContent()).toContain(MARKUP);
});

test('long words, Chinese and Arabic wrap at every width', async ({ open, page }) => {
  await open(saying(`${'W'.repeat(150)} ${'加入购物车'.repeat(8)} أضف الكوب إلى السلة`).input);

  for (const size of Object.values(SIZES)) {
    await page.setViewportSize(size);
    expect(await overflowing(page)).toEqual([]);
  }
});

test('Arabic runs from the right, and an override of direction is spelled out', async ({ open }) => {
  const { title } = await open(run([goal('Go', { steps: [step('أضف \u202egnp.exe')] })]));

  await expect(title).toHaveCSS('direction', 'rtl');
  await expect(title).toHaveText('أضف <U+202E>gnp.exe');
});

test('its policy lets it load nothing', async ({ page }) => {
  await page.setContent(await playerPage(PASS));

  const refused = await page.evaluate(() => {
    const refusal = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
    new Image().src = URL.createObjectURL(new Blob());
    return refusal;
  });

  expect(refused).toBe('img-src');
});

test('embedded JSON reads back the same, and escaped text has no markup', () => {
  expect(JSON.parse(embedJson({ MARKUP }))).toEqual({ MARKUP });
  expect(embedJson(MARKUP)).not.toMatch(/[<\u2028\u2029]/);
  expect(escapeHtml(`<a b="c" d='e'>&`)).toBe('&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;');
});
