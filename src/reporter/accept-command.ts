import path from 'node:path';
import type { FullConfig } from '@playwright/test/reporter';
import { shownPath } from '../flows/store/names.js';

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

/**
 * The command that accepts the heals in an output folder, to be pasted where the run was started. The folder is named
 * because `--output` may have moved it from where the command would look. Without one, it has a placeholder.
 */
export function acceptCommandFor(config: FullConfig, folder?: string): string {
  return `${ACCEPT} ${folder === undefined ? '<folder>' : argumentOf(folder)}${configFlagOf(config)}`;
}
