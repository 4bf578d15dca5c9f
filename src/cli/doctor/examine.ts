import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { shellWord } from '../../core/text.js';
import { shownPath } from '../../flows/store/names.js';
import { configAt } from '../config-file.js';
import { fitCommands, packageManagerOf } from '../package-manager.js';
import { listingArguments, type SuiteOptions } from '../suite.js';
import { failure, type Finding } from './finding.js';
import { loadFault } from './load-fault.js';
import { checkDefaults } from './project.js';
import { Report } from './report.js';
import { checkNode, checkPlaywright, findPlaywright } from './versions.js';

export interface DoctorOptions extends SuiteOptions {
  project?: string;
  modelCall: boolean;
}

/** What the reporter sends. Without `'done'`, Playwright has ended before the checks did. */
export type Message = Finding | 'done';

export async function examine(options: DoctorOptions): Promise<void> {
  const config = configAt(options.config);
  const folder = config ? path.dirname(config) : path.resolve(options.config ?? '.');
  const manager = await packageManagerOf(folder);
  const configFlag = options.config === undefined ? '' : ` --config ${shellWord(options.config)}`;
  const report = new Report((words) => fitCommands(words, manager, configFlag));
  report.add(checkNode());
  report.add(checkPlaywright());
  if (!config) await examineFolder(folder, report);
  else if (findPlaywright()) await examineConfig({ ...options, config }, report);
  report.end();
  if (report.hasFailed) process.exitCode = 1;
}

async function examineFolder(folder: string, report: Report): Promise<void> {
  const fix = 'Run `npx playwright-mobile-agent init` to write one, or name yours with --config.';
  report.add(failure('Config', `There is no Playwright config in ${folder}.\n${fix}`));
  for await (const finding of checkDefaults(folder)) report.add(finding);
}

/** The checks run in Playwright's process, which has the variables that the config sets, and its secrets. */
async function examineConfig(options: DoctorOptions & { config: string }, report: Report): Promise<void> {
  const filters = options.project === undefined ? [] : [`--project=${options.project}`];
  const args = listingArguments(new URL('reporter.js', import.meta.url), options, filters);
  const child = spawn(process.execPath, args, {
    env: { ...process.env, AGENT_DOCTOR: JSON.stringify(options) },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let isDone = false;
  child.on('message', (message: Message) => (message === 'done' ? (isDone = true) : report.add(message)));
  const [stderr] = await Promise.all([child.stderr && text(child.stderr), once(child, 'close')]);
  if (!isDone) report.add(failure('Config', loadFault(shownPath(options.config), stderr ?? '')));
}
