import { escapeHtml } from '../../dist/core/html.js';
import { playerPage } from '../../dist/player/index.js';
import { expect, partsOf, test } from './player.js';
import { FAILURE, goal, PASS, run, step } from './records.js';

test('plays at each speed, stops at the end, and starts again from the top', async ({ open, page }) => {
  await page.clock.install({ time: 0 });
  const { title } = await open(PASS);
  await page.clock.pauseAt(3_600_000);

  for (const [speed, beat] of Object.entries({ '0.5×': 2400, '1×': 1200, '2×': 600, '4×': 300 })) {
    await page.getByRole('button', { name: speed }).click();
    await page.getByRole('button', { name: 'Play' }).click();
    await page.clock.runFor(beat - 1);
    await expect(title).toContainText('Swipe');
    await page.clock.runFor(1);
    await expect(title).toContainText('View');
    await page.clock.runFor(beat);
    await expect(title).toContainText('Proof');
  }
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
});

test('pauses on Space', async ({ open, page }) => {
  await page.clock.install({ time: 0 });
  const { title } = await open(PASS);
  await page.clock.pauseAt(3_600_000);

  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
  await page.keyboard.press('Space');
  await page.clock.runFor(10_000);

  await expect(title).toContainText('Swipe');
});

test('moves by step and by goal with the keys', async ({ open, page }) => {
  const { title } = await open(FAILURE);
  const journey = [
    ['ArrowLeft', 'Cart'],
    ['[', 'Add to cart'],
    ['Home', 'Swipe'],
    ['ArrowLeft', 'Swipe'],
    ['ArrowRight', 'View'],
    [']', 'Add to cart'],
    ['End', 'The screen at the failure'],
    ['f', 'Pay'],
    ['Control+ArrowLeft', 'Pay'],
  ];

  for (const [key, text] of journey) {
    await page.keyboard.press(key);
    await expect(title).toContainText(text);
  }
  await page.keyboard.press('+');
  await expect(page.getByRole('button', { pressed: true })).toHaveText('2×');
});

test('lists its keys, and gives the focus back afterwards', async ({ open, page }) => {
  await open(PASS);
  const button = page.getByRole('button', { name: 'Keyboard help' });

  await button.press('Space');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Play or pause');
  await page.keyboard.press('Escape');

  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(button).toBeFocused();
});

test('enlarges the screen on a click', async ({ open, page }) => {
  const { phones } = await open(PASS);
  const small = (await phones.boundingBox())!;

  await phones.getByRole('button').click();

  expect((await page.getByRole('dialog').getByRole('figure').boundingBox())!.width).toBeGreaterThan(small.width);
});

test('seeks by the filmstrip and by the timeline', async ({ open, page }) => {
  const { title } = await open(FAILURE);

  await page.getByRole('list', { name: 'Filmstrip' }).getByRole('button', { name: 'View' }).click();
  await expect(title).toContainText('View');
  await page.getByRole('slider').click();
  await expect(title).toContainText('Add to cart');
});

test('keeps the current step of a long run in view, and the focus on it', async ({ open, page }) => {
  const steps = Array.from({ length: 200 }, (_, at) => step(`Tap ${at + 1}.`, { picture: 'list' }));
  const { outline } = await open(run([goal('Go on', { steps })]));

  await outline.getByRole('button', { name: 'Tap 1.' }).press('End');

  await expect(outline.getByRole('button', { name: 'Tap 200.' })).toBeFocused();
  for (const current of await page.locator('[aria-current]').all()) await expect(current).toBeInViewport();
  await expect(page.locator('.filmstrip img').last()).toHaveAttribute('src', /^data:/);
  await expect(page.locator('.filmstrip img').nth(100)).not.toHaveAttribute('src');
});

test('opens at the step that its address names, and keeps the address up to date', async ({ open, page }) => {
  const { title } = await open(FAILURE, '#step=2');
  await expect(title).toContainText('View');

  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/#step=3$/);

  await page.evaluate(() => (location.hash = '#step=99'));
  await expect(title).toContainText('Pay');
});

test('follows the colour scheme of the system, until T changes it', async ({ open, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(PASS);
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(14, 17, 22)');

  await page.keyboard.press('t');

  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(244, 245, 247)');
});

test('animates nothing for someone who asks for less motion', async ({ open, page }) => {
  await open(PASS);
  await expect(page.locator('.ripple')).toHaveCSS('animation-name', 'ripple');

  await page.emulateMedia({ reducedMotion: 'reduce' });

  await expect(page.locator('.ripple')).toHaveCSS('animation-name', 'none');
});

test('works in a low, sandboxed frame such as Allure has', async ({ page }) => {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const html = escapeHtml(await playerPage(FAILURE));
  await page.setContent(`<iframe sandbox="allow-scripts" width="700" height="480" srcdoc="${html}"></iframe>`);
  const frame = page.frameLocator('iframe');
  const { failure, phones, title } = partsOf(frame);

  await expect(failure.getByRole('definition').last()).toBeInViewport({ ratio: 1 });
  await expect(phones.last()).toBeInViewport({ ratio: 1 });
  await frame.getByRole('button', { name: 'Previous step' }).click();
  await page.keyboard.press('ArrowLeft');

  await expect(title).toContainText('Add to cart');
  expect(errors).toEqual([]);
});
