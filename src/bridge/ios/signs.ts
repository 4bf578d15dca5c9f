import { flatten } from '../../screen/screen.js';
import type { Signs } from '../native/phone.js';
import type { Remote } from '../native/remote.js';

/** It draws the home screen, and the system's alerts too. */
export const SPRINGBOARD = 'com.apple.springboard';

/** The processes behind share sheets, sign-in sheets and the pickers for photos, contacts and passwords. */
const OVERLAYS = /^com\.apple\..*(ViewService|UIService|AuthenticationServicesUI|photospicker|SharingUI)/i;

/** A crash report leads with its cause, and goes on for thousands of lines. */
const REPORT_LINES = 100;

/** WebDriverAgent watches an app that it launched with the session. */
export function iosSigns(remote: Remote, bundleId: string, isWatched: boolean): Signs {
  const reports = async () => (await remote.log('crashlog')).filter((report) => report.includes(bundleId));
  return {
    isOverlay: ({ app = '', nodes }) =>
      app === SPRINGBOARD ? flatten(nodes).some(({ role }) => role === 'dialog') : OVERLAYS.test(app),

    faultOn: () => undefined,

    faultIn: (reason) => (reason.includes('possibly crashed') ? 'crashed' : undefined),

    async log() {
      // XCTest logs the start of whatever it types.
      const lines = (await remote.log('syslog')).filter((line) => !/WebDriverAgent|testmanagerd/.test(line));
      return [...lines, ...(await reports()).flatMap((report) => report.split('\n').slice(0, REPORT_LINES))];
    },

    // After any other end of a watched app the read would have failed.
    wasStopped: () => isWatched,
  };
}
