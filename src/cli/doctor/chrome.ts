import { mergeCapabilities } from '../../bridge/appium/capabilities.js';
import { HOW_TO_GET_CHROME, howToGetChromedriver, otherChromedriver } from '../../bridge/web/binaries.js';
import { chromeOption, webCapabilities } from '../../bridge/web/capabilities.js';
import type { DeviceSettings } from '../../core/settings.js';
import { failure, note, ok, warning, type Finding, type Findings } from './finding.js';
import { versionOf } from './program.js';

const DRIVER = 'Driver';

/** The two programs that a session would be asked to use. */
export async function* checkChrome(settings: DeviceSettings): Findings {
  const capabilities = mergeCapabilities(await webCapabilities(settings), settings.capabilities);
  const [chrome, driver] = [chromeOption(capabilities, 'binary'), capabilities['appium:executable']];
  if (typeof chrome !== 'string')
    return yield note('Chrome', 'None was found here, so the server has to find its own.');
  // On Windows it would open a window, and print nothing.
  const canAsk = process.platform !== 'win32';
  const version = canAsk ? await versionOf(chrome, '--version') : undefined;
  if (canAsk && !version) return yield failure('Chrome', `\`${chrome} --version\` fails. ${HOW_TO_GET_CHROME}`);
  yield ok('Chrome', version ? `${version} at ${chrome}` : chrome);
  yield typeof driver === 'string'
    ? await checkDriver(driver, version)
    : warning(DRIVER, `No chromedriver was found, so Appium will try a download.\n${howToGetChromedriver(version)}`);
}

async function checkDriver(driver: string, chromeVersion: string | undefined): Promise<Finding> {
  const version = await versionOf(driver, '--version');
  if (!version) return failure(DRIVER, `\`${driver} --version\` fails.\n${howToGetChromedriver(chromeVersion)}`);
  const found = `chromedriver ${version} at ${driver}`;
  const lead = Number.parseInt(chromeVersion ?? version) - Number.parseInt(version);
  if (lead === 0) return ok(DRIVER, found);
  // Chromedriver puts up with a Chrome that is one release ahead.
  return (lead === 1 ? warning : failure)(DRIVER, `${found}\n${otherChromedriver(chromeVersion)}`);
}
