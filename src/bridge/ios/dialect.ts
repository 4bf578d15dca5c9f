import type { DeviceSettings } from '../../core/settings.js';
import { mergeCapabilities } from '../appium/capabilities.js';
import type { Dialect } from '../dialect.js';
import { NativeDevice } from '../native/device.js';
import { adviceFrom, givenSetting, missingAppId } from '../native/options.js';
import { Reader } from '../native/reader.js';
import { ALIVE_TIMEOUT, Remote } from '../native/remote.js';
import { IosApps } from './apps.js';
import { iosCapabilities, MAX_DEPTH } from './capabilities.js';
import { IosInput } from './input.js';
import { iosRecorder } from './recorder.js';
import { iosSigns, SPRINGBOARD } from './signs.js';
import { iosSystem } from './system.js';

export const NO_XCODE =
  'Xcode was not found. Install it, open it once, and run `sudo xcode-select --switch /Applications/Xcode.app`. ' +
  'Without a Mac, set the `appium` option to a server on one, or to a grid.';
export const NO_IOS_APP = 'The app is not on the phone. Check its id, or set `mobileApp` to its .app or .ipa.';

const ADVICE: [RegExp, string][] = [
  [
    /Could not find a driver for/,
    'The Appium server has no XCUITest driver. Run `appium driver install xcuitest` where it runs, and restart it.',
  ],
  [
    /requires macOS|Could not determine (Xcode|iOS SDK) version|xcode-select|xcrun.*(not found|ENOENT)|path to Xcode/is,
    NO_XCODE,
  ],
  [/Developer Mode/i, 'Turn Developer Mode on in the iPhone, under Settings, Privacy & Security.'],
  [
    /xcodebuild failed with code (65|70)|provisioning profile|code ?sign|development team/i,
    "WebDriverAgent could not be built or signed. For a real iPhone set 'appium:xcodeOrgId' to your team's id and " +
      "'appium:updatedWDABundleId' to an id that it may sign, in `capabilities`. 'appium:showXcodeLog' shows the cause.",
  ],
  [
    /Unknown device or simulator UDID|Could not determine platformVersion|Could not (find|create) (a )?(device|simulator)/i,
    'No such phone was found. Boot a simulator or plug an iPhone in, and check that `xcrun xctrace list devices` lists it.',
  ],
  [/App with bundle identifier .* unknown/, NO_IOS_APP],
  [
    /architecture is (not |un)supported/,
    'The app is built for another kind of device. A simulator needs an .app that was built for it, and an iPhone a signed .ipa.',
  ],
];

export const ios: Dialect = {
  driverPackage: 'appium-xcuitest-driver',
  capabilities: async (settings) => iosCapabilities(settings),
  advise: adviceFrom(ADVICE),
  lasting: ['locale'],
  recorder: iosRecorder,

  async connect(session, settings) {
    const remote = new Remote(session);
    const reader = new Reader(remote, { maxDepth: Number(givenSetting(settings, 'snapshotMaxDepth') ?? MAX_DEPTH) });
    const asked = mergeCapabilities(iosCapabilities(settings), settings.capabilities);
    const isWatched = asked['appium:autoLaunch'] !== false;
    const apps = new IosApps(remote, await appIdOf(remote, settings, isWatched), asked);
    if (!settings.viewOnly) await emulate(remote, settings);
    const input = new IosInput(remote, reader);
    const signs = iosSigns(remote, apps.id, isWatched);
    return NativeDevice.connect(
      { remote, reader, apps, input, signs, system: iosSystem({ remote, reader, apps }) },
      settings,
    );
  },

  // WebDriverAgent answers this, whatever has become of the app.
  isAlive: (session) =>
    new Remote(session).mobile('deviceScreenInfo', {}, ALIVE_TIMEOUT).then(
      () => true,
      () => false,
    ),
};

async function appIdOf(remote: Remote, settings: DeviceSettings, isLaunched: boolean): Promise<string> {
  const id = settings.appId ?? remote.capability('bundleId');
  if (typeof id === 'string') return id;
  if (!settings.app) return '';
  // The driver keeps the id that it read from the file to itself, but it has launched the app.
  const launched = isLaunched ? await frontApp(remote, settings) : SPRINGBOARD;
  if (launched === SPRINGBOARD) throw missingAppId();
  return launched;
}

async function frontApp(remote: Remote, settings: DeviceSettings): Promise<string> {
  const ask = async () => (await remote.mobile<{ bundleId: string }>('activeAppInfo')).bundleId;
  const respectAlerts = (respectSystemAlerts: unknown) =>
    remote.session.post('/appium/settings', { settings: { respectSystemAlerts } });
  const front = await ask();
  if (front !== SPRINGBOARD) return front;
  // The app may have started with a prompt.
  await respectAlerts(false);
  const beneath = await ask();
  await respectAlerts(givenSetting(settings, 'respectSystemAlerts') ?? true);
  return beneath;
}

async function emulate(remote: Remote, { emulation: { colorScheme, geolocation } }: DeviceSettings): Promise<void> {
  if (colorScheme) await remote.mobile('setAppearance', { style: colorScheme });
  if (!geolocation) return;
  await remote.mobile('setSimulatedLocation', { latitude: geolocation.latitude, longitude: geolocation.longitude });
}
