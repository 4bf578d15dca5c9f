// The `mobile:` methods for the network, the position, the sensor and intents. All go through adb.
import { notSimulated, oneOf } from '../refusal.js';

const EXTRAS = { s: String, z: (word) => word === 'true', i: Number, l: Number, f: Number };

/** adb joins its arguments with spaces, and the phone's shell reads them again. */
function shellWord(text) {
  const word = String(text);
  if (!/^('[^']*'|\\.|[\w.,:/@%+=-])+$/s.test(word)) throw new Error(`/system/bin/sh: syntax error near ${word}`);
  return word.replace(/'([^']*)'|\\(.)/gs, '$1$2');
}

function extraOf([type, name, value]) {
  return [shellWord(name), EXTRAS[oneOf(Object.keys(EXTRAS), type, 'type of extra')](shellWord(value))];
}

export const SYSTEM_METHODS = {
  async startActivity(session, { component, intent = component, package: appId = intent?.split('/')[0], ...rest }) {
    const launch = { extras: Object.fromEntries((rest.extras ?? []).map(extraOf)) };
    if (rest.stop) await session.phone.terminate(session.app(appId));
    await session.phone.activate(session.app(appId), { launch });
    return `Starting: Intent { cmp=${intent} }`;
  },
  getConnectivity: ({ phone }) => phone.network,
  setConnectivity: ({ phone }, switches) => phone.connect(switches),
  setGeolocation: ({ phone }, { latitude, longitude }) => phone.prefer({ location: { latitude, longitude } }),
  getGeolocation: ({ phone }) => ({ latitude: 0, longitude: 0, ...phone.preferences.location, altitude: 0 }),
  refreshGpsCache: () => {},
  async stopService({ phone }, { component }) {
    if (component !== 'io.appium.settings/.LocationService') throw notSimulated(`the service ${component}`);
    // It feeds a real phone its position. An emulator has that from its console.
    if (!phone.isReal) throw new Error('Service not stopped: was not running.');
    await phone.prefer({ location: undefined });
  },
  fingerprint({ phone }, { fingerprintId }) {
    if (phone.isReal) throw new Error('fingerprint is only available for emulators');
    phone.sensor.present(String(fingerprintId) === '1');
  },
};
