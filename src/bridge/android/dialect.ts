import type { DeviceSettings } from '../../core/settings.js';
import type { Dialect } from '../dialect.js';
import { NativeDevice } from '../native/device.js';
import { adviceFrom, givenSetting, missingAppId } from '../native/options.js';
import { Reader } from '../native/reader.js';
import { ALIVE_TIMEOUT, Remote } from '../native/remote.js';
import { AndroidApps } from './apps.js';
import { androidCapabilities, MAX_DEPTH } from './capabilities.js';
import { AndroidInput } from './input.js';
import { androidRecorder } from './recorder.js';
import { expectZone, type RegionInfo } from './region.js';
import { androidSigns } from './signs.js';
import { androidSystem } from './system.js';

interface DeviceInfo extends RegionInfo {
  realDisplaySize: string;
  displayDensity: number;
}

/** The dots to an inch at which a pixel is one of Android's own density-independent units. */
const BASE_DENSITY = 160;

export const NO_JAVA = 'Java was not found. Install a JDK, and set JAVA_HOME to its folder.';
export const NO_BUILD_TOOLS = "The Android SDK has no build tools. Add them in Android Studio's SDK Manager.";
export const NO_SDK =
  'The Android SDK was not found. Install it, as Android Studio does, and set ANDROID_HOME to its folder.';
export const NO_ANDROID_APP = 'The app is not on the phone. Check its id, or set `mobileApp` to its .apk.';

const ADVICE: [RegExp, string][] = [
  [
    /Could not find a driver for/,
    'The Appium server has no UiAutomator2 driver. Run `appium driver install uiautomator2` where it runs, and restart it.',
  ],
  [/JAVA_HOME|'java(\.exe)?'/, NO_JAVA],
  [/Could not find '(aapt2?|apksigner|zipalign)/, NO_BUILD_TOOLS],
  [/ANDROID_HOME|ANDROID_SDK_ROOT|Android SDK root/, NO_SDK],
  [/unauthorized/i, 'The phone does not trust this computer yet. Unlock it, and allow USB debugging.'],
  [
    /connected Android device|not in the list of connected|Unable to find an active device|device offline/,
    'No such phone is connected. Start an emulator or plug a phone in, and check that `adb devices` lists it.',
  ],
  [/INSTALL_FAILED_NO_MATCHING_ABIS/, "The app is not built for this phone's processor. Use a build that is."],
  [/INSTALL_PARSE_FAILED_NO_CERTIFICATES/, 'The app is not signed. Use a debug build, or sign it with apksigner.'],
  [/Unable to resolve the launchable activity/, NO_ANDROID_APP],
  [
    /time zone identifier/,
    "Android does not know the `timezoneId` option's zone. Use a place, such as 'Europe/London'.",
  ],
  [
    /hidden.api.policy|WRITE_SECURE_SETTINGS/i,
    'The phone refuses a setting. Turn on "USB debugging (Security settings)" or "Disable permission monitoring" in its developer options.',
  ],
];

export const android: Dialect = {
  driverPackage: 'appium-uiautomator2-driver',
  capabilities: async (settings) => androidCapabilities(settings),
  advise: adviceFrom(ADVICE),
  lasting: ['locale', 'timezoneId'],
  recorder: androidRecorder,

  async connect(session, settings) {
    const info = await new Remote(session).mobile<DeviceInfo>('deviceInfo');
    const { timezoneId } = settings.emulation;
    if (timezoneId && !settings.viewOnly && !settings.capabilities['appium:timeZone']) expectZone(info, timezoneId);
    const { size, scale } = measure(info);
    const remote = new Remote(session, scale);
    const reader = new Reader(remote, {
      maxDepth: Number(givenSetting(settings, 'snapshotMaxDepth') ?? MAX_DEPTH),
      size,
    });
    const apps = new AndroidApps(remote, appIdOf(remote, settings), settings.capabilities);
    if (!settings.viewOnly) await emulate(remote, settings);
    const input = new AndroidInput(remote, reader);
    const system = androidSystem({ remote, reader, apps }, settings);
    return NativeDevice.connect(
      { remote, reader, apps, input, system, signs: androidSigns(remote, apps.id) },
      settings,
    );
  },

  // The server on the phone answers this, so its death shows too.
  isAlive: (session) =>
    session.get('/window/rect', ALIVE_TIMEOUT).then(
      () => true,
      () => false,
    ),
};

function measure(info: DeviceInfo) {
  const [width = 0, height = 0] = info.realDisplaySize
    .split('x')
    .map(Number)
    .sort((a, b) => a - b);
  return { size: { width, height }, scale: info.displayDensity / BASE_DENSITY };
}

function appIdOf(remote: Remote, { app, appId }: DeviceSettings): string {
  const id = appId ?? remote.capability('appPackage');
  if (typeof id === 'string') return id;
  if (app) throw missingAppId();
  return '';
}

async function emulate(remote: Remote, { emulation: { colorScheme, geolocation } }: DeviceSettings): Promise<void> {
  if (colorScheme) await remote.mobile('setUiMode', { mode: 'night', value: colorScheme === 'dark' ? 'yes' : 'no' });
  if (!geolocation) return;
  const { latitude, longitude, accuracy } = geolocation;
  await remote.mobile('setGeolocation', { latitude, longitude, ...(accuracy && { accuracy }) });
}
