import { Command, InvalidArgumentError, Option } from 'commander';
import { quote } from '../core/text.js';
import type { Serving } from '../fixtures/live/plan.js';
import type { LiveOptions } from './live-process.js';
import { configOption } from './suite.js';
import { fail, print, warn } from './terminal.js';

const MOST_PHONES = 16;
const PARENT_INTERVAL = 500;
const INTERRUPTED = 130;

export function liveCommand(): Command {
  return new Command('live')
    .description('write a test by talking to the phone, on a local page')
    .addOption(configOption())
    .option('--project <name>', 'the project whose app and phones are used (default: the first)')
    .option('--port <number>', 'the port of the page (default: a free one)', wholeNumber(0, 65_535))
    .addOption(phonesOption())
    .option('--no-open', 'do not open the page in a browser')
    .option('--headed', "show the phone's browser or simulator")
    .action(run);
}

export function phonesOption(): Option {
  const option = new Option('--phones <number>', 'how many browsers or phones of a grid (default: 1)');
  return option.argParser(wholeNumber(1, MOST_PHONES));
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

async function run(options: LiveOptions & { open: boolean }): Promise<void> {
  const signal = whenToStop();
  const { startLive } = await import('./live-process.js');
  const live = await startLive({ ...options, signal }).catch((error: unknown) =>
    signal.aborted ? undefined : Promise.reject(error),
  );
  if (!live) return;
  print(greetingOf(live, options));
  if (options.open) void (await import('../fixtures/live/browser.js')).openInBrowser(live.url);
  const fault = await live.ended;
  if (fault) fail(fault);
}

function greetingOf({ url, project, others }: Serving, options: LiveOptions): string {
  const choice = `The project is ${quote(project)}. For another, pass --project: ${others.map(quote).join(', ')}.\n`;
  return `${others.length && options.project === undefined ? choice : ''}Live mode is at ${url}\nPress Ctrl-C to stop.`;
}

/** It holds phones and can spend money, so it does not outlive whoever started it. */
function whenToStop(): AbortSignal {
  const stopping = new AbortController();
  const stop = (words: string) => {
    if (!stopping.signal.aborted) warn(words);
    stopping.abort();
  };
  // A terminal that has gone must not cut the ending short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop('Stopping…'));
  // npm passes on the Ctrl-C that the terminal has already sent, so only a later one means that the user will not wait.
  const leaveAtNext = () => process.once('SIGINT', () => process.exit(INTERRUPTED));
  stopping.signal.addEventListener('abort', () => setTimeout(leaveAtNext, 1000).unref());
  const parent = process.ppid;
  const watchParent = () => process.ppid !== parent && stop('Stopping, since the program that started this has ended.');
  setInterval(watchParent, PARENT_INTERVAL).unref();
  return stopping.signal;
}
