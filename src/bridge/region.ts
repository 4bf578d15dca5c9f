import type { Region } from '../core/moment.js';
import type { Platform } from '../core/settings.js';
import type { Device } from './device.js';

/** What a test says of its device. */
export type Whereabouts = Region & { platform?: Platform };

export type KnownRegion = Region & { locale: string };

/** Android says `locale`, and iOS `currentLocale`. */
type DeviceInfo = Partial<Record<'locale' | 'currentLocale' | 'timeZone', string>>;

const asked = new WeakMap<Device['driver'], Promise<Region>>();

/** Drops what Intl does not know. A phone writes "de_DE", "zh_CN_#Hans" or "en_US@rg=gbzzzz". */
function understood({ locale, currentLocale = locale, timeZone }: DeviceInfo): Region {
  const tag = currentLocale?.replace(/(_#|@).*/, '').replaceAll('_', '-');
  const isKnown = (...given: ConstructorParameters<typeof Intl.DateTimeFormat>) => {
    try {
      return Boolean(new Intl.DateTimeFormat(...given));
    } catch {
      return false;
    }
  };
  return { locale: isKnown(tag) ? tag : undefined, timezoneId: isKnown('en', { timeZone }) ? timeZone : undefined };
}

function ask({ driver }: Device): Promise<Region> {
  const answer =
    asked.get(driver) ??
    // Some grids do not pass the command on.
    driver.executeScript('mobile: deviceInfo', []).then(understood, () => ({}));
  asked.set(driver, answer);
  return answer;
}

/** The options where they are set, and otherwise a phone's own, which it is asked for once. Chrome has this machine's. */
export async function regionOf(
  device: Device,
  { platform = 'web', locale, timezoneId }: Whereabouts,
): Promise<KnownRegion> {
  const own = platform === 'web' || (locale && timezoneId) ? {} : await ask(device);
  return {
    locale: locale ?? own.locale ?? new Intl.DateTimeFormat().resolvedOptions().locale,
    timezoneId: timezoneId ?? own.timezoneId,
  };
}
