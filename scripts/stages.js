// The kinds of stage that `npm test` has, and how their results add up.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readJson, runPackage } from './commands.js';

/** @typedef {{ passed: number, failed: number }} Count */
/** @typedef {() => Count} Stage */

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
    const report = path.join(folder, 'report.json');
    const isClean = runPackage('@playwright/test', ['test', ...args, '--add-reporter=json'], {
      env: { ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    });
    /** @type {Partial<import('@playwright/test/reporter').JSONReport['stats']>} */
    const { expected = 0, flaky = 0, unexpected = 0 } = existsSync(report) ? readJson(report).stats : {};
    rmSync(folder, { recursive: true });
    // A run can fail outside of any test, as when a file does not load.
    return { passed: expected + flaky, failed: Math.max(unexpected, isClean ? 0 : 1) };
  };
}

/**
 * Runs every stage, whatever came of the earlier ones, and ends the output with the totals.
 * @param {Record<string, Stage>} stages By name.
 */
export function runStages(stages) {
  const results = Object.entries(stages).map(([name, stage]) => {
    console.log(`\n── ${name}`);
    const start = performance.now();
    return { name, ...stage(), seconds: Math.round((performance.now() - start) / 1000) };
  });
  console.log();
  for (const { name, failed, seconds } of results)
    console.log(`${failed ? 'FAILED' : 'ok    '} ${name} (${seconds} s)`);
  const passed = results.reduce((sum, result) => sum + result.passed, 0);
  const failed = results.reduce((sum, result) => sum + result.failed, 0);
  console.log(`\n${passed} passed, ${failed} failed`);
  process.exitCode = failed ? 1 : 0;
}
