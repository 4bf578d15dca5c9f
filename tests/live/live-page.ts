// The live page in a browser, by the names under which a person finds its parts.
import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { launchOptions } from '../browser.js';
import { expect as hasty, test as base } from './rig.js';

/** Much of what the page shows waits for a phone to start or to act. */
export const expect = hasty.configure({ timeout: 45_000 });

const DESKTOP = { width: 1280, height: 800 };
export const NARROW = { width: 390, height: 844 };
const LOOKS = [
  { colorScheme: 'dark', size: NARROW },
  { colorScheme: 'light', size: DESKTOP },
] as const;

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

export class LivePage {
  readonly page: Page;
  readonly composer: Locator;
  readonly task: Locator;
  readonly steps: Locator;
  readonly dialog: Locator;
  readonly touchScreen: Locator;
  readonly chats: Locator;

  constructor(page: Page) {
    this.page = page;
    this.composer = page.getByRole('form', { name: 'Composer' });
    this.task = page.getByRole('article').last();
    this.steps = this.task.locator('.step-title');
    this.dialog = page.getByRole('dialog');
    this.touchScreen = page.getByRole('application', { name: 'Touch screen' });
    this.chats = page.getByRole('list', { name: 'Chats', exact: true });
  }

  phone(name: string): Locator {
    return this.page.getByRole('region', { name: `Phone ${name}`, exact: true });
  }

  /** The latest task's last card of this title, or its answer card by the headline. */
  card(name: string): Locator {
    return this.task.getByRole('group', { name, exact: true }).last();
  }

  async send(text: string, as: 'Goal' | 'Message' = 'Goal'): Promise<void> {
    await this.composer.getByRole('textbox', { name: as }).fill(text);
    await button(this.composer, 'Send').click();
    await expect(this.task).toContainText(text);
  }

  /** Where a point of the phone's screen is on the page. */
  async onScreen(at: { x: number; y: number }, screenWidth: number): Promise<[x: number, y: number]> {
    const { x, y, width } = (await this.touchScreen.boundingBox())!;
    return [x + (at.x * width) / screenWidth, y + (at.y * width) / screenWidth];
  }

  /** Presses the key until the control has the focus, which shows that the keyboard can reach it. */
  async tabTo(control: Locator, key: 'Tab' | 'Shift+Tab' = 'Tab'): Promise<void> {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 40; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press(key);
    }
    throw new Error(`${key} does not reach ${String(control)}`);
  }

  /** The page as it is passes axe and fits: dark and narrow, light and wide. Set SCREENSHOTS to a folder to see it. */
  async audit(state: string, looks: readonly (typeof LOOKS)[number][] = LOOKS): Promise<void> {
    const { page } = this;
    for (const { colorScheme, size } of looks) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme });
      // Legacy mode spares a second page, which only frames need.
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.join(' ')}`));
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/${state}-${size.width}.png` });
      expect.soft({ faults, width }, `${state}, in ${colorScheme}`).toEqual({ faults: [], width: size.width });
    }
  }

  /** For what only a narrow page has. */
  auditNarrow(state: string): Promise<void> {
    return this.audit(state, [LOOKS[0]]);
  }
}

/** Its test fails if a page throws, breaks its own policy, shows an alert, or asks another server for anything. */
export const test = base.extend<{ live: LivePage }>({
  launchOptions: [launchOptions, { scope: 'worker' }],
  viewport: DESKTOP,
  live: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    context.on('dialog', (alert) => faults.push(`alert: ${alert.message()}`));
    context.on('request', (request) => {
      const { origin, hostname } = new URL(new URL(request.url()).origin);
      const isOwn = request.isNavigationRequest() ? hostname === '127.0.0.1' : request.frame().url().startsWith(origin);
      if (!isOwn) faults.push(`asked for ${request.url()}`);
    });
    await use(new LivePage(page));
    expect(faults).toEqual([]);
  },
});
