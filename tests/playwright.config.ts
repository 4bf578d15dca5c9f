import { defineConfig } from '@playwright/test';

/**
 * A worker masks every secret that it has ever met, so what a test sees depends on the tests before it. These projects
 * run the package in their own process, and one worker each keeps that the same in every run.
 */
const inOrder = { workers: 1 };
/** A timeout is only there to end a test that hangs, so it leaves room for a machine that is several times slower. */
const timeout = 300_000;

export default defineConfig({
  outputDir: '../test-results/package',
  forbidOnly: !!process.env.CI,
  snapshotPathTemplate: '{testDir}/snapshots/{arg}{ext}',
  workers: 2,
  reporter: 'dot',
  projects: [
    { name: 'unit', testDir: 'unit', ...inOrder },
    { name: 'device', testDir: 'device', timeout, ...inOrder },
    { name: 'native', testDir: 'native', timeout, ...inOrder },
    { name: 'agent', testDir: 'agent', timeout, ...inOrder },
    { name: 'live', testDir: 'live', timeout, ...inOrder },
    { name: 'player', testDir: 'player', timeout },
    { name: 'compat', testDir: 'compat', testIgnore: '**/stored/**', timeout },
    { name: 'install', testDir: 'install', timeout: 900_000 },
    { name: 'runner', testDir: 'runner', timeout },
  ],
});
