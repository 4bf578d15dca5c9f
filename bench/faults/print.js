import { execFileSync } from 'node:child_process';
import path from 'node:path';

/** @import { playBatch, Score } from './score.js' */

/** @param {import('./trial.js').Run} run */
function describe({ id, mode, app, fault, moment }) {
  const when = moment && `${moment.isAfter ? 'after' : 'at'} ${moment.place} ${moment.step}`;
  return [id, fault?.name, when, moment?.lasts && 'lasting', mode, `${app} app`].filter(Boolean).join(', ');
}

/** @param {Awaited<ReturnType<typeof playBatch>>} batch @param {boolean} [isVerbose] */
export function printBatch({ setup, scores, leaks }, isVerbose) {
  const runs = scores.filter(({ hasFired }) => hasFired).length;
  console.log(
    `\n${setup.platform}, with ${setup.server === 'own' ? "the product's own" : 'a shared'} Appium: ${runs} runs`,
  );
  for (const { run, hasFired, passed, error, wrong, leaks: own } of scores) {
    const message = passed ? 'passed' : (error.split(/\n\s+at |\n\n[ >]+\d+ \|/)[0] ?? '');
    if (run.fault && !hasFired) console.log(`  ${describe(run)}: the fault did not fire, so this is no run`);
    if (wrong) console.log(`✘ ${describe(run)}: ${wrong}\n${message.replace(/^/gm, '      ')}`);
    else if (isVerbose && run.fault) console.log(`  ${describe(run)}: ${message.replace(/\s+/g, ' ').slice(0, 240)}`);
    for (const leak of own) console.log(`✘ ${describe(run)}: ${leak}`);
  }
  for (const leak of leaks) console.log(`✘ Left behind: ${leak}`);
}

/** @param {string[]} names @param {Score[]} scores */
export function printTable(names, scores) {
  const row = (/** @type {(string | number)[]} */ [name, ...cells]) =>
    console.log(String(name).padEnd(28) + cells.map((cell) => String(cell).padStart(8)).join(''));
  console.log();
  row(['fault', 'runs', 'passed', 'failed', 'wrong']);
  for (const name of names) {
    const all = scores.filter(({ run, hasFired }) => hasFired && run.fault?.name === name);
    const passed = all.filter((each) => each.passed).length;
    row([name, all.length, passed, all.length - passed, all.filter(({ wrong }) => wrong).length]);
  }
  console.log();
}

export function printLongGoal() {
  const args = ['--expose-gc', path.join(import.meta.dirname, 'long-goal.js')];
  const { steps, warm, request, memory } = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  const [early, late] = [memory.early, memory.late].map((bytes) => (bytes / 1e6).toFixed(1));
  console.log(
    `A long goal, at steps ${warm} and ${steps}: ` +
      `requests of ${request.early} and ${request.late} characters, ${early} and ${late} MB of memory\n`,
  );
}
