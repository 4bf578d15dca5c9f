import { shortHash } from '../../core/digest.js';
import { ConfigError, DeviceError } from '../../core/errors.js';
import type { DeviceSettings, Platform, PoolDevice } from '../../core/settings.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { type Capabilities, mergeCapabilities } from '../appium/capabilities.js';
import { type Server, serverOf } from '../grids/server.js';
import { discover, FINDERS, type Found, type NativePlatform } from './discovery.js';

/** A phone that a test could run on. */
export interface Phone {
  name: string;
  /** The same for one phone in every run on this machine, whatever each config calls it. */
  key: string;
  platform: Platform;
  udid?: string;
  model?: string;
  server: Server;
  /** The option `capabilities`, and the phone's own over them. */
  capabilities: Capabilities;
  viewOnly: boolean;
  /** False where every session has a device to itself: a browser, or whichever phone a grid picks. */
  needsLease: boolean;
}

/** The capabilities by which Appium finds a phone that has no udid yet, and boots it. */
const BOOTS: Record<Platform, string[]> = {
  android: ['appium:avd'],
  ios: ['appium:deviceName', 'appium:platformVersion'],
  web: [],
};

/** The phones that would do for these settings. There is at least one. */
export async function phonesFor(settings: DeviceSettings): Promise<Phone[]> {
  const listed = listedPhones(settings);
  if (listed) return connected(chosen(listed, settings));
  return chosen(await unlistedPhones(settings), settings);
}

/** Throws where no wait could bring this many. */
export function expectEnough(phones: Phone[], wanted: number, settings: DeviceSettings): void {
  const { platform, deviceName, devicePool, capabilities } = settings;
  const [first] = phones;
  if (!first || phones.length >= wanted) return;
  const asked = `The tag @devices:${wanted} asks for ${wanted} phones at once, but`;
  const pin = devicePool || platform === 'web' ? undefined : pinOf(first, capabilities);
  if (pin)
    throw new ConfigError(
      `${asked} '${pin}' in capabilities names one phone.\nRemove it, or list the phones in devicePool, each with its own udid.`,
    );
  if (!first.needsLease) return;
  const advice =
    deviceName === undefined
      ? 'Connect more, or add them to devicePool. One that is view-only or not connected does not count.'
      : `deviceName is ${quote(deviceName)}, which holds for each of them. Remove it for this test.`;
  throw new ConfigError(
    `${asked} the pool has only ${phones.length} for '${platform}': ${phones.map(titleOf).join(', ')}.\n${advice}`,
  );
}

/** The capability that holds every session to one phone. On a grid, a model or a version may match many. */
function pinOf({ needsLease, platform }: Phone, capabilities: Capabilities): string | undefined {
  return ['appium:udid', ...(needsLease ? BOOTS[platform] : [])].find((key) => capabilities[key] !== undefined);
}

function phoneOf(settings: DeviceSettings, name: string, entry: PoolDevice): Phone {
  const { platform } = settings;
  const named = entry.udid && platform !== 'web' ? { 'appium:udid': entry.udid } : {};
  const capabilities = mergeCapabilities(settings.capabilities, { ...named, ...entry.capabilities });
  const server = serverOf(entry.appium ?? settings.appium, capabilities);
  const udid = typeof capabilities['appium:udid'] === 'string' ? capabilities['appium:udid'] : undefined;
  const phone = { name, platform, udid, server, capabilities, viewOnly: entry.viewOnly ?? false, needsLease: true };
  return { ...phone, key: shortHash(JSON.stringify([platform, ...identityOf(phone, settings.projectDir)])) };
}

function identityOf({ name, platform, udid, server, capabilities }: Omit<Phone, 'key'>, projectDir: string): unknown[] {
  if (!server.isLocal) return [server.origin, udid ?? name];
  if (platform === 'web') return [projectDir, name];
  // With no udid, one server's choice of phone cannot be told from another's.
  return udid ? [udid] : [server.origin, ...BOOTS[platform].map((key) => capabilities[key])];
}

