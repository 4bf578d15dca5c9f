import { randomUUID } from 'node:crypto';
import type { Device } from '../../dist/bridge/device.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import { buildScreen } from '../../dist/screen/screen.js';
import { test as base, expect, find, names, ROOT } from '../device/phone.js';
import { startPhones } from '../phone/index.js';

export { expect, find, names };

export const APP = 'com.example.app';
export const OTHER = 'com.example.other';
export const PLATFORMS = ['android', 'ios'];

/** Leases hold across the machine, so each worker's phones have ids of their own. */
const describe = (platform, more = {}) => ({ platform, udid: randomUUID(), ...more });

export const test = base.extend({
  platform: ['android', { option: true }],

  rack: [
    async ({ site }, use) => {
      site.pages.set('/other', '<h1>Another app</h1>');
      const apps = [
        { id: APP, url: site.url, scheme: 'app' },
        { id: OTHER, url: `${site.url}other`, scheme: 'other' },
      ];
      const phones = [...PLATFORMS, ...PLATFORMS].map((platform) => describe(platform));
      const rack = await startPhones({
        apps,
        phones: [...phones, describe('ios', { isReal: true, windowShortBy: 120 })],
      });
      await use(rack);
      await rack.stop();
    },
    { scope: 'worker' },
  ],

  /** Gives a platform's device, whose session all tests of the worker share. */
  shared: [
    async ({ rack }, use) => {
      const hosts = { android: new DeviceHost(), ios: new DeviceHost() };
      await use((platform) => hosts[platform].acquire(settingsFor(rack, rack[platform][0])));
      await Promise.all(Object.values(hosts).map((host) => host.close()));
    },
    { scope: 'worker' },
  ],

  /** The simulated phone behind `device`. */
  phone: ({ rack, platform }, use) => use(rack[platform][0]),

  device: async ({ shared, platform }, use) => use(await shared(platform)),

  /** A second phone, for a session with settings of its own. */
  spare: async ({ rack, platform }, use) => {
    const host = new DeviceHost();
    const phone = rack[platform][1];
    await use({ phone, connect: (settings = {}, on = phone) => host.acquire(settingsFor(rack, on, settings)) });
    await host.close();
    await phone.wipe();
  },
});

function settingsFor({ url }, { platform, udid }, { capabilities = {}, ...settings } = {}) {
  const defaults = { platform, app: APP, appId: APP, appium: url, headless: true, emulation: {}, projectDir: ROOT };
  return { ...defaults, capabilities: { 'appium:udid': udid, ...capabilities }, ...settings };
}

export async function elements(device: Device, role: string) {
  return buildScreen(await device.look(2000)).elements.filter((element) => element.role === role);
}

export async function typeInto(device: Device, id: string, text: string) {
  await device.type(
    (await elements(device, 'field')).find((field) => field.id === id),
    text,
  );
}

export async function tapOn(device: Device, name: string) {
  await device.tap((await find(device, name)).point);
}

/** The commands that the phone gets during some work. */
export async function commandsOf(phone, work: () => Promise<unknown>): Promise<string[]> {
  await phone.clearCalls();
  await work();
  return (await phone.calls()).map(({ command }) => command);
}
