import { defineConfig } from '@playwright/test';
import type { AgentOptions } from 'playwright-mobile-agent';
import { ORIGIN, PATHS } from './apps/address.js';
import { appState } from './state.js';

const BOTH_APPS = /@scope:two-apps/;

export default defineConfig<AgentOptions>({
  testMatch: 'tasks.spec.ts',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  // Each task's `maxSteps` is what ends a lost agent. A slow model must not count as one.
  timeout: 30 * 60_000,
  // In a project of your own: 'playwright-mobile-agent/reporter'.
  reporter: [['list'], ['../dist/reporter/index.js']],
  use: {
    platform: 'web',
    baseURL: ORIGIN,
    appState,
    flows: 'off',
    agentTrace: true,
    // TodoMVC's footer links to the web.
    lockApp: true,
    model: { timeout: 400_000 },
  },
  projects: [
    { name: 'todos', grep: /@app:todos/, grepInvert: BOTH_APPS, use: { mobileApp: PATHS.todos } },
    { name: 'shop', grep: /@app:shop/, grepInvert: BOTH_APPS, use: { mobileApp: PATHS.shop } },
    { name: 'both', grep: BOTH_APPS, use: { mobileApp: PATHS.home } },
  ],
  outputDir: '../test-results/eval',
  webServer: { command: 'node apps/serve.js', url: ORIGIN + PATHS.home },
});
