import { filesIn, flowLeaks } from './checks/files.js';
import { whyWrong } from './checks/verdict.js';
import { Rig } from './rig.js';

/** @import { Run, Setup, Trial } from './trial.js' */
/** @typedef {{ run: Run, hasFired: boolean, passed: boolean, error: string, wrong?: string, leaks: string[] }} Score */

/** @param {Trial} trial @param {Awaited<ReturnType<Rig['play']>>} report @returns {Score} */
function score({ run, orders, flowsDir, flowsBefore: before, struckAt, endedAt }, { endings, errors }) {
  const { passed, error } = endings.get(run.id) ?? { passed: false, error: 'The runner left no report.' };
  const after = filesIn(flowsDir);
  const saved = [...after].filter(([name, text]) => text !== before.get(name)).length;
  const isLossReported = errors.some((message) => new RegExp(`/${run.id}/.*(ENOSPC|EROFS)`).test(message));
  const seconds = struckAt && endedAt && (endedAt - struckAt) / 1000;
  const wrong = whyWrong({ run, passed, error, orders, seconds, saved, isLossReported });
  const leaks = flowLeaks({ before, after, mayWrite: passed && run.mode !== 'replay' });
  return { run, hasFired: struckAt !== undefined, passed, error, wrong, leaks };
}

/** Plays the runs of one setup. `leaks` are those that belong to no single test. @param {{ setup: Setup, runs: Run[] }} batch */
export async function playBatch({ setup, runs }) {
  const rig = new Rig(setup, runs);
  /** @type {Score[]} */
  const scores = [];
  /** @type {Map<string, string | undefined>} */
  const leaks = new Map();
  await rig.start();
  try {
    while (scores.length < rig.trials.length) {
      const report = await rig.play();
      scores.push(...report.played.map((trial) => score(trial, report)));
      for (const leak of report.leaks) leaks.set(leak, leaks.get(leak) ?? report.played.at(-1)?.run.id);
    }
  } finally {
    await rig.stop();
  }
  return { setup, scores, leaks: [...leaks].map(([leak, last]) => `${leak}, once ${last} had ended`) };
}
