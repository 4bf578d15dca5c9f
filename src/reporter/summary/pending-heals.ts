import path from 'node:path';
import type { FullConfig } from '@playwright/test/reporter';
import { shownPath } from '../../flows/store/names.js';
import type { PendingHeals, TestSummary } from './summary.js';

const ACCEPT = 'npx playwright-mobile-agent flows accept';

function argumentOf(file: string): string {
  const shown = (shownPath(file) || '.').replace(/^-/, './-');
  if (/^[\w./:@+-]+$/.test(shown)) return shown;
  return process.platform === 'win32' ? `"${shown}"` : `'${shown.replaceAll("'", String.raw`'\''`)}'`;
}

function configFlagOf({ configFile }: FullConfig): string {
  const isFound = !configFile || /^playwright\.config\.[cm]?[jt]s$/.test(path.relative('.', configFile));
  return isFound ? '' : ` --config ${argumentOf(configFile)}`;
}

function flowsOf({ attempts }: TestSummary): string[] {
  return attempts.flatMap(({ healedFlows }) => healedFlows);
}

export function pendingHealsOf(
  tests: TestSummary[],
  { config, isMerge }: { config: FullConfig; isMerge: boolean },
): PendingHeals | undefined {
  const healed = tests.filter((test) => flowsOf(test).length);
  if (healed.length === 0) return undefined;
  const flows = [...new Set(healed.flatMap(flowsOf))].sort();
  if (isMerge) return { flows, command: `${ACCEPT} <folder>`, elsewhere: true };
  const projects = config.projects.filter(({ name }) => healed.some(({ project }) => project === name));
  // The folder is named because `--output` may have moved it from where the command would look.
  const folders = new Set(projects.map(({ outputDir }) => outputDir));
  const commands = [...folders].map((folder) => `${ACCEPT} ${argumentOf(folder)}${configFlagOf(config)}`);
  return { flows, command: commands.join(' && '), elsewhere: false };
}
