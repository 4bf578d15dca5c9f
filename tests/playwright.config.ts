import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../test-results/package',
  forbidOnly: !!process.env.CI,
  snapshotPathTemplate: '{testDir}/snapshots/{arg}{ext}',
  workers: 2,
  reporter: 'dot',
  projects: [
    { name: 'unit', testDir: 'unit' },
    { name: 'device', testDir: 'device', timeout: 90_000 },
    { name: 'native', testDir: 'native', timeout: 120_000 },
    { name: 'agent', testDir: 'agent', timeout: 90_000, fullyParallel: true },
    { name: 'player', testDir: 'player' },
    { name: 'runner', testDir: 'runner', timeout: 180_000 },
    { name: 'live', testDir: 'live', timeout: 180_000 },
    { name: 'compat', testDir: 'compat', testIgnore: '**/stored/**', timeout: 180_000 },
    { name: 'install', testDir: 'install', timeout: 900_000 },
  ],
});
