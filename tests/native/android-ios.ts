import type { Device } from '../../dist/bridge/device.js';
import { DeviceHost } from '../../dist/bridge/host.js';
import { buildScreen } from '../../dist/screen/screen.js';
import { test as base, expect, find, names, ROOT } from '../device/phone.js';
import { APP, OTHER, PLATFORMS, rackFixtures } from './rack.js';

export { APP, expect, find, names, OTHER, PLATFORMS };

const PHONES = [
  ...[...PLATFORMS, ...PLATFORMS].map((platform) => ({ platform })),
  { platform: 'ios', isReal: true, windowShortBy: 120 },
];

export const test = base.extend({
  platform: ['android', { option: true }],

  ...rackFixtures(PHONES, (site) => {
    site.pages.set('/other', '<h1>Another app</h1>');
    return `${site.url}other`;
  }),

  /** Gives a platform's device, whose session all tests of the worker share. */
  shared: [
    async ({ rack }, use) => {
      const hosts = { android: new DeviceHost(), ios: new DeviceHost() };
      await use((platform) => hosts[platform].acquire(settingsFor(rack, rack[platform][0])));
      await Promise.all(Object.values(hosts).map((host) => host.close()));
    },
    { scope: 'worker' },
  ],

  device: async ({ shared, platform }, use) => use(await shared(platform)),

  /** A second phone, for a session with settings of its own. */
  spare: async ({ rack, platform }, use) => {
    const host = new DeviceHost();
    const phone = rack[platform][1];
    await use({ phone, host, connect: (settings = {}, on = phone) => host.acquire(settingsFor(rack, on, settings)) });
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
