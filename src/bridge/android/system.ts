import { DeviceError } from '../../core/errors.js';
import type { DeviceSettings } from '../../core/settings.js';
import { CommandError } from '../appium/endpoint.js';
import type { Reader } from '../native/reader.js';
import { type Remote, unlessRefused } from '../native/remote.js';
import { present } from '../native/sensor.js';
import { missingDial } from '../system/refusals.js';
import type { Dial, Network, Place, System } from '../system/system.js';
import type { AndroidApps } from './apps.js';
import { regionOf } from './region.js';
import { androidStorage } from './storage.js';

/** The finger that the user has enrolled, and one that no one would. */
const FINGERS = { known: 1, unknown: 9999 };
const LOCATION_SERVICE = 'io.appium.settings/.LocationService';
/** Where a new emulator is. One cannot be made to forget a position. */
const EMULATOR_HOME: Place = { latitude: 37.422, longitude: -122.084 };
const OVER_THE_AIR = /^(?!127\.|localhost:)[\w.-]+:\d+$|\._adb-tls-connect\./;

const NO_ENROLMENT =
  'Android lets no program enrol a finger. Do it once by hand on the emulator, in Settings under Security, ' +
  `with \`adb emu finger touch ${FINGERS.known}\` for each touch, and call this only on other platforms.`;

export function androidSystem(
  { remote, reader, apps }: { remote: Remote; reader: Reader; apps: AndroidApps },
  settings: DeviceSettings,
): System {
  return {
    dials: {
      network: network(remote),
      location: location(remote, settings),
      clipboard: clipboard(remote),
      enrolment: missingDial(NO_ENROLMENT),
    },
    storage: androidStorage(remote),
    launchWith: (launch) => apps.launchWith(launch),
    answerBiometric: (isMatch) => present(reader, [() => touchSensor(remote, isMatch)]),
    region: async () => regionOf(await remote.mobile('deviceInfo')),
  };
}

function network(remote: Remote): Dial<Network> {
  if (OVER_THE_AIR.test(String(remote.capability('deviceUDID'))))
    return missingDial(
      'adb reaches this phone over the network, and would lose it. Connect it by USB, or use an emulator.',
    );
  return {
    read: () => remote.mobile('getConnectivity'),
    write: (switches) => remote.mobile('setConnectivity', switches),
    advice: 'Some makes of phone let no program switch Wi-Fi or mobile data. Use an emulator.',
  };
}

function location(remote: Remote, { emulation }: DeviceSettings): Dial<Place | null> {
  const move = (place: Place | null) => remote.mobile('setGeolocation', place ?? EMULATOR_HOME);
  return {
    async read() {
      await remote.mobile('refreshGpsCache', { timeoutMs: 0 }).catch(unlessRefused);
      const fix = await remote.mobile<Place>('getGeolocation').catch(unlessRefused);
      return fix ? { latitude: fix.latitude, longitude: fix.longitude } : null;
    },
    write: move,
    async restore(place) {
      // With no fix the driver says zero, or the least number above it.
      await move(place && Math.hypot(place.latitude, place.longitude) > 1e-9 ? place : null);
      // A real phone is fed its position by this service. The driver's resetGeolocation does nothing.
      if (!emulation.geolocation)
        await remote.mobile('stopService', { component: LOCATION_SERVICE }).catch(unlessRefused);
    },
    advice:
      'Turn Location on, and on a real phone choose Appium Settings as the mock location app in the developer options.',
  };
}

function clipboard(remote: Remote): Dial<string> {
  return {
    read: async () => Buffer.from(await remote.mobile<string>('getClipboard'), 'base64').toString(),
    write: (text) => remote.mobile('setClipboard', { content: Buffer.from(text).toString('base64') }),
    advice: 'Check that the phone is unlocked, and has the Appium Settings app.',
  };
}

async function touchSensor(remote: Remote, isMatch: boolean): Promise<void> {
  const fingerprintId = isMatch ? FINGERS.known : FINGERS.unknown;
  await remote.mobile('fingerprint', { fingerprintId }).catch((error: unknown) => {
    if (!(error instanceof CommandError && /only available for emulators/.test(error.reason))) throw error;
    throw new DeviceError(
      "A real phone lets no program touch its sensor. Use an emulator, or the app's way in by PIN.",
    );
  });
}
