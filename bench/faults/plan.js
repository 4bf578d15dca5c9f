import { createHash } from 'node:crypto';
import { deviceFaults } from './catalogue/device.js';
import { machineFaults } from './catalogue/machine.js';
import { modelFaults } from './catalogue/model.js';
import { ORDER, REVIEW } from './journey.js';

/** @import { Fault, Place, Run, Setup } from './trial.js' */

export const GROUPS = { model: modelFaults, device: deviceFaults, run: machineFaults };

/** Each has an Appium server, and a runner for as long as no fault ends it. @type {(Setup & { share: number })[]} */
export const SETUPS = [
  { platform: 'android', server: 'shared', share: 3 },
  { platform: 'ios', server: 'shared', share: 3 },
  { platform: 'web', server: 'shared', share: 12 },
  { platform: 'web', server: 'shared', share: 12 },
  { platform: 'web', server: 'shared', share: 12 },
  { platform: 'web', server: 'own', share: 1 },
  { platform: 'android', server: 'own', share: 1 },
];

/** @type {Run['mode'][]} */
const MODES = ['record', 'replay'];
/** How many moments the journey has at each place. @type {Record<Place, number>} */
const STEPS = { model: 4, touch: 2, look: 3, picture: 3, app: 2 };

/** The same seed gives the same picks. @param {number} seed */
function picker(seed) {
  let draws = 0;
  /** @template T @param {T[]} choices @returns {T} */
  return (choices) => {
    const draw = createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE();
    return /** @type {T} */ (choices[draw % choices.length]);
  };
}

/** Every fault once, and then each in proportion to its weight. @param {Fault[]} faults @param {number} count */
function deal(faults, count) {
  const turns = faults.flatMap((fault) =>
    Array.from({ length: count }, (_, at) => ({ fault, due: at / fault.weight })),
  );
  return turns
    .sort((a, b) => a.due - b.due)
    .slice(0, count)
    .map(({ fault }) => fault);
}

/** @param {Fault} fault @param {Setup} setup @param {ReturnType<typeof picker>} pick @returns {Omit<Run, 'id'>} */
function draw(fault, setup, pick) {
  const mode = pick(fault.modes ?? MODES);
  const isReachable = (/** @type {Place} */ place) =>
    place === 'model' ? mode !== 'replay' : place === 'app' || setup.server === 'shared';
  const place = pick(fault.places.filter(isReachable));
  const moment = {
    place,
    step: pick([...Array(STEPS[place]).keys()]),
    isAfter: place === 'touch' && pick([true, false]),
    lasts: fault.lasts === 'sometimes' ? pick([true, false]) : (fault.lasts ?? false),
  };
  /** @type {Run['app']} */
  const app = pick([true, false, false, false]) ? pick(['refusing', 'refusing', 'dead']) : 'sound';
  // A new worker costs as much as three runs, so most failures do without one.
  const keepsWorker = pick([...Array(12).keys()]) > 0;
  return { goals: [REVIEW, ORDER], fault, mode, app, moment, keepsWorker };
}

/**
 * The runs, by the setup that they are for.
 * @param {{ faults: Fault[], runs: number, seed: number, setups: typeof SETUPS }} wish
 */
export function plan({ faults, runs, seed, setups }) {
  const pick = picker(seed);
  const batches = setups.map((setup) => ({ setup, runs: /** @type {Run[]} */ ([]) }));
  for (const [at, fault] of deal(faults, runs).entries()) {
    const suited = batches.filter(({ setup }) => fault.suits?.(setup) ?? true);
    const batch = pick(suited.flatMap((each) => Array.from({ length: each.setup.share }, () => each)));
    batch.runs.push({ id: `run-${at + 1}`, ...draw(fault, batch.setup, pick) });
  }
  return batches.filter((batch) => batch.runs.length);
}
