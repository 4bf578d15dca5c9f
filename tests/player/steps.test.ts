import { statSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { playerPage } from '../../dist/player/index.js';
import { expect, test } from './player.js';
import { CHAT, FAILURE, goal, PASS, picture, PICTURES, run, step } from './records.js';

const urlOf = (name: string) => `data:image/jpeg;base64,${PICTURES.get(name)!.toString('base64')}`;

/** Where the tap is drawn, in shares of the picture. */
async function fingerOn(phone: Locator) {
  const screen = (await phone.getByRole('img').boundingBox())!;
  const { x, y, width, height } = (await phone.locator('.finger').boundingBox())!;
  return { x: (x + width / 2 - screen.x) / screen.width, y: (y + height / 2 - screen.y) / screen.height };
}

test('gives a step its thought, effect, time and cost, and its goal the plan and the result', async ({ open }) => {
  const { step, goal } = await open(PASS);

  await expect(step.getByRole('definition')).toHaveText([
    'The mug is further down.',
    'text "Blue Mug" appeared',
    '400 ms, at 0:00.9',
    '$0.006 · 1 call in 900 ms · 1,200 tokens in, 50 out',
  ]);
  await expect(goal.getByRole('listitem')).toHaveText(['Find the mug', 'Open it']);
  await expect(goal).toContainText('"price": 12');
});

test('shows what the model was told, or that no model was told anything', async ({ open, page }) => {
  const { step, outline } = await open(FAILURE);
  await expect(step).toContainText('no model was told anything');

  await page.keyboard.press('Home');
  await expect(page.getByText('1 heading "Products"')).toBeVisible();

  await outline.getByRole('button', { name: 'View' }).click();
  await expect(page.getByText('in the call for step 1')).toBeVisible();
});

test('draws a swipe, a tap where it landed, and the evidence', async ({ open, page }) => {
  const { phones } = await open(PASS);
  await expect(phones.locator('[data-mark=swipe]')).toHaveCount(1);

  await page.keyboard.press('ArrowRight');
  await expect(phones.locator('[data-mark=target]')).toBeVisible();
  expect(await fingerOn(phones)).toEqual({ x: expect.closeTo(195 / 390), y: expect.closeTo(211 / 844) });

  await page.keyboard.press('ArrowRight');
  await expect(phones.locator('[data-mark=evidence]')).toBeVisible();
  await page.keyboard.press('m');
  await expect(phones.locator('[data-mark]')).toHaveCount(0);
});

test('puts marks in their place on a picture that was scaled down', async ({ open }) => {
  const marks = { boxes: [], path: [{ x: 585, y: 422 }] };
  const tap = step('Tap', { picture: 'mug', size: { width: 780, height: 1688 }, marks });
  const { phones } = await open(run([goal('Go', { steps: [tap] })]));

  expect(await fingerOn(phones)).toEqual({ x: expect.closeTo(0.75), y: expect.closeTo(0.25) });
});

test('keeps the shape of a landscape screen', async ({ open }) => {
  const { phones } = await open(run([goal('Turn', { steps: [step('Tap', { picture: 'landscape' })] })]));

  const { width, height } = (await phones.getByRole('img').boundingBox())!;
  expect(width / height).toBeCloseTo(844 / 390, 1);
});

test('puts steps and findings in order of time', async ({ open }) => {
  const steps = [step('First', { start: 10 }), step('Third', { start: 900 })];
  const { outline } = await open(run([goal('Go', { start: 0, steps, findings: [{ title: 'Second', start: 500 }] })]));

  await expect(outline.getByRole('button')).toHaveText([/First/, /Second/, /Third/]);
});

test('names the phone of each frame and of each scripted step', async ({ open, page }) => {
  const scripted = goal('Tap "Reply"', { kind: 'step', device: 'bob', start: 2000, steps: [step('Tap "Reply"')] });
  const { outline } = await open({ ...CHAT, record: { ...CHAT.record, goals: [...CHAT.record.goals, scripted] } });
  const frames = page.getByRole('list', { name: 'Filmstrip' }).getByRole('button');
  await expect(frames).toHaveText([/ada$/, /bob$/, /ada$/, /bob$/]);
  await expect(outline.getByRole('button', { name: 'Reply' })).toContainText('bob');
});

test('shows several phones side by side, each at its latest picture', async ({ open, page }) => {
  const { phones, title, header } = await open(CHAT);
  const [ada, bob] = [phones.first(), phones.last()];
  await expect(header).toContainText('Pixel 8, Android 15');
  await expect(bob).toContainText('No picture yet');

  await page.keyboard.press('ArrowRight');
  await expect(title).toHaveText('Open the chat');
  await expect(ada.getByRole('img')).toHaveAttribute('src', urlOf('list'));

  await page.keyboard.press('ArrowRight');
  await expect(ada.getByRole('img')).toHaveAttribute('src', urlOf('mug'));
  await expect(bob.getByRole('img')).toHaveAttribute('src', urlOf('cart'));
  await expect(ada.locator('[data-mark=touch]')).toHaveCount(1);
  await expect(bob.locator('[data-mark]')).toHaveCount(0);
  expect((await ada.boundingBox())!.y).toBe((await bob.boundingBox())!.y);
});

test('explains a failure when the pictures are missing or broken', async ({ open, page }) => {
  const { phones, failure } = await open({ ...FAILURE, pictures: new Map([['mug', Buffer.from('no JPEG')]]) });

  await expect(failure).toContainText('the screen did not change');
  await expect(phones).toHaveCount(0);
  await expect(page.getByRole('list', { name: 'Filmstrip' })).toHaveCount(0);
});

test('stores equal pictures and equal screens once, and no picture that is not shown', async () => {
  const [first, second, unused] = await Promise.all([picture('red'), picture('red'), picture('blue')]);
  const thinking = { calls: 1, inputTokens: 1, outputTokens: 1, cost: 0, duration: 1, screen: 'the same screen' };
  const steps = ['first', 'second'].map((name) => step('Tap', { picture: name, thinking }));
  const input = { ...run([goal('Go', { steps })]), pictures: new Map(Object.entries({ first, second, unused })) };
  const before = structuredClone(input.record);

  const html = await playerPage(input);

  const times = (text: string) => html.split(text).length - 1;
  expect([first.toString('base64'), thinking.screen, unused.toString('base64')].map(times)).toEqual([1, 1, 0]);
  expect(input.record).toEqual(before);
});

test('weighs under 150 KB without pictures', async () => {
  expect(Buffer.byteLength(await playerPage({ ...FAILURE, pictures: new Map() }))).toBeLessThan(150_000);
});

test('keeps a long run within 150 KB without its pictures, and still shows what the model was told', async ({
  open,
  page,
}) => {
  const thinking = { calls: 1, inputTokens: 1200, outputTokens: 50, cost: 0.006, duration: 900 };
  const screenAt = (at: number) => Array.from({ length: 40 }, (_, row) => `${row} text "Größe ${at + row}"`).join('\n');
  const steps = Array.from({ length: 200 }, (_, at) =>
    step(`Tap ${at}`, { thinking: { ...thinking, screen: screenAt(at) } }),
  );
  await open(run([goal('Go on', { steps })]), '#step=200');

  await expect(page.getByText('39 text "Größe 238"')).toBeAttached();
  expect(statSync(new URL(page.url())).size).toBeLessThan(150_000);
});

test('sets the tries of a goal apart, and says that it passed only on a later one', async ({ open }) => {
  const tries = [
    { status: 'failed', source: 'replayed', duration: 400, reason: 'The screen did not change' },
    { status: 'passed', source: 'replayed', duration: 400 },
  ];
  const steps = [step('Tap Add', { try: 1 }), step('Tap Add', { try: 2 })];
  const { outline, goal: card } = await open(run([goal('Add the mug', { steps, tries })]));

  await expect(outline).toContainText(/Passed on try 2.*Try 1 failed.*Tap Add.*Try 2 passed.*Tap Add/);
  await expect(card).toContainText('1. The screen did not change');
});
