// What a rig's tests run on: Chrome or two simulated phones, and an Appium server unless the product starts its own.
import { randomUUID } from 'node:crypto';
import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { AppiumServer } from '../../dist/bridge/appium/server.js';
import { startPhones } from '../../tests/phone/index.js';
import { APP_ID } from './journey.js';

/**
 * @typedef {object} Devices
 * @property {string} url The shared server's.
 * @property {object} use Options for the config.
 * @property {Record<string, string>} env
 * @property {(id: string) => Promise<unknown>} loseSession
 * @property {() => Promise<string[]>} openSessions Those on phones. A browser's shows as its processes.
 * @property {() => Promise<void>} stop
 */

/** @param {import('./trial.js').Setup} setup @param {string} app Its URL. @returns {Promise<Devices>} */
export function startDevices({ platform, server }, app) {
  const isShared = server === 'shared';
  return platform === 'web' ? startBrowser(isShared, app) : startSimulated(platform, isShared, app);
}

/** @param {boolean} isShared @param {string} app @returns {Promise<Devices>} */
async function startBrowser(isShared, app) {
  const installation = findInstallation(import.meta.dirname, 'appium-chromium-driver');
  const server = isShared ? await AppiumServer.start(installation, new AbortController().signal) : undefined;
  const url = server?.endpoint.url.href ?? '';
  return {
    url,
    use: { baseURL: app, viewport: { width: 320, height: 400 } },
    env: {},
    loseSession: (id) => fetch(`${url}/session/${id}`, { method: 'DELETE' }),
    openSessions: async () => [],
    stop: async () => server?.stop(),
  };
}

/** @param {'android' | 'ios'} platform @param {boolean} isShared @param {string} app @returns {Promise<Devices>} */
async function startSimulated(platform, isShared, app) {
  const phones = [randomUUID(), randomUUID()].map((udid) => ({ platform, udid }));
  const rack = await startPhones({ phones, apps: [{ id: APP_ID, url: app }], port: isShared ? undefined : false });
  const sessions = () => Promise.all(rack.all.map(async (phone) => ({ phone, id: (await phone.state()).session?.id })));
  return {
    url: rack.url,
    use: { platform, appId: APP_ID, devicePool: Object.fromEntries(phones.map(({ udid }) => [udid, { udid }])) },
    env: rack.env,
    loseSession: async (id) => (await sessions()).find((each) => each.id === id)?.phone.loseSession(),
    openSessions: async () => (await sessions()).flatMap(({ id }) => id ?? []),
    stop: rack.stop,
  };
}
