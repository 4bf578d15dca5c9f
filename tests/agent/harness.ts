// These tests use the package as a spec does: real fixtures, real Appium, a real browser, and a scripted model.
import { test as base } from 'playwright-mobile-agent';
import { startModelServer } from '../doubles/model-server.js';
import { scripted } from '../doubles/script.js';
import { startSite } from '../doubles/site.js';

export { expect } from 'playwright-mobile-agent';

export const test = base.extend({
  site: [
    async ({}, use) => {
      const site = await startSite();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],
  /** `server.scripts` is the model, and `server.requests` what it was asked. */
  server: async ({}, use) => {
    const scripts = {};
    const server = await startModelServer(scripted(scripts));
    await use({ ...server, scripts });
    await server.close();
  },
  /** Loads a page on the device. A goal that was run earlier in the test then replays on it. */
  open: ({ site, device }, use) =>
    use(async (html, query = '') => {
      site.html = html;
      await device.openLink(`/${query}`);
    }),
  baseURL: ({ site }, use) => use(site.url),
  model: ({ server }, use) =>
    use({ name: 'scripted', baseURL: server.url, apiKey: 'key', price: { input: 1, output: 4 } }),
  flowsDir: ({}, use, testInfo) => use(testInfo.outputPath('flows')),
  flows: 'auto',
  actionTimeout: 1000,
  appReset: 'none',
  pictures: 'off',
});

/** The error that a call ends with. */
export const failureOf = (call) =>
  call.then(
    (result) => Promise.reject(new Error(`It passed, with ${JSON.stringify(result)}`)),
    (error) => error,
  );
