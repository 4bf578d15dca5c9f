// Injects faults of the model, the device and the run into a short journey, and counts wrong verdicts and leaks.
import { randomInt } from 'node:crypto';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { IS_REAL, rerunWithMounts } from './disk.js';
import { GROUPS, plan, SETUPS } from './plan.js';
import { printBatch, printLongGoal, printTable } from './print.js';
import { playBatch } from './score.js';

const ALL = Object.values(GROUPS).flat();
const QUICK = {
  names: ['reset', 'wrong-key', 'lost-session', 'failed-screenshot', 'killed-worker', 'full-disk'],
  // With it the full disk meets a flow that grows, and a session is lost just after a tap.
  seed: 744,
  setups: /** @type {typeof SETUPS} */ ([
    { platform: 'web', server: 'shared', share: 1 },
    { platform: 'android', server: 'shared', share: 1 },
  ]),
};
/** A test spends much of its time waiting, so three rigs keep two cores busy. */
const LANES = 3;

/** @param {string} text */
function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

const command = new Command('bench:faults')
  .addArgument(
    new Argument('[faults...]', 'only these faults, or groups of them').choices([
      ...Object.keys(GROUPS),
      ...ALL.map(({ name }) => name),
    ]),
  )
  .option('--seed <n>', 'repeats the plan of an earlier run', wholeNumber)
  .option('--runs <n>', 'how many runs to plan', wholeNumber)
  .option('--lanes <n>', 'how many tests run at a time', wholeNumber, LANES)
  .option('--quick', 'one run each of six faults')
  .option('--verbose', 'says how each run ended')
  .parse();
/** @type {{ seed?: number, runs?: number, lanes: number, quick?: boolean, verbose?: boolean }} */
const options = command.opts();

const status = rerunWithMounts();
if (status !== undefined) process.exit(status);
process.setMaxListeners(2 * SETUPS.length + 10);
// Runners are in process groups of their own, and are interrupted on the way out.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

const names = options.quick ? QUICK.names : command.args;
const faults = Object.entries(GROUPS).flatMap(([group, members]) =>
  members.filter(({ name }) => !names.length || names.includes(name) || names.includes(group)),
);
const {
  seed = options.quick ? QUICK.seed : randomInt(1, 1e6),
  runs = faults.reduce((sum, { weight }) => sum + (options.quick ? 1 : weight), 0),
} = options;
console.log(`Seed ${seed}. The failing disk is ${IS_REAL ? 'a real tmpfs' : 'feigned by a preloaded module'}.\n`);

const queue = plan({ faults, runs, seed, setups: options.quick ? QUICK.setups : SETUPS });
/** @type {Awaited<ReturnType<typeof playBatch>>[]} */
const batches = [];
async function lane() {
  for (let next = queue.shift(); next; next = queue.shift()) {
    const batch = await playBatch(next);
    printBatch(batch, options.verbose);
    batches.push(batch);
  }
}
await Promise.all(Array.from({ length: options.lanes }, lane));

const scores = batches.flatMap((batch) => batch.scores);
const fired = scores.filter(({ hasFired }) => hasFired).length;
const wrong = scores.filter((each) => each.wrong).length;
const leaks = [...batches, ...scores].flatMap((each) => each.leaks).length;
printTable(
  faults.map(({ name }) => name),
  scores,
);
if (!names.length) printLongGoal();
console.log(`runs ${fired}, wrong verdicts ${wrong}, leaks ${leaks}`);
process.exitCode = fired > 0 && wrong + leaks === 0 ? 0 : 1;
