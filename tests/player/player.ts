import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { test as base, expect, type FrameLocator, type Page } from '@playwright/test';
import { launchOptions } from '../browser.js';
import { playerPage, type PlayerInput } from '../../dist/player/index.js';

export { expect };

export const SIZES = {
  desktop: { width: 1280, height: 800 },
  frame: { width: 700, height: 480 },
  phone: { width: 390, height: 844 },
};

export function partsOf(page: Page | FrameLocator) {
  const step = page.getByRole('region', { name: 'Step' });
  return {
    step,
    title: step.getByRole('heading'),
    verdict: page.getByRole('heading', { level: 1 }),
    header: page.getByRole('banner'),
    goal: page.getByRole('region', { name: 'Goal' }),
    failure: page.getByRole('region', { name: 'Failure' }),
    outline: page.getByRole('navigation'),
    phones: page.getByRole('main').getByRole('figure'),
  };
}

type Open = (input: PlayerInput, hash?: string) => Promise<ReturnType<typeof partsOf>>;

/** `open` shows a player from a file. Its test fails if the page logs an error or asks for anything. */
export const test = base.extend<{ open: Open }>({
  launchOptions: [launchOptions, { scope: 'worker' }],
  viewport: SIZES.desktop,
  open: async ({ page }, use, testInfo) => {
    const faults: string[] = [];
    let pages = 0;
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || faults.push(`asked for ${request.url()}`));
    await use(async (input, hash = '') => {
      const file = testInfo.outputPath(`player-${++pages}.html`);
      await writeFile(file, await playerPage(input));
      await page.goto(pathToFileURL(file).href + hash);
      return partsOf(page);
    });
    expect(faults).toEqual([]);
  },
});
