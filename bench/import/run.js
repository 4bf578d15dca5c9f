// Times the package's import in fresh Playwright workers, and fails if it is slow.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readJson, ROOT, runPackage, stop } from '../../scripts/commands.js';

const ROUNDS = 9;
const MOST_MILLISECONDS = 150;
/** By the kind of project: its spec's name, and how that loads a module. */
const KINDS = { ESM: ['a.spec.mjs', 'await import'], CommonJS: ['a.spec.cjs', 'require'] };

/** @typedef {{ startup: number, own: number }} Sample Milliseconds. */

/** @param {string | undefined} load */
const specOf = (load) => `const { test } = ${load}('@playwright/test');
const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
async function time(name) {
  const [start, before] = [performance.now(), used()];
  ${load}(name);
  // The clock also counts the turns of other programs, and the processor's time also the engine's other threads.
  return Math.min(performance.now() - start, used() - before);
}
test('imports', async () => {
  const sample = { startup: used(), own: await time('playwright-mobile-agent') };
  test.info().annotations.push({ type: 'sample', description: JSON.stringify(sample) });
});`;

/** It has a copy of the package, since Playwright compiles what lies outside node_modules. */
function makeProject() {
  mkdirSync(path.join(ROOT, '.scratch'), { recursive: true });
  const folder = mkdtempSync(path.join(ROOT, '.scratch/import-'));
  for (const name of ['package.json', 'dist'])
    cpSync(path.join(ROOT, name), path.join(folder, 'node_modules/playwright-mobile-agent', name), { recursive: true });
  writeFileSync(path.join(folder, 'package.json'), '{}');
  writeFileSync(path.join(folder, 'playwright.config.js'), "module.exports = { workers: 1, reporter: 'json' };");
  for (const [file = '', load] of Object.values(KINDS)) writeFileSync(path.join(folder, file), specOf(load));
  return folder;
}

/**
 * Playwright gives each repeat a new worker.
 * @param {string} folder
 * @param {string} spec
 * @returns {Sample[]}
 */
function samplesOf(folder, spec) {
  const report = path.join(folder, 'report.json');
  const args = ['test', spec, '--config', folder, `--repeat-each=${ROUNDS}`];
  if (!runPackage('@playwright/test', args, { stdio: 'ignore', env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report } }))
    stop(`The run failed. See ${report}.`);
  /** @type {import('@playwright/test/reporter').JSONReport} */
  const { suites } = readJson(report);
  const tests = suites.flatMap(({ specs }) => specs).flatMap((each) => each.tests);
  return tests.map(({ annotations }) => JSON.parse(annotations[0]?.description ?? ''));
}

const folder = makeProject();
for (const [kind, [spec = '']] of Object.entries(KINDS)) {
  const samples = samplesOf(folder, spec);
  const median = (/** @type {keyof Sample} */ part) =>
    Math.round(samples.map((sample) => sample[part]).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN);
  console.log(`${kind}: the worker ${median('startup')} ms, the package ${median('own')} ms`);
  if (median('own') >= MOST_MILLISECONDS) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
