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
  reporter: 'dot',
  projects: [
    { name: 'unit', testDir: 'unit', ...inOrder },
    { name: 'device', testDir: 'device', timeout: 90_000, ...inOrder },
    { name: 'native', testDir: 'native', timeout: 120_000, ...inOrder },
    { name: 'agent', testDir: 'agent', timeout: 90_000, ...inOrder },
    { name: 'live', testDir: 'live', timeout: 180_000, ...inOrder },
    { name: 'player', testDir: 'player' },
    { name: 'compat', testDir: 'compat', testIgnore: '**/stored/**', timeout: 180_000 },
    { name: 'install', testDir: 'install', timeout: 900_000 },
    { name: 'runner', testDir: 'runner', timeout: 180_000 },
  ],
});
