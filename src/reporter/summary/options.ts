import path from 'node:path';
import { z } from 'zod/v4';
import { knownKeys, parseOptions, text, wholeNumber } from '../../core/options.js';

/** The options of `playwright-mobile-agent/reporter`. */
export interface ReporterOptions {
  /** Where the overview, the players, the JSON and the Markdown go, from the config's folder. Default: `agent-report`. */
  outputFolder?: string;
  /** Whether to add the Markdown to `$GITHUB_STEP_SUMMARY`, where that is set. Default: true. */
  githubSummary?: boolean;
  /** The most tests that the terminal's table lists. Default: 30. */
  maxRows?: number;
  /** After how many milliseconds a running goal shows its progress, or false for never. Default: 10,000. */
  progress?: number | false;
}

const DELAY = { error: 'a number of milliseconds, 100 or more, or false.' };

const Options = knownKeys({
  outputFolder: text.default('agent-report'),
  githubSummary: z.boolean({ error: 'true or false.' }).default(true),
  maxRows: wholeNumber.default(30),
  progress: z.union([z.literal(false), z.number().min(100, DELAY)], DELAY).default(10_000),
});

/** What Playwright adds to every reporter's options, besides keys that start with an underscore. */
const ADDED = ['configDir', 'onlyFailures'];
const Added = z.object({ configDir: z.string().default('.'), _mode: z.string().optional() });

export interface ReporterSettings extends Required<ReporterOptions> {
  /** Whether the results come from `merge-reports`. */
  isMerge: boolean;
}

export function settingsOf(given: ReporterOptions): ReporterSettings {
  const own = Object.entries(given).filter(([key]) => !key.startsWith('_') && !ADDED.includes(key));
  const options = parseOptions(Options, Object.fromEntries(own), 'The reporter playwright-mobile-agent/reporter');
  const { configDir, _mode: mode } = Added.parse(given);
  return { ...options, outputFolder: path.resolve(configDir, options.outputFolder), isMerge: mode === 'merge' };
}
