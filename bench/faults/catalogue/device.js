/** @import { Fault, Setup } from '../trial.js' */

const says = /^DeviceError/;
/** Only a server that the benchmark starts has the proxy in front of it. @param {Setup} setup */
const isProxied = ({ server }) => server === 'shared';

/** @type {Omit<Fault, 'name' | 'weight'>} */
const hang = {
  places: ['look', 'touch', 'picture'],
  suits: isProxied,
  // Appium queues a session's commands, so none that comes later is answered either.
  strike({ rig, session = '' }) {
    rig.hungSessions.add(session);
    return 'silence';
  },
  says: /^DeviceError.*did not answer/s,
};

/** @type {Fault[]} */
export const deviceFaults = [
  {
    name: 'appium-killed',
    weight: 3,
    places: ['look', 'touch', 'picture', 'model'],
    // The simulated phones live in the process of their shared server.
    suits: (setup) => isProxied(setup) && setup.platform === 'web',
    async strike({ rig, forward }) {
      await rig.killAppium();
      return forward();
    },
    says,
  },
  {
    name: 'own-appium-killed',
    weight: 4,
    places: ['app', 'model'],
    suits: (setup) => !isProxied(setup),
    strike: ({ rig }) => rig.killAppium(),
    says,
  },
  {
    name: 'lost-session',
    weight: 9,
    places: ['look', 'touch', 'picture'],
    suits: isProxied,
    async strike({ rig, session = '', forward }) {
      await rig.devices.loseSession(session);
      return forward();
    },
    says,
  },
  { name: 'hung-command', weight: 2, ...hang, within: 80 },
  { name: 'hung-command-in-timed-goal', weight: 3, ...hang, timeouts: { goal: 20_000 }, within: 30 },
  {
    name: 'failed-screenshot',
    weight: 14,
    places: ['picture'],
    suits: isProxied,
    strike: () => ({
      status: 500,
      body: { value: { error: 'unknown error', message: 'Failed to capture a screenshot' } },
    }),
    lasts: 'sometimes',
  },
];
