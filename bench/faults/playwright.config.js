import { programme } from './programme.js';

/** @type {import('@playwright/test').PlaywrightTestConfig} */
const config = {
  // Longer than a command's own bound, so that the bound is what ends a hang.
  timeout: 120_000,
  workers: 1,
  reporter: 'json',
  quiet: true,
  // Playwright would compile the package anew for every runner, as it is not in node_modules here.
  build: { external: ['**/dist/**'] },
  use: { actionTimeout: 2000, ...programme.use },
};

export default config;
