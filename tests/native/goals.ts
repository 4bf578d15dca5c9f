// The fixtures as a spec uses them, on a simulated phone of each platform.
import { randomUUID } from 'node:crypto';
import { test as base } from '../agent/harness.js';
import { startPhones } from '../phone/index.js';

export { expect, failureOf } from '../agent/harness.js';

export const APP = 'com.example.app';
export const OTHER = 'com.example.other';
export const PLATFORMS = ['android', 'ios'];

export const test = base.extend({
  rack: [
    async ({ site }, use) => {
      const apps = [
        { id: APP, url: site.url },
        { id: OTHER, url: 'data:text/html,<h1>Another app</h1><p>Saved</p>' },
      ];
      const rack = await startPhones({ apps, phones: PLATFORMS.map((platform) => ({ platform, udid: randomUUID() })) });
      await use(rack);
      await rack.stop();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
  /** The simulated phone behind `device`. */
  phone: ({ rack, platform }, use) => use(rack[platform][0]),
  appium: ({ rack }, use) => use(rack.url),
  devicePool: ({ phone }, use) => use({ phone: { udid: phone.udid } }),
  mobileApp: APP,
  actionTimeout: 2000,
  open: ({ site, device }, use) =>
    use(async (html) => {
      site.html = html;
      await device.reset('clear');
    }),
});
