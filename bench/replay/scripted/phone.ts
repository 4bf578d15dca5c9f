import { test } from '@playwright/test';
import type { Device } from 'playwright-mobile-agent';
import type { ChainablePromiseElement } from 'webdriverio';

/** WebdriverIO polls every 100 ms or more by default, which would add to every wait. */
const WAIT = { interval: 10, timeout: 10_000 };

const JPEG = { format: 'jpeg', quality: 70, optimizeForSpeed: true };

const LOST_TAP = { ...WAIT, timeout: 400 };

export function byId(id: string): string {
  return `//*[@data-testid="${id}"]`;
}

export function title(text: string): string {
  return `//ion-title[.="${text}"]`;
}

export function overlayButton(text: string): string {
  return `//*[self::ion-alert or self::ion-action-sheet]//button[normalize-space()="${text}"]`;
}

/** The first number in a text, and 0 for one such as "Free". */
export function numberIn(text: string): number {
  return Number(/\d[\d.]*/.exec(text)?.[0] ?? 0);
}

/** The helpers of a WebdriverIO suite. Selectors are XPath, which finds by text in one request. */
export class Phone {
  readonly driver: Device['driver'];
  actions = 0;
  readonly #takesPictures: boolean;

  constructor(device: Device, { pictures }: { pictures: boolean }) {
    this.driver = device.driver;
    this.#takesPictures = pictures;
  }

  /**
   * The very JPEG that a replay takes. WebdriverIO's own screenshot is a PNG, which takes longer, and so does
   * `device.screenshot()`, which looks for secrets to blank.
   */
  async picture(): Promise<void> {
    if (!this.#takesPictures) return;
    const { hostname, port, path } = this.driver.options;
    const response = await fetch(
      `http://${hostname}:${port}${path}/session/${this.driver.sessionId}/goog/cdp/execute`,
      {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ cmd: 'Page.captureScreenshot', params: JPEG }),
      },
    );
    const { value } = (await response.json()) as { value: { data: string } };
    await test.info().attach('screenshot.jpg', { body: Buffer.from(value.data, 'base64'), contentType: 'image/jpeg' });
  }

  async until(condition: () => Promise<unknown>): Promise<void> {
    await this.driver.waitUntil(condition, WAIT);
  }

  async see(selector: string): Promise<void> {
    await this.driver.$(selector).waitForDisplayed(WAIT);
  }

  /** For what says more about an element that has been seen, such as its state. It takes a single request. */
  async has(selector: string, wait = WAIT): Promise<void> {
    await this.driver.waitUntil(async () => (await this.driver.findElements('xpath', selector)).length > 0, wait);
  }

  async hasNo(selector: string): Promise<void> {
    await this.until(async () => (await this.driver.findElements('xpath', selector)).length === 0);
  }

  async text(selector: string): Promise<string> {
    return this.driver.$(selector).getText();
  }

  /** One step. In Ionic, an element is clickable only once its page has stopped sliding. */
  async step(selector: string, act: (element: ChainablePromiseElement) => Promise<unknown>): Promise<void> {
    const element = this.driver.$(selector);
    await element.waitForClickable(WAIT);
    this.actions++;
    await this.picture();
    await act(element);
  }

  /** Touches an element, `x` to the right of its middle. Chromedriver's `click` takes several times as long. */
  touch(origin: ChainablePromiseElement, x = 0): Promise<void> {
    const finger = this.driver.action('pointer', { parameters: { pointerType: 'touch' } });
    // The finger is up already, so the request that releases it is skipped.
    return finger.move({ origin, x, duration: 0 }).down().up().perform(true);
  }

  tap(selector: string): Promise<void> {
    return this.step(selector, (element) => this.touch(element));
  }

  /** Opens a picker and taps one of its options, which is one step of a flow. */
  async choose(id: string, text: string): Promise<void> {
    await this.tap(byId(id));
    await this.awaitOverlay(overlayButton('Cancel'));
    const option = this.driver.$(overlayButton(text));
    await option.waitForClickable(WAIT);
    await this.touch(option);
  }

  async openTab(name: string, heading: string): Promise<void> {
    const tab = byId(`tab-${name}`);
    const selected = `${tab}[contains(@class, "tab-selected")]`;
    await this.tap(tab);
    // A toast that slides in over the tabs can take the tap. Trying again is cheaper than waiting for every toast.
    await this.has(selected, LOST_TAP).catch(async () => {
      await this.touch(this.driver.$(tab));
      await this.has(selected);
    });
    await this.see(title(heading));
  }

  type(id: string, text: string): Promise<void> {
    // A floating label lies over an empty input, so it is the component that has to be clickable.
    return this.step(byId(id), async () => {
      const field = this.driver.$(`${byId(id)}//input`);
      // Every field starts empty, which spares the request that `setValue` spends on clearing it.
      await field.addValue(text);
      await this.until(async () => (await field.getValue()) === text);
    });
  }

  /** An overlay takes taps while it is still coming in, when they can land on another of its buttons. */
  async awaitOverlay(selector: string): Promise<void> {
    const element = this.driver.$(selector);
    await element.waitForDisplayed(WAIT);
    await element.waitForStable(WAIT);
  }
}
