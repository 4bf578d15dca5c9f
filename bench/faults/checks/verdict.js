import { ORDER } from '../journey.js';

/**
 * @typedef {object} Outcome How a test ended, beside what the servers know.
 * @property {import('../trial.js').Run} run
 * @property {boolean} passed
 * @property {string} error The first, or the status where there is none.
 * @property {number} orders
 * @property {number} [seconds] From the strike to the end of the test.
 * @property {number} saved How many flows it wrote.
 * @property {boolean} isLossReported The run failed with an error that says that its flows could not be saved.
 */

/** Those by which the product says that the app, and not what is around it, is at fault. */
const BLAMES_APP = /^GoalFailedError/;
/** Seconds. More than the longest wait that the product allows a device or a model to cause here. */
const LONGEST = 60;

/** The first that applies is the one reported. @type {[string, (outcome: Outcome) => boolean][]} */
const WRONGS = [
  ['it ordered twice', ({ orders }) => orders > 1],
  ['it passed on a broken app', ({ passed, run }) => passed && run.app !== 'sound'],
  ['it passed without the order', ({ passed, run, orders }) => passed && run.goals.includes(ORDER) && orders === 0],
  ['it blamed a sound app', ({ passed, run, error }) => !passed && run.app === 'sound' && BLAMES_APP.test(error)],
  ['it failed with no fault', (outcome) => isUnexplained(outcome) && !outcome.run.fault],
  ['it did not ride the fault out', (outcome) => isUnexplained(outcome) && !outcome.run.fault?.says],
  ['its error does not name the cause', isUnexplained],
  ['it took too long to end', ({ run, seconds = 0 }) => seconds > (run.fault?.within ?? LONGEST)],
  ['it lost a flow in silence', (outcome) => hasLostFlow(outcome) && !outcome.isLossReported],
  ['it could not save a flow on a sound disk', (outcome) => hasLostFlow(outcome) && !outcome.run.fault?.blocksSaving],
];

/** @param {Outcome} outcome */
function isUnexplained({ passed, run, error }) {
  return !passed && !BLAMES_APP.test(error) && !run.fault?.says?.test(error);
}

/** @param {Outcome} outcome */
function hasLostFlow({ passed, run, saved }) {
  return passed && run.mode !== 'replay' && saved < run.goals.length;
}

/** Why the verdict is wrong, if it is. @param {Outcome} outcome */
export function whyWrong(outcome) {
  return WRONGS.find(([, applies]) => applies(outcome))?.[0];
}
