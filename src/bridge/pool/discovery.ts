import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import type Which from 'which';
import { z } from 'zod/v4';
import { DeviceError, messageOf } from '../../core/errors.js';

const require = createRequire(import.meta.url);

export type NativePlatform = 'android' | 'ios';

export interface Found {
  udid: string;
  /** A phone's model, or a simulator's name. */
  model?: string;
  /** Why it cannot be used, as the rest of a sentence about it. */
  fault?: string;
}

interface Finder {
  /** Where the program may be, with the likeliest first. */
  places(): string[];
  args: string[];
  parse(output: string): Found[];
  ifMissing: string;
  ifEmpty: string;
}

/** Enough for adb to start its daemon, or for the simulator service to wake. */
const TIMEOUT = 60_000;

const ADB_FAULTS: Record<string, string> = {
  offline: 'is offline: let it finish starting, or run `adb reconnect offline`',
  unauthorized: 'is unauthorized: unlock it and allow USB debugging',
  no: 'is closed to this user: add a udev rule for it',
};

const simulators = z.object({
  devices: z.record(z.string(), z.array(z.object({ udid: z.string(), name: z.string(), state: z.string() }))),
});

export const FINDERS: Record<NativePlatform, Finder> = {
  android: {
    places: () => [
      ...[process.env.ANDROID_HOME, process.env.ANDROID_SDK_ROOT].flatMap((sdk) =>
        sdk ? [path.join(sdk, 'platform-tools', 'adb')] : [],
      ),
      'adb',
    ],
    args: ['devices', '-l'],
    parse: parseAdb,
    ifMissing:
      "adb is not in ANDROID_HOME, ANDROID_SDK_ROOT or PATH. Install the Android SDK's platform tools and set ANDROID_HOME.",
    ifEmpty:
      'Start an emulator (`emulator -avd NAME`) or plug in a phone with USB debugging on, until `adb devices` lists it.',
  },
  ios: {
    places: () => ['xcrun'],
    args: ['simctl', 'list', 'devices', 'booted', '--json'],
    parse: parseSimctl,
    ifMissing: 'xcrun is not on the PATH. Simulators need a Mac with Xcode.',
    ifEmpty: 'Boot a simulator (`xcrun simctl boot NAME`), or give the udid of a real iPhone in `devicePool`.',
  },
};

/** The path of adb or xcrun. */
export function toolOf(platform: NativePlatform): string | undefined {
  const which = require('which') as typeof Which;
  return FINDERS[platform]
    .places()
    .map((place) => which.sync(place, { nothrow: true }))
    .find((found) => found !== null);
}

/** The phones that this machine sees. Undefined where it lacks the program that would tell. */
export async function discover(platform: NativePlatform): Promise<Found[] | undefined> {
  const finder = FINDERS[platform];
  const program = toolOf(platform);
  if (!program) return undefined;
  try {
    const { stdout } = await promisify(execFile)(program, finder.args, { timeout: TIMEOUT, windowsHide: true });
    return finder.parse(stdout);
  } catch (error) {
    throw new DeviceError(
      `\`${[program, ...finder.args].join(' ')}\` did not list the phones. Run it by hand to see why, or name the ` +
        `phones in \`devicePool\`.\n\n${messageOf(error).trim()}`,
    );
  }
}

function parseAdb(output: string): Found[] {
  const [, list = ''] = output.split(/^List of devices attached.*$/m);
  // A phone that is paired over Wi-Fi may have a space in its serial.
  const rows = list.matchAll(
    /^([^*\s].*?)[ \t]+(device|offline|unauthorized|authorizing|connecting|no|recovery|rescue|sideload|bootloader)(?=\s|$)(.*)/gm,
  );
  return Array.from(rows, ([, udid = '', state = '', details = '']) => ({
    udid,
    model: /\bmodel:(\S+)/.exec(details)?.[1]?.replaceAll('_', ' '),
    fault: state === 'device' ? undefined : (ADB_FAULTS[state] ?? `is not ready: adb says "${state}"`),
  }));
}

function parseSimctl(output: string): Found[] {
  return Object.entries(simulators.parse(JSON.parse(output)).devices)
    .flatMap(([runtime, devices]) => (/\biOS\b/.test(runtime) ? devices : []))
    .filter(({ state }) => state === 'Booted')
    .map(({ udid, name }) => ({ udid, model: name }));
}
