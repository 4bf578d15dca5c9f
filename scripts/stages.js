// The kinds of stage that `npm test` has, and how their results add up.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readJson, runPackage } from './commands.js';

/** @typedef {import('@playwright/test/reporter').JSONReport} Report */
/** @typedef {{ passed: number, failed: number, failures?: string[] }} Count */
/** @typedef {() => Count} Stage */

const MOST_FAILURES_NAMED = 5;

/**
 * A static check. It is no test, so it counts only when it fails.
 * @param {() => boolean} passes
 * @returns {Stage}
 */
export function check(passes) {
  return () => ({ passed: 0, failed: passes() ? 0 : 1 });
}

/**
 * A Playwright run, counted by its tests.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Stage}
 */
export function suite(args, env) {
  return () => {
    const folder = mkdtempSync(path.join(tmpdir(), 'suite-'));
    const file = path.join(folder, 'report.json');
    const isClean = runPackage('@playwright/test', ['test', ...args, '--add-reporter=json'], {
      env: { ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: file },
    });
    /** @type {Partial<Report>} */
    const { stats, suites = [] } = existsSync(file) ? readJson(file) : {};
    rmSync(folder, { recursive: true });
    // A run can fail outside of any test, as when a file does not load.
    const failed = Math.max(stats?.unexpected ?? 0, isClean ? 0 : 1);
    return { passed: stats?.expected ?? 0, failed, failures: suites.flatMap(failuresIn) };
  };
}

/**
 * Each failed test's place and title, and the start of its error.
 * @param {Report['suites'][number]} group
 * @returns {string[]}
 */
function failuresIn({ specs, suites = [] }) {
  const failures = specs
    .filter(({ ok }) => !ok)
    .map(({ file, line, title, tests }) => {
      const error = tests.flatMap(({ results }) => results).find((result) => result.error)?.error;
      const reason = stripVTControlCharacters(error?.message ?? '').replaceAll(/\s+/g, ' ');
      return `${file}:${line} ${title}\n         ${reason.slice(0, 300)}`;
    });
  return [...failures, ...suites.flatMap(failuresIn)];
}

/**
 * Runs every stage, whatever came of the earlier ones. The output ends with what failed and the totals, since the end
 * of a long log is what gets read.
 * @param {Record<string, Stage>} stages By name.
 */
export function runStages(stages) {
  const results = Object.entries(stages).map(([name, stage]) => {
    console.log(`\n── ${name}`);
    const start = performance.now();
    return { name, ...stage(), seconds: Math.round((performance.now() - start) / 1000) };
  });
  console.log();
  for (const { name, failed, seconds, failures = [] } of results) {
    console.log(`${failed ? 'FAILED' : 'ok    '} ${name} (${seconds} s)`);
    for (const failure of failures.slice(0, MOST_FAILURES_NAMED)) console.log(`       ${failure}`);
  }
  const passed = results.reduce((sum, result) => sum + result.passed, 0);
  const failed = results.reduce((sum, result) => sum + result.failed, 0);
  console.log(`\n${passed} passed, ${failed} failed`);
  process.exitCode = failed ? 1 : 0;
}
