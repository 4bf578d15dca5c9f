import { findInstallation } from '../../bridge/appium/installation.js';
import { dialectOf } from '../../bridge/dialects.js';
import { serverOf } from '../../bridge/grids/server.js';
import { phonesFor, titleOf, type Phone } from '../../bridge/pool/phones.js';
import { settingsOn } from '../../bridge/pool/terms.js';
import { messageOf } from '../../core/errors.js';
import type { DeviceSettings } from '../../core/settings.js';
import type { Settings } from '../../fixtures/settings.js';
import { checkChrome } from './chrome.js';
import { caught, failure, note, ok, type Finding, type Findings } from './finding.js';
import { checkAndroidSdk, checkXcode } from './sdk.js';
import { checkServer } from './server.js';
import { checkInstallation } from './versions.js';
import type { WebServer } from './web-servers.js';

/** All that a session needs but the app. Returns the phones that a test could get. */
export async function* checkDevice({ reach }: Settings, webServers: WebServer[]): AsyncGenerator<Finding, Phone[]> {
  const settings = { ...reach, app: '' };
  const { phones, fault } = await phonesFor(settings).then(
    (found) => ({ phones: found, fault: undefined }),
    (error: unknown) => ({ phones: [], fault: messageOf(error) }),
  );
  const each = phones.length ? phones.map((phone) => settingsOn(phone, settings)) : [settings];
  for (const one of new Map(each.map((one) => [one.appium, one])).values()) yield* checkWayTo(one, webServers);
  if (fault) yield failure('Phones', fault);
  else if (settings.platform !== 'web') yield describePhones(phones);
  return phones;
}

async function* checkWayTo(settings: DeviceSettings, webServers: WebServer[]): Findings {
  const { platform, appium, capabilities } = settings;
  yield* caught('Appium', appium ? checkServer(appium, capabilities, webServers) : checkOwnServer(settings));
  if (platform === 'web' && serverOf(appium, capabilities).isLocal) yield* caught('Chrome', checkChrome(settings));
  // A server that the user started has an environment of its own.
  if (appium) return;
  if (platform === 'android') yield* checkAndroidSdk();
  if (platform === 'ios') yield await checkXcode();
}

async function* checkOwnServer({ projectDir, platform }: DeviceSettings): Findings {
  yield checkInstallation(findInstallation(projectDir, dialectOf(platform).driverPackage));
}

function describePhones(phones: Phone[]): Finding {
  if (!phones[0]?.needsLease) return note('Phones', 'The grid picks one when a session starts');
  const names = phones.map(titleOf).join(', ');
  const wasSeen = ({ model, platform, udid, server }: Phone) =>
    model !== undefined || (platform === 'android' && udid !== undefined && !server.address);
  return phones.every(wasSeen) ? ok('Phones', names) : note('Phones', `${names} (not checked: whether connected)`);
}
