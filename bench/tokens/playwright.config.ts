import { defineConfig } from '@playwright/test';

// Playwright runs this benchmark only because it can load the test doubles, which are TypeScript.
export default defineConfig({
  testMatch: '*.bench.ts',
  outputDir: '../../test-results/bench-tokens',
  timeout: 180_000,
  reporter: './reporter.ts',
});
