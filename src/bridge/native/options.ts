import { ConfigError, DeviceError } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import type { DeviceSettings } from '../../core/settings.js';
import { didYouMean } from '../../core/suggest.js';
import type { Capabilities } from '../appium/capabilities.js';
import { serverOf } from '../grids/server.js';
import { canonicalZone } from './region.js';

/** In seconds. It outlasts any model or pause, and still frees the phone of a worker that was killed. */
const IDLE_TIMEOUT = 3600;

export type AppKind = 'installed' | 'file' | 'on a grid';

/** A URL counts as a file, since Appium downloads it, except on a cloud, which installs it as it does its own. */
export function kindOf({ app, appId, appium, capabilities }: DeviceSettings): AppKind {
  if (!app || app === appId) return 'installed';
  return /^(bs|lt|storage|sauce-storage):/.test(app) || serverOf(appium, capabilities).vendor ? 'on a grid' : 'file';
}

export function sharedCapabilities(settings: DeviceSettings): Capabilities {
  const { app, viewOnly, emulation, platform } = settings;
  if (emulation.viewport && !viewOnly) {
    throw new ConfigError(
      `The \`viewport\` option is set, but on platform '${platform}' the screen is the phone's own. ` +
        "Set it only in projects whose platform is 'web', or to null in this one.",
    );
  }
  // iOS would take an unknown zone for UTC, and say nothing.
  if (emulation.timezoneId && !canonicalZone(emulation.timezoneId)) {
    throw new ConfigError(
      `The \`timezoneId\` option is "${emulation.timezoneId}", which is no time zone. Use one such as 'Europe/London'.`,
    );
  }
  return {
    'appium:newCommandTimeout': IDLE_TIMEOUT,
    // What is reset is up to `appReset`, also when a session starts anew after a failed test.
    'appium:noReset': true,
    ...(!viewOnly && kindOf(settings) !== 'installed' && { 'appium:app': app }),
  };
}

/** A driver setting as the user has given it, in either of Appium's two forms. */
export function givenSetting({ capabilities }: DeviceSettings, name: string): unknown {
  const all = capabilities['appium:settings'];
  return capabilities[`appium:settings[${name}]`] ?? (isRecord(all) ? all[name] : undefined);
}

export function missingAppId(): ConfigError {
  return new ConfigError(
    "The app's id cannot be told from `mobileApp`. Set the `appId` option to its package or bundle id.",
  );
}

/** What a platform calls the permission that Playwright knows by this name. */
export function permissionIn<T>(table: Record<string, T>, name: string): T {
  const known = Object.keys(table);
  if (known.includes(name)) return table[name] as T;
  throw new DeviceError(`A phone has no permission "${name}".${didYouMean(name, known)} It has ${known.join(', ')}.`);
}

export function adviceFrom(table: [RegExp, string][]): (reason: string) => string | undefined {
  return (reason) => table.find(([sign]) => sign.test(reason))?.[1];
}
