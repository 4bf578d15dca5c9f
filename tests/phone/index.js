// Simulated phones behind a real Appium server. See README.md.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { callRack } from './rack/client.js';
import { remotePhone } from './remote.js';

/** @import { App, Description } from './remote.js' */

export { remotePhone };

const here = (/** @type {string} */ file) => fileURLToPath(new URL(file, import.meta.url));
const HOST = '127.0.0.1';
const DRIVERS = ['appium-uiautomator2-driver', 'appium-xcuitest-driver'];

/** @type {Description[]} */
export const PHONES = [
  { platform: 'android', udid: 'emulator-5554' },
  { platform: 'android', udid: 'emulator-5556' },
  { platform: 'ios', udid: 'A1B2C3D4-0000-4000-8000-000000000001' },
  { platform: 'ios', udid: 'A1B2C3D4-0000-4000-8000-000000000002' },
  { platform: 'ios', udid: '00008110-000A1B2C3D4E5F60', isReal: true },
];

/**
 * Starts the phones in a process that cannot outlive this one.
 * @param {object} [options]
 * @param {Description[]} [options.phones]
 * @param {App[]} [options.apps] Installed on every phone.
 * @param {number | false} [options.port] Appium's. False starts none, for a product that starts its own with `env`.
 * @param {string} [options.logFile] Where Appium writes its log, at the level debug.
 */
export async function startPhones({ phones = PHONES, apps = [], port, logFile } = {}) {
  const rack = `http://${HOST}:${await sparePort()}/${randomUUID()}`;
  const appiumPort = port ?? (await sparePort());
  const stop = await startRack(rack, { phones, apps, appiumPort, logFile });
  const all = phones.map((phone) => ({ ...phone, ...remotePhone(rack, phone.udid) }));
  return {
    url: `http://${HOST}:${appiumPort}`,
    /** With these, a process finds the simulated drivers under the real ones' names, and they find the phones. */
    env: { PHONE_RACK: rack, NODE_PATH: here('drivers') },
    all,
    android: all.filter(({ platform }) => platform === 'android'),
    ios: all.filter(({ platform }) => platform === 'ios'),
    install: (/** @type {App} */ app) => Promise.all(all.map((phone) => phone.install(app))),
    stop,
  };
}

/**
 * @param {string} rack
 * @param {object} options Those of rack/main.js.
 */
async function startRack(rack, options) {
  const home = mkdtempSync(path.join(tmpdir(), 'phones-'));
  linkDrivers(home);
  const command = [here('../../dist/bridge/appium/guard.js'), home, here('rack/main.js'), JSON.stringify(options)];
  const guard = spawn(process.execPath, command, {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: { ...process.env, PHONE_RACK: rack, APPIUM_HOME: home, TMPDIR: home },
  });
  const gone = once(guard, 'exit');
  await new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [guard.stdout, guard.stderr]) {
      stream?.on('data', (text) => {
        if (process.env.PHONE_LOG) process.stderr.write(text);
        output = (output + text).slice(-4000);
        if (/^ready$/m.test(output)) resolve(undefined);
      });
    }
    void gone.then(() => reject(new Error(`The simulated phones did not start:\n${output}`)));
  });
  return async () => {
    // Chromium is closed first, or it would still write to the folder that the guard removes.
    await callRack(rack, 'stop', []).catch(() => {});
    if (guard.connected) guard.disconnect();
    await gone;
  };
}

/**
 * Makes a folder look as if both drivers were installed in it.
 * @param {string} folder
 */
export function linkDrivers(folder) {
  mkdirSync(path.join(folder, 'node_modules'), { recursive: true });
  for (const name of DRIVERS) symlinkSync(here(`drivers/${name}`), path.join(folder, 'node_modules', name), 'junction');
}

/**
 * Writes a build that a phone can install: an .apk or .ipa file, or an .app folder.
 * @param {string} file
 * @param {App} app
 */
export function writeAppFile(file, app) {
  const target = file.endsWith('.app') ? path.join(file, 'app.json') : file;
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(target, JSON.stringify(app));
  return file;
}
