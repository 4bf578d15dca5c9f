// An Appium server as a user might run it: at the level debug, with its log in a file.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { startPhones } from '../phone/index.js';
import { ROOT } from './project.js';

const APP = 'com.example.app';

/** `use` holds the options that reach the app at `site` through it. */
export async function startLoggingAppium(platform, site, logFile) {
  if (platform === 'web') return { ...(await forChrome(logFile)), use: { baseURL: site } };
  const udid = randomUUID();
  const { url, stop, all } = await startPhones({
    apps: [{ id: APP, url: site }],
    phones: [{ platform, udid }],
    logFile,
  });
  return { url, stop, phone: all[0], use: { platform, mobileApp: APP, devicePool: { phone: { udid } } } };
}

async function forChrome(logFile) {
  const { appium, driver } = findInstallation(ROOT, 'appium-chromium-driver');
  const home = mkdtempSync(path.join(tmpdir(), 'pma-'));
  mkdirSync(path.join(home, 'node_modules'));
  symlinkSync(driver, path.join(home, 'node_modules', path.basename(driver)), 'junction');
  const port = await sparePort();
  const args = ['--address=127.0.0.1', `--port=${port}`, '--log-level=debug', `--log=${logFile}`];
  const guard = spawn(
    process.execPath,
    [path.join(ROOT, 'dist/bridge/appium/guard.js'), home, path.join(appium, 'index.js'), ...args],
    {
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      env: { ...process.env, APPIUM_HOME: home, TMPDIR: home },
    },
  );
  const gone = once(guard, 'exit');
  const url = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${url}/status`)).toPass({ timeout: 90_000 });
  return {
    url,
    async stop() {
      guard.disconnect();
      await gone;
    },
  };
}
