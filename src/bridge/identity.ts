import type { DeviceRecord } from '../core/record.js';
import type { Platform } from '../core/settings.js';
import type { Device } from './device.js';

/** What the driver answered when the session began. Drivers and grids each have their own keys. */
function firstAnswer({ driver }: Device, ...keys: string[]): string | undefined {
  const answered = new Map<string, unknown>(Object.entries(driver.capabilities));
  return keys
    .flatMap((key) => [answered.get(key), answered.get(`appium:${key}`)])
    .find((value): value is string => typeof value === 'string' && value !== '');
}

export function udidOf(device: Device): string | undefined {
  return firstAnswer(device, 'udid', 'deviceUDID');
}

/** Which phone this is. */
export function identify(device: Device, platform: Platform): DeviceRecord {
  const first = (...keys: string[]) => firstAnswer(device, ...keys);
  const app = device.appId || undefined;
  if (platform === 'web') return { name: 'Chrome', platform, phone: 'Chrome', version: first('browserVersion'), app };
  const phone = first('deviceModel', 'deviceName');
  return {
    name: udidOf(device) ?? phone ?? platform,
    platform,
    phone,
    version: first('platformVersion'),
    app,
  };
}
