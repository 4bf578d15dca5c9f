// The example's specs, unchanged, on the simulated phones. The shop is their installed app.
import { defineConfig } from '@playwright/test';
import type { AgentOptions } from 'playwright-mobile-agent';
import example from '../../playwright.config.js';
import { PHONES } from '../phone/index.js';

const APP = 'com.example.shop';
const shop = example.use?.baseURL;
const port = process.env.PHONES_PORT ?? 4174;
const appium = `http://127.0.0.1:${port}`;

const devicePool = Object.fromEntries(
  PHONES.filter(({ isReal }) => !isReal).map(({ platform, udid }) => [udid, { platform, udid }]),
);

export default defineConfig<AgentOptions>({
  ...example,
  testDir: '../../e2e',
  outputDir: '../../test-results/phones',
  reporter: 'list',
  workers: 2,
  use: { mobileApp: APP, appium, devicePool },
  projects: [
    { name: 'android', use: { platform: 'android' } },
    { name: 'ios', use: { platform: 'ios' } },
  ],
  webServer: [
    { command: 'node ../../e2e/app/serve.js', url: shop },
    {
      command: `node ../phone/serve.js ${port} ${APP}=${shop} --asks notifications`,
      url: `${appium}/status`,
      gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
    },
  ],
});
