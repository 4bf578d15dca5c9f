import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { Option } from 'commander';
import { ConfigError } from '../core/errors.js';
import { parseJson } from '../core/json.js';
import { givenFolder } from '../core/walk.js';

/** The pipe on which the reporter answers. A config may print anything, and a file would hold its secrets. */
export const ANSWER_FD = 3;

export interface ListedTest {
  id: string;
  title: string;
  file: string;
  isSkipped: boolean;
}

export interface Project {
  name: string;
  platform: string;
  /** The options that say how its phone is reached, unchecked, as `packOptions` gives them. */
  device: string;
  /** The option `mask`, in the same form. */
  mask: string;
  flowsDir: string;
  outputDir: string;
  tests: ListedTest[];
}

/** The user's Playwright project, as Playwright itself sees it. */
export interface Suite {
  /** The config's folder. */
  dir: string;
  projects: Project[];
  errors: string[];
}

/** The options that are passed on to Playwright. */
export interface SuiteOptions {
  config?: string;
  output?: string;
}

export function configOption(): Option {
  return new Option('-c, --config <file>', "Playwright's config file, or its folder");
}

/** The projects without their tests. No spec is loaded, so a broken one is no hindrance. */
export function loadConfig(options: SuiteOptions): Suite {
  const matchesNoFile = '^$';
  return list(options, [matchesNoFile]);
}

/** The folder that the user has named, or else those of all the projects. */
export function flowFolders(given: string | undefined, options: SuiteOptions): string[] {
  return given ? [givenFolder(given)] : loadConfig(options).projects.map(({ flowsDir }) => flowsDir);
}

export function loadSuite(options: SuiteOptions): Suite {
  return list(options, []);
}

/** Node's arguments for a Playwright that shows this reporter the project, and runs nothing. */
export function listingArguments(reporter: URL, { config, output }: SuiteOptions, filters: string[]): string[] {
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const args = [cli, 'test', ...filters, '--list', '--pass-with-no-tests', `--reporter=${fileURLToPath(reporter)}`];
  if (config) args.push(`--config=${config}`);
  if (output) args.push(`--output=${output}`);
  return args;
}

function list(options: SuiteOptions, filters: string[]): Suite {
  const args = listingArguments(new URL('suite-reporter.js', import.meta.url), options, filters);
  const { stderr, output } = spawnSync(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const suite = parseJson(output?.[ANSWER_FD] ?? '') as Suite | undefined;
  if (suite && suite.errors.length === 0) return suite;
  throw new ConfigError(`Playwright could not load the project.\n${withoutStack(suite?.errors[0] ?? stderr)}`);
}

export function withoutStack(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\n\s+at [^]*/, '')
    .trim();
}
