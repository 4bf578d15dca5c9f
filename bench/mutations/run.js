// Replays the committed flows against each bug and each harmless change of the example app.
//   --heal    lets the model in OPENAI_API_KEY and OPENAI_BASE_URL heal; otherwise there is no model
//   --quick   a few of each kind
//   NAME…     only these mutations, or these kinds
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { findInstallation } from '../../dist/bridge/appium/installation.js';
import { AppiumServer } from '../../dist/bridge/appium/server.js';
import { mutations } from './catalogue.js';
import { hasPassed, score } from './score.js';

/** @typedef {import('./score.js').Score} Score */

const QUICK = ['dead-add-button', 'error-toast-beside-success', 'wrong-password-accepted', 'reordered-rows', 'new-ids'];
const LEAST_HEALED = 0.9;

/** @param {import('@playwright/test/reporter').JSONReportSuite} suite @returns {import('@playwright/test/reporter').JSONReportTest[]} */
function testsOf({ specs, suites = [] }) {
  return [...specs.flatMap(({ tests }) => tests), ...suites.flatMap(testsOf)];
}

/** @param {typeof mutations} chosen @param {{ heal?: boolean, workers?: string }} options @returns {Promise<Score[]>} */
async function replay(chosen, { heal, workers = '2' }) {
  const folder = mkdtempSync(path.join(tmpdir(), 'mutations-'));
  const report = path.join(folder, 'report.json');
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const projects = chosen.map(({ name }) => `--project=${name}`);
  // Every mutation gets a new worker, and each of those would otherwise start a server of its own.
  const installation = findInstallation(import.meta.dirname, 'appium-chromium-driver');
  const appium = await AppiumServer.start(installation, new AbortController().signal);
  const env = {
    ...process.env,
    AGENT_FLOWS: heal ? 'auto' : 'replay',
    SHOP_PORT: String(await sparePort()),
    MUTATIONS_REPORT: report,
    MUTATIONS_APPIUM: appium.endpoint.url.href,
  };
  // Most of these tests are meant to fail, so Playwright's own account of them is left out.
  spawnSync(process.execPath, [playwright, 'test', '-c', import.meta.dirname, `--workers=${workers}`, ...projects], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  await appium.stop();
  /** @type {import('@playwright/test/reporter').JSONReport} */
  const { suites, errors } = JSON.parse(readFileSync(report, 'utf8'));
  rmSync(folder, { recursive: true });
  const tests = suites.flatMap(testsOf);
  return chosen.map((mutation) => {
    const result = tests.find(({ projectName }) => projectName === mutation.name)?.results[0];
    if (!result) throw new Error(`The test of ${mutation.name} did not run. ${errors[0]?.message ?? ''}`);
    return score(mutation, result);
  });
}

/** @param {Score} each @param {boolean} isWrong */
function print({ mutation: { name, kind }, outcome, calls, error }, isWrong) {
  const [first = '', ...rest] = error.split('\n');
  const cause = rest.find((line) => line.startsWith('Received'));
  const notes = [calls && `${calls} calls`, first.slice(0, 60), cause?.slice(0, 70)].filter(Boolean);
  console.log(`${isWrong ? '✘' : ' '} ${kind.padEnd(9)} ${name.padEnd(34)} ${outcome.padEnd(7)} ${notes.join(' | ')}`);
  if (isWrong && error) console.log(`${error.split(/\n\s+at |\n\n +\d+ \|/)[0]?.replace(/^/gm, '      ')}\n`);
}

const { values, positionals } = parseArgs({
  options: { heal: { type: 'boolean' }, quick: { type: 'boolean' }, workers: { type: 'string' } },
  allowPositionals: true,
});
const wanted = values.quick ? QUICK : positionals;
const unknown = wanted.find((word) => !mutations.some(({ name, kind }) => word === name || word === kind));
if (unknown) throw new Error(`There is no mutation or kind "${unknown}".`);
const chosen = mutations.filter(({ name, kind }) => !wanted.length || wanted.includes(name) || wanted.includes(kind));

console.log(`Replaying ${chosen.length} mutations ${values.heal ? 'with a model to heal' : 'with no model'}…\n`);
const scores = await replay(chosen, values);
/** @param {Score} each */
const isWrong = (each) =>
  each.mutation.kind === 'bug'
    ? each.outcome !== 'caught'
    : !hasPassed(each) && (each.mutation.kind === 'harmless' || !!values.heal);
for (const each of scores) print(each, isWrong(each));

/** @param {string} kind */
function tally(kind) {
  const all = scores.filter(({ mutation }) => mutation.kind === kind);
  const passed = all.filter(hasPassed).length;
  return { all, passed, text: `${passed}/${all.length}` };
}
const [bugs, harmless, rewordings] = [tally('bug'), tally('harmless'), tally('rewording')];
const caught = bugs.all.filter(({ outcome }) => outcome === 'caught').length;
const healsEnough = !values.heal || rewordings.passed >= LEAST_HEALED * rewordings.all.length;

console.log(
  `\nbugs caught ${caught}/${bugs.all.length}, rewordings passed ${rewordings.text}, model calls ${scores.reduce((sum, { calls }) => sum + calls, 0)}`,
);
console.log(`bugs passed ${bugs.text}, harmless passed ${harmless.text}`);
process.exitCode = caught === bugs.all.length && harmless.passed === harmless.all.length && healsEnough ? 0 : 1;
