import type { Emulation } from '../../core/settings.js';
import { refuseProcessOptions } from '../system/refusals.js';
import { type Dial, isOnline, type Network, ONLINE, type Place, type System } from '../system/system.js';
import { Authenticator } from './authenticator.js';
import type { Chrome } from './chrome.js';
import { clipboard } from './clipboard.js';
import type { Emulator } from './emulation.js';
import type { Navigation } from './navigation.js';

/** What the dials of a web device work with. */
export interface Parts {
  chrome: Chrome;
  emulator: Emulator;
  navigation: Navigation;
}

const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

export function webSystem(parts: Parts, emulation: Emulation): System {
  const authenticator = new Authenticator(parts.chrome, parts.navigation);
  return {
    dials: {
      network: network(parts),
      location: location(parts, emulation),
      clipboard: clipboard(parts),
      enrolment: authenticator,
    },
    launchWith(launch) {
      refuseProcessOptions(launch, "a web app gets in its URL's query");
      parts.navigation.launchWith(launch);
    },
    answerBiometric: (isMatch) => authenticator.answer(isMatch),
    region: async () => ({}),
  };
}

/** Sends the commands to every tab that is open, and to each that opens later. */
async function override({ emulator, navigation }: Parts, name: keyof System['dials'], apply: () => Promise<unknown>) {
  emulator.overrides.set(name, apply);
  await navigation.tabs.each(apply);
}

function network(parts: Parts): Dial<Network> {
  const { chrome } = parts;
  let state = ONLINE;
  return {
    read: async () => state,
    async write(switches) {
      const offline = !isOnline(switches);
      await override(parts, 'network', async () => {
        if (offline) await chrome.send('Network.enable');
        await chrome.send('Network.emulateNetworkConditions', { offline, ...UNTHROTTLED });
        // It reports every request, which would slow later tests.
        if (!offline) await chrome.send('Network.disable');
      });
      state = switches;
    },
  };
}

function location(parts: Parts, { geolocation }: Emulation): Dial<Place | null> {
  const { chrome, emulator } = parts;
  let place: Place | null = geolocation ?? null;
  let hasGranted = false;
  const move = async (to: Place | null) => {
    const command = to ? 'Emulation.setGeolocationOverride' : 'Emulation.clearGeolocationOverride';
    await override(parts, 'location', () => chrome.send(command, to ? { accuracy: 0, ...to } : {}));
    place = to;
  };
  return {
    read: async () => place,
    async write(to) {
      // No touch could answer Chrome's question. A refusal that the test has asked for stands.
      if ((await emulator.permission('geolocation')) === 'prompt') {
        hasGranted = true;
        await emulator.setPermissions(['geolocation'], 'granted');
      }
      await move(to);
    },
    async restore(to) {
      if (hasGranted) await emulator.setPermissions(['geolocation'], 'prompt');
      hasGranted = false;
      await move(to);
    },
  };
}
