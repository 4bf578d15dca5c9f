import { NO_ANDROID_APP } from '../../bridge/android/dialect.js';
import { dialectOf } from '../../bridge/dialects.js';
import { expectReachableApp } from '../../bridge/grids/uploads.js';
import { NO_IOS_APP } from '../../bridge/ios/dialect.js';
import { cannotReinstall } from '../../bridge/native/app.js';
import { kindOf } from '../../bridge/native/options.js';
import { toolOf, type NativePlatform } from '../../bridge/pool/discovery.js';
import { titleOf, type Phone } from '../../bridge/pool/phones.js';
import { settingsOn } from '../../bridge/pool/terms.js';
import { appUrl } from '../../bridge/web/addresses.js';
import type { Settings } from '../../fixtures/settings.js';
import { shownPath } from '../../flows/store/names.js';
import { checkAppUrl } from './app-url.js';
import { failure, note, ok, type Finding, type Findings } from './finding.js';
import { outputOf } from './program.js';
import { startedByRun, type WebServer } from './web-servers.js';

const LISTS = {
  android: { args: (udid: string) => ['-s', udid, 'shell', 'pm', 'list', 'packages'], ifMissing: NO_ANDROID_APP },
  ios: { args: (udid: string) => ['simctl', 'listapps', udid], ifMissing: NO_IOS_APP },
};

export async function* checkApp(settings: Settings, phones: Phone[], webServers: WebServer[]): Findings {
  const device = settings.device();
  const { platform, app } = device;
  const isLocal = phones.every(({ server }) => server.isLocal);
  const checkUrl = async (url: URL) =>
    startedByRun('App', url, webServers) ?? (await checkAppUrl(url, { platform, isLocal, webServers }));
  if (platform === 'web') return yield await checkUrl(appUrl(app));

  for (const phone of phones) {
    const own = settingsOn(phone, device);
    expectReachableApp(own, phone.server);
    await dialectOf(platform).capabilities(own);
  }
  if (kindOf(device) === 'installed') {
    if (settings.appReset === 'reinstall') throw cannotReinstall(app, 'installed');
    yield await checkInstalled(app, platform, phones);
  } else if (/^https?:/i.test(app)) yield await checkUrl(new URL(app));
  else yield isLocal ? ok('App', shownPath(app)) : note('App', `${app} (not checked: whether the grid has it)`);
}

async function checkInstalled(id: string, platform: NativePlatform, phones: Phone[]): Promise<Finding> {
  const lists = await Promise.all(phones.map((phone) => appsOn(phone, platform)));
  const lacking = phones.filter((_, at) => lists[at]?.includes(id) === false);
  if (lacking.length)
    return failure('App', `${id}, on ${lacking.map(titleOf).join(', ')}\n${LISTS[platform].ifMissing}`);
  return lists.length && lists.every(Boolean)
    ? ok('App', `${id} is installed`)
    : note('App', `${id} (not checked: whether installed)`);
}

/** The words of the phone's list of apps, among which are their ids. Undefined where this machine cannot ask it. */
async function appsOn(phone: Phone, platform: NativePlatform): Promise<string[] | undefined> {
  const { udid, model, server, capabilities } = phone;
  const tool = toolOf(platform);
  if (!tool || !udid || (server.address && !model) || 'appium:app' in capabilities) return undefined;
  return (await outputOf(tool, LISTS[platform].args(udid)))?.match(/[\w.-]+/g) ?? undefined;
}
