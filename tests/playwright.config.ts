import { defineConfig } from '@playwright/test';

/**
 * A worker masks every secret that it has ever met, so what a test sees depends on the tests before it. These projects
 * run the package in their own process, and one worker each keeps that the same in every run.
 */
const inOrder = { workers: 1 };

export default defineConfig({
  outputDir: '../test-results/package',
  forbidOnly: !!process.env.CI,
  snapshotPathTemplate: '{testDir}/snapshots/{arg}{ext}',
  workers: 2,
  // It is only there to end a test that hangs, so it leaves room for a machine that is several times slower.
  timeout: 300_000,
  reporter: 'dot',
  projects: [
    { name: 'unit', testDir: 'unit', ...inOrder },
    { name: 'device', testDir: 'device', ...inOrder },
    { name: 'native', testDir: 'native', ...inOrder },
    { name: 'agent', testDir: 'agent', ...inOrder },
    { name: 'live', testDir: 'live', ...inOrder },
    { name: 'player', testDir: 'player' },
    { name: 'compat', testDir: 'compat', testIgnore: '**/stored/**' },
    { name: 'install', testDir: 'install', timeout: 900_000 },
    { name: 'runner', testDir: 'runner' },
  ],
});
