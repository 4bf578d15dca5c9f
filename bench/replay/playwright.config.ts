import { defineConfig } from '@playwright/test';
import type { AgentOptions } from 'playwright-mobile-agent';

const shop = `http://127.0.0.1:${process.env.SHOP_PORT ?? 4173}`;

export default defineConfig<AgentOptions>({
  // One worker keeps one session, and runs the tests in the order in which they are declared.
  workers: 1,
  // A failure starts a new worker, with a cold session, and a journey that failed has no time.
  maxFailures: 1,
  timeout: 180_000,
  reporter: './report/reporter.ts',
  use: { platform: 'web', baseURL: shop, flows: 'replay', flowsDir: '../../e2e/flows' },
  webServer: { command: 'node ../../e2e/app/serve.js', url: shop },
});
