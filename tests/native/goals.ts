// The fixtures as a spec uses them, on a simulated phone of each platform.
import { test as base } from '../agent/harness.js';
import { APP, OTHER, PLATFORMS, rackFixtures } from './rack.js';

export { expect, failureOf } from '../agent/harness.js';

export { APP, OTHER, PLATFORMS };

const PHONES = PLATFORMS.map((platform) => ({ platform }));

export const test = base.extend({
  ...rackFixtures(PHONES, () => 'data:text/html,<h1>Another app</h1><p>Saved</p>'),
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
