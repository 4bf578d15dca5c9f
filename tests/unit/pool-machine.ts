import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base } from '@playwright/test';
import type { DeviceSettings } from '../../dist/core/settings.js';

export { expect } from '@playwright/test';

export const test = base.extend<{ machine: string }>({
  // A folder that is the temp folder and all of the PATH, so that no real phone or run is ever met.
  machine: [
    async ({}, use) => {
      const folder = mkdtempSync(path.join(tmpdir(), 'pool-'));
      const own = {
        PATH: folder,
        TMPDIR: folder,
        TEMP: folder,
        ANDROID_HOME: '',
        ANDROID_SDK_ROOT: '',
        CHROME_PATH: '',
        CHROMEDRIVER_PATH: '',
      };
      const outer = Object.keys(own).map((name) => [name, process.env[name]] as const);
      Object.assign(process.env, own);
      await use(folder);
      for (const [name, value] of outer) {
        if (value === undefined) delete process.env[name];
        else process.env[name] = value;
      }
      rmSync(folder, { recursive: true, force: true });
    },
    { auto: true },
  ],
});

export function settingsOf(overrides: Partial<DeviceSettings> = {}): DeviceSettings {
  const app = { app: 'com.example.shop', appId: 'com.example.shop' };
  const projectDir = path.resolve('/project');
  return { platform: 'android', ...app, capabilities: {}, headless: true, emulation: {}, projectDir, ...overrides };
}
