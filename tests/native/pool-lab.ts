import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { writeAdb } from '../doubles/phone-tools.js';
import { startSite } from '../doubles/site.js';
import { startPhones } from '../phone/index.js';
import { COUNTER } from '../runner/counter.js';
import { test as base } from '../runner/project.js';

export { expect, type Run } from '../runner/project.js';

export const APP = 'com.example.counter';
export const UDIDS = ['emulator-5554', 'emulator-5556'] as const;

async function openLab() {
  const site = await startSite(COUNTER + '<p>A line</p>'.repeat(60));
  const phones = await startPhones({
    phones: UDIDS.map((udid) => ({ platform: 'android', udid })),
    apps: [{ id: APP, url: site.url }],
  });
  const folder = mkdtempSync(path.join(tmpdir(), 'lab-'));
  writeAdb(
    folder,
    UDIDS.map((udid) => `${udid} device`),
  );
  return {
    phones,
    /** A run with these finds the two phones through adb, and meets no other run's leases. */
    env: { ...phones.env, ANDROID_HOME: folder, TMPDIR: folder },
    use: { platform: 'android', appId: APP, appium: phones.url, appReset: 'relaunch' },
    async close() {
      await phones.stop();
      site.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const test = base.extend<object, { lab: Awaited<ReturnType<typeof openLab>> }>({
  lab: [
    async ({}, use) => {
      const lab = await openLab();
      await use(lab);
      await lab.close();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
});
