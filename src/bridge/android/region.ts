import { DeviceError } from '../../core/errors.js';
import type { Region } from '../../core/moment.js';
import { canonicalZone } from '../native/region.js';

/** Of the driver's `deviceInfo`. A locale is as Java writes it, such as zh_TW_#Hant. */
export interface RegionInfo {
  locale?: string;
  timeZone?: string;
}

/** The driver takes only the places that its Node lists. This one is on UTC all year. */
const UTC_PLACE = 'Africa/Abidjan';

/** The zone by the name that the driver knows. */
export function placeFor(zone: string): string {
  if (Intl.supportedValuesOf('timeZone').includes(zone)) return zone;
  const canonical = canonicalZone(zone) ?? zone;
  return /^(Etc\/)?(UTC|GMT)$/.test(canonical) ? UTC_PLACE : canonical;
}

export function regionOf({ locale = '', timeZone }: RegionInfo): Region {
  const [, language, region, script] = /^([a-z]+)(?:_([A-Z\d]+))?(?:_#([A-Z][a-z]{3}))?/.exec(locale) ?? [];
  return { locale: language && [language, script, region].filter(Boolean).join('-'), timezoneId: timeZone };
}

/** The driver checks the locale that it has set, but not the zone. */
export function expectZone({ timeZone }: RegionInfo, wanted: string): void {
  if (!timeZone || canonicalZone(placeFor(timeZone)) === canonicalZone(placeFor(wanted))) return;
  throw new DeviceError(
    `The phone was told to use the time zone ${wanted}, but is still in ${timeZone}. Turn its automatic time zone off, ` +
      "or on a cloud use the vendor's own capability in place of `timezoneId`.",
  );
}
