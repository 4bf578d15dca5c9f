import type { Region } from '../core/moment.js';
import type { Device } from './device.js';

export type KnownRegion = Region & { locale: string };

const asked = new WeakMap<Device['driver'], Promise<Region>>();

function isKnown(...given: ConstructorParameters<typeof Intl.DateTimeFormat>): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat(...given));
  } catch {
    return false;
  }
}

/** Drops what Intl does not know. */
function understood({ locale, timezoneId }: Region): Region {
  return {
    locale: isKnown(locale) ? locale : undefined,
    timezoneId: isKnown('en', { timeZone: timezoneId }) ? timezoneId : undefined,
  };
}

function ask({ driver, system }: Device): Promise<Region> {
  // Some grids do not pass the command on.
  const answer = asked.get(driver) ?? system.region().then(understood, () => ({}));
  asked.set(driver, answer);
  return answer;
}

/** The options where they are set, and otherwise a phone's own, which it is asked for once. Chrome has this machine's. */
export async function regionOf(device: Device, { locale, timezoneId }: Region): Promise<KnownRegion> {
  const own = locale && timezoneId ? {} : await ask(device);
  return {
    locale: locale ?? own.locale ?? new Intl.DateTimeFormat().resolvedOptions().locale,
    timezoneId: timezoneId ?? own.timezoneId,
  };
}
