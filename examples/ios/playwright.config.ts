import { defineConfig } from '@playwright/test';
import type { AgentOptions } from 'playwright-mobile-agent';

export default defineConfig<AgentOptions>({
  outputDir: '../../test-results/ios',
  timeout: 180_000,
  reporter: [['list'], ['../../dist/reporter/index.js'], ['html', { open: 'never' }]],
  // Settings is part of the system, so it is restarted and never cleared.
  use: { platform: 'ios', mobileApp: 'com.apple.Preferences', appReset: 'relaunch' },
});
