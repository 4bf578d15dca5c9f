import type { Dialect } from '../dialect.js';
import { appUrl } from './addresses.js';
import { HOW_TO_GET_CHROME, howToGetChromedriver, otherChromedriver } from './binaries.js';
import { NO_DISPLAY, webCapabilities } from './capabilities.js';
import { WebDevice } from './device.js';
import { isBlockedByDialog } from './dialog.js';

const ALIVE_TIMEOUT = 5000;

const ADVICE: [RegExp, (version?: string) => string][] = [
  [/only supports .*?browser version is ([\d.]+)/s, otherChromedriver],
  [
    /No Chromedriver found that can automate Chrome '?([\d.]+)|at least one Chromedriver|chromedriver binary/i,
    (version) => `No chromedriver was found, and Appium did not download one. ${howToGetChromedriver(version)}`,
  ],
  [
    /Could not find a driver for/,
    () =>
      'The Appium server has no Chromium driver. Run `appium driver install chromium` where it runs, and restart it.',
  ],
  [/(cannot find|no) chrome binary/i, () => `Chrome was not found. ${HOW_TO_GET_CHROME}`],
  [
    /Chrome (instance exited|failed to start)|DevToolsActivePort|not connected to DevTools|chrome not reachable/i,
    () =>
      `Chrome quit as it was starting. Run it by hand to see why, or set CHROME_PATH to one that works. ${NO_DISPLAY}`,
  ],
];

export const web: Dialect = {
  driverPackage: 'appium-chromium-driver',
  capabilities(settings) {
    // Checked now, so that a wrong URL is reported before anything starts.
    appUrl(settings.app);
    return webCapabilities(settings);
  },

  connect: (session, settings) => WebDevice.connect(session, settings),

  advise(reason) {
    for (const [sign, advice] of ADVICE) {
      const match = sign.exec(reason);
      if (match) return advice(match[1]);
    }
    return undefined;
  },

  // The title comes from the page, so a tab that has crashed or hangs fails this too.
  isAlive: (session) => session.get('/title', ALIVE_TIMEOUT).then(() => true, isBlockedByDialog),
};
