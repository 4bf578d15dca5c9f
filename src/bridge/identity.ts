import type { DeviceRecord } from '../core/record.js';
import type { Platform } from '../core/settings.js';
import type { Device } from './device.js';

/** Which phone this is, by what its driver answered when the session began. Drivers and grids each have their own keys. */
export function identify({ driver, appId }: Device, platform: Platform): DeviceRecord {
  const answered = new Map<string, unknown>(Object.entries(driver.capabilities));
  const first = (...keys: string[]) =>
    keys
      .flatMap((key) => [answered.get(key), answered.get(`appium:${key}`)])
      .find((value): value is string => typeof value === 'string' && value !== '');
  const app = appId || undefined;
  if (platform === 'web') return { name: 'Chrome', platform, phone: 'Chrome', version: first('browserVersion'), app };
  const phone = first('deviceModel', 'deviceName');
  return {
    name: first('udid', 'deviceUDID') ?? phone ?? platform,
    platform,
    phone,
    version: first('platformVersion'),
    app,
  };
}
