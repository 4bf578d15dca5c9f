import { setTimeout as sleep } from 'node:timers/promises';

/** @import { Fault, Place } from '../trial.js' */

/** @type {Place[]} */
const places = ['look', 'touch', 'picture', 'model', 'app'];
/** The request is held this long, so that the test ends with it in flight. */
const HOLD = 1500;

/** @param {string} name @param {import('../disk.js').Ailment} ailment @returns {Fault} */
const diskFault = (name, ailment) => ({
  name,
  weight: 10,
  places,
  modes: ['record', 'extend', 'extend', 'replay'],
  strike: ({ rig }) => rig.spoilDisk(ailment),
  blocksSaving: true,
});

/** @type {Fault[]} */
export const machineFaults = [
  {
    name: 'timeout',
    weight: 6,
    places,
    strike({ trial }) {
      trial.expiry.abort();
      return sleep(HOLD);
    },
    says: /^Test timeout/,
  },
  {
    name: 'ctrl-c',
    weight: 5,
    places,
    strike({ rig }) {
      rig.interrupt();
      return sleep(HOLD);
    },
    says: /^interrupted/,
  },
  {
    name: 'killed-worker',
    weight: 6,
    places,
    strike: ({ rig, trial }) => rig.processes.kill(({ pid }) => pid === trial.worker),
    says: /worker process exited unexpectedly/,
  },
  diskFault('full-disk', 'ENOSPC'),
  diskFault('read-only-disk', 'EROFS'),
];
