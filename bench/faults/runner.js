// One `playwright test`, in a process group of its own as it would be in a terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { killIfAlive } from './checks/processes.js';
import { FEIGNED, IS_REAL } from './disk.js';

/** @import { JSONReport, JSONReportSpec, JSONReportSuite } from '@playwright/test/reporter' */
/**
 * @typedef {Omit<import('./trial.js').Run, 'fault'> & { flowsDir: string, timeouts?: { goal?: number, model?: number } }} Entry
 * @typedef {{ stage: string, use: object, tests: Entry[] }} Programme What the config and the spec are told.
 */

const PLAYWRIGHT = createRequire(import.meta.url).resolve('@playwright/test/cli');
const INHERITED = /^(CI|(OPENAI|AGENT|PLAYWRIGHT|PW|TEST)_.*)$/;

/** @param {JSONReportSuite} suite @returns {JSONReportSpec[]} */
const specsOf = ({ specs, suites = [] }) => [...specs, ...suites.flatMap(specsOf)];

/** @param {string} file @param {number | null} exitCode */
function readReport(file, exitCode) {
  /** @type {Pick<JSONReport, 'suites' | 'errors'>} */
  const { suites, errors } = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { suites: [], errors: [] };
  const endings = suites.flatMap(specsOf).map(({ title, tests }) => {
    const { status = 'skipped', errors: [first] = [] } = tests[0]?.results[0] ?? {};
    const error = stripVTControlCharacters(status === 'interrupted' ? status : (first?.message ?? status));
    return /** @type {const} */ ([title, { passed: status === 'passed', error }]);
  });
  const results = suites.flatMap(specsOf).flatMap(({ tests }) => tests[0]?.results ?? []);
  const said = [
    ...errors.map(({ message = '' }) => message),
    ...results.flatMap(({ stderr }) => stderr.map((chunk) => ('text' in chunk ? chunk.text : ''))),
  ];
  return { endings: new Map(endings), errors: exitCode ? said : [] };
}

/** @param {Programme} programme @param {{ folder: string, env: Record<string, string> }} where */
export function startRunner(programme, { folder, env }) {
  const [input, report] = [path.join(folder, 'programme.json'), path.join(folder, 'report.json')];
  writeFileSync(input, JSON.stringify(programme));
  rmSync(report, { force: true });
  const args = ['test', '-c', import.meta.dirname, `--output=${path.join(folder, 'results')}`];
  const child = spawn(process.execPath, [PLAYWRIGHT, ...args], {
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit'],
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
      ...(!IS_REAL && { NODE_OPTIONS: `--require ${JSON.stringify(FEIGNED)}` }),
      ...env,
      FAULTS_PROGRAMME: input,
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    },
  });
  const interrupt = () => child.pid && killIfAlive(-child.pid, 'SIGINT');
  process.on('exit', interrupt);
  const finished = once(child, 'exit').then(([exitCode]) => {
    process.off('exit', interrupt);
    return readReport(report, exitCode);
  });
  return { interrupt, finished };
}
