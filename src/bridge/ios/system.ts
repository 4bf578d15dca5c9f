import { DeviceError } from '../../core/errors.js';
import type { Reader } from '../native/reader.js';
import type { Remote } from '../native/remote.js';
import { present } from '../native/sensor.js';
import { missingDial } from '../system/refusals.js';
import type { Dial, OwnRegion, Place, System } from '../system/system.js';
import type { IosApps } from './apps.js';
import { iosStorage } from './storage.js';

const NO_NETWORK =
  "iOS lets no program switch its network, and a simulator uses the Mac's. Have the app act offline on " +
  'device.launch({ extras }), or skip this test on iOS.';
const NO_SENSOR =
  "A real iPhone lets no program use Face ID or Touch ID. Use a simulator, or the app's way in by passcode.";
const NO_CLIPBOARD =
  'A real iPhone gives its clipboard only to the app in front, and tells others that it is empty. ' +
  'Use a simulator, or have a goal type the text or paste it.';
const NOT_ENROLLED =
  'The simulator knows no face or finger. Call device.enrollBiometric() before the app asks for one.';

/** No command tells which of them a simulator has. */
const SENSORS = ['faceId', 'touchId'];

export function iosSystem({ remote, reader, apps }: { remote: Remote; reader: Reader; apps: IosApps }): System {
  const onSimulator = async <T = void>(refusal: string, method: string, parameters?: object) => {
    if (!(await apps.onSimulator())) throw new DeviceError(refusal);
    return remote.mobile<T>(method, parameters);
  };
  const isEnrolled = () => onSimulator<boolean>(NO_SENSOR, 'isBiometricEnrolled');
  return {
    dials: {
      network: missingDial(NO_NETWORK),
      location: location(remote),
      clipboard: {
        read: () => onSimulator<string>(NO_CLIPBOARD, 'getPasteboard'),
        write: (content) => onSimulator(NO_CLIPBOARD, 'setPasteboard', { content }),
        advice: 'Turn off Automatically Sync Pasteboard in the Edit menu of Simulator.',
      },
      enrolment: { read: isEnrolled, write: (isEnabled) => onSimulator(NO_SENSOR, 'enrollBiometric', { isEnabled }) },
    },
    storage: iosStorage(remote, apps),
    launchWith: (launch) => apps.launchWith(launch),
    async answerBiometric(match) {
      if (!(await isEnrolled())) throw new DeviceError(NOT_ENROLLED);
      const ways = SENSORS.map((type) => () => remote.mobile('sendBiometricMatch', { type, match }));
      await present(reader, ways);
    },
    region: () => region(remote),
  };
}

function location(remote: Remote): Dial<Place | null> {
  return {
    async read() {
      const { latitude, longitude } = await remote.mobile<Record<keyof Place, number | null>>('getSimulatedLocation');
      return latitude === null || longitude === null ? null : { latitude, longitude };
    },
    write: (place) => (place ? remote.mobile('setSimulatedLocation', place) : remote.mobile('resetSimulatedLocation')),
    advice: 'It needs iOS 16.4 and Xcode 14.3, or later ones.',
  };
}

/** A locale is written as "de_DE" or "en_US@rg=gbzzzz". On an iPhone only the app is given another. */
async function region(remote: Remote): Promise<OwnRegion> {
  const info = await remote.mobile<{ isSimulator: boolean; currentLocale?: string; timeZone?: string }>('deviceInfo');
  const locale = info.currentLocale?.replace(/@.*/, '').replaceAll('_', '-');
  return { locale, timezoneId: info.timeZone, isSpared: !info.isSimulator };
}