function listedPhones(settings: DeviceSettings): Phone[] | undefined {
  const { devicePool, platform } = settings;
  if (!devicePool) return undefined;
  const phones = Object.entries(devicePool)
    .filter(([, entry]) => (entry.platform ?? platform) === platform)
    .map(([name, entry]) => phoneOf(settings, name, entry));
  if (!phones.length && platform === 'web') return undefined;
  if (!phones.length)
    throw new ConfigError(
      `devicePool has no phone for '${platform}'. Add one, or remove the option to have phones found.`,
    );
  for (const phone of phones) {
    const first = phones.find(({ key }) => key === phone.key);
    if (first && first !== phone)
      throw new ConfigError(
        `In devicePool, ${quote(first.name)} and ${quote(phone.name)} would be the same phone. Give each its own udid.`,
      );
  }
  return phones;
}

async function unlistedPhones(settings: DeviceSettings): Promise<Phone[]> {
  const { platform } = settings;
  const any = phoneOf(settings, "the server's phone", {});
  if (platform === 'web' || !any.server.isLocal) return [{ ...any, needsLease: false }];
  const named = [any.udid, ...BOOTS[platform].map((key) => any.capabilities[key])].find((name) => name !== undefined);
  if (typeof named === 'string') return [{ ...any, name: named }];
  // A server that the user started has an environment of its own, in which it may find what this process cannot.
  const found = await discover(platform);
  if (!found && settings.appium) return [any];
  const ready = found?.filter(({ fault }) => !fault) ?? [];
  if (!ready.length) throw noPhone(platform, found);
  return ready.map(({ udid, model }) => ({ ...phoneOf(settings, udid, { udid }), model }));
}

/** A view-only phone goes only to a test that asks for it, or that can get no other, so no test fails by chance. */
function chosen(phones: Phone[], { deviceName, viewOnly }: DeviceSettings): Phone[] {
  if (deviceName === undefined) {
    const usable = phones.filter((phone) => viewOnly || !phone.viewOnly);
    return usable.length ? usable : phones;
  }
  if (!phones[0]?.needsLease)
    throw new ConfigError(
      `deviceName asks for ${quote(deviceName)} of devicePool, but there is no such pool. ` +
        "To ask a grid for a model, set 'appium:deviceName' in capabilities.",
    );
  const asked = phones.filter(({ name, udid, model }) => [name, udid, model].includes(deviceName));
  if (asked.length) return asked;
  const names = phones.flatMap(({ name, model }) => (model ? [name, model] : [name]));
  throw new ConfigError(
    `deviceName is ${quote(deviceName)}, but the phones are ${phones.map(titleOf).join(', ')}.${didYouMean(deviceName, names)}`,
  );
}

/** Leaves out the phones that adb would not find. Only a server that we start is sure to use this machine's adb. */
async function connected(phones: Phone[]): Promise<Phone[]> {
  const isOurs = ({ platform, udid, server, capabilities }: Phone) =>
    platform === 'android' &&
    udid !== undefined &&
    !server.address &&
    !['appium:avd', 'appium:remoteAdbHost', 'appium:adbPort'].some((key) => key in capabilities);
  const found = phones.some(isOurs) ? await discover('android').catch(() => undefined) : undefined;
  if (!found) return phones;
  const stateOf = ({ udid = '' }: Phone) =>
    found.find((each) => each.udid === udid) ?? { udid, fault: 'is not connected' };
  const ready = phones.filter((phone) => !isOurs(phone) || !stateOf(phone).fault);
  if (!ready.length) throw noPhone('android', phones.map(stateOf));
  return ready;
}

function noPhone(platform: NativePlatform, found: Found[] | undefined): DeviceError {
  const faults = (found ?? []).map(({ udid, fault }) => `\n${udid} ${fault}.`).join('');
  return new DeviceError(
    `There is no phone for '${platform}'.${faults}\n\n${FINDERS[platform][found ? 'ifEmpty' : 'ifMissing']}\n` +
      "For phones elsewhere, set `appium` to their server's URL, and name them in `devicePool` if it is on loopback.",
  );
}

export function titleOf({ name, model }: Phone): string {
  return model ? `${name} (${model})` : name;
}
