import { defineConfig } from '@playwright/test';
import { allureOptions, type AgentOptions } from 'playwright-mobile-agent';

// The demo shop's password and codes. Set real ones in the environment: reports quote the source of specs.
process.env.SHOP_PASSWORD ??= 'hunter2';
process.env.SHOP_FRIEND_PASSWORD ??= 'cobol1959';
process.env.SHOP_PIN ??= '4471';
process.env.SHOP_CODE ??= '902215';

const shop = `http://127.0.0.1:${process.env.SHOP_PORT ?? 4173}`;

export default defineConfig<AgentOptions>({
  testDir: 'e2e',
  outputDir: 'test-results/example',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  timeout: 60_000,
  reporter: [
    ['list'],
    // In a project of your own: 'playwright-mobile-agent/reporter'.
    ['./dist/reporter/index.js'],
    ['html', { open: 'never' }],
    ['allure-playwright', allureOptions()],
  ],
  use: { platform: 'web', baseURL: shop },
  webServer: { command: 'node e2e/app/serve.js', url: shop, reuseExistingServer: !process.env.CI },
});
