// The example's config, with one project for each mutation. run.js says which, and starts the shop.
import path from 'node:path';
import { mutations } from './catalogue.js';

process.env.SHOP_PASSWORD ??= 'hunter2';

const root = path.join(import.meta.dirname, '../..');
const results = path.join(root, 'test-results/mutations');
const shop = `http://127.0.0.1:${process.env.SHOP_PORT}`;

/** @param {string} title */
const exactly = (title) => new RegExp(` ${title.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}( @|$)`);

/** @type {import('@playwright/test').PlaywrightTestConfig<import('playwright-mobile-agent').AgentOptions>} */
const config = {
  testDir: path.join(root, 'e2e'),
  timeout: 120_000,
  // The committed flows are what is measured, so nothing may be written to them.
  updateSnapshots: 'none',
  reporter: [['dot'], ['json', { outputFile: process.env.MUTATIONS_REPORT }]],
  webServer: { command: 'node e2e/app/serve.js', cwd: root, url: shop },
  use: { appium: process.env.MUTATIONS_APPIUM, pictures: 'off', model: { timeout: 600_000 } },
  projects: mutations.map(({ name, test, use, switch: on = name }) => ({
    name,
    grep: exactly(test),
    // A heal serves the rest of a run through this folder, and must not help another mutation.
    outputDir: path.join(results, name),
    use: { baseURL: on ? `${shop}/?switch=${on}` : shop, ...use },
  })),
};

export default config;
