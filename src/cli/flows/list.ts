import { Command } from 'commander';
import { FlowError } from '../../core/errors.js';
import { count } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { digestIn } from '../../flows/flow.js';
import { readFlow } from '../../flows/store/files.js';
import type { WrittenFlow } from '../../flows/store/format.js';
import { shownPath } from '../../flows/store/names.js';
import { configOption, flowFolders, type SuiteOptions } from '../suite.js';
import { fail, print } from '../terminal.js';

/** Wider than what a test looks for, so that a flow saved under another extension is reported. */
export const YAML = /\.ya?ml$/i;

type Summary = WrittenFlow['key'] & { file: string; routes: number; steps: number; needsDigest: boolean };

interface Listing {
  flows: Summary[];
  broken: { file: string; line: number | undefined; message: string }[];
}

export function listCommand(): Command {
  return new Command('list')
    .description('list the flows, and check that each one loads')
    .argument('[folder]', "a folder of flows (default: the projects' flows folders)")
    .option('--json', 'print JSON')
    .addOption(configOption())
    .action(list);
}

async function list(folder: string | undefined, options: SuiteOptions & { json?: boolean }): Promise<void> {
  const folders = flowFolders(folder, options);
  const { flows, broken } = await listingOf(new Set(folders.flatMap((each) => filesUnder(each, YAML))));
  if (broken.length) process.exitCode = 1;
  if (options.json) return console.log(JSON.stringify({ flows, broken }, null, 2));

  for (const flow of flows) print(describe(flow));
  for (const { message } of broken) fail(`${message}\n`);
  const where = [...new Set(folders)].map((each) => shownPath(each) || '.').join(', ');
  print(
    `${count(flows.length, 'flow')} in ${where}${broken.length ? `, and ${count(broken.length, 'broken file')}` : ''}`,
  );
}

export async function listingOf(files: Iterable<string>): Promise<Listing> {
  const listing: Listing = { flows: [], broken: [] };
  for (const path of files) {
    const file = shownPath(path);
    try {
      const flow = await readFlow(path);
      if (flow) listing.flows.push(summaryOf(flow, file));
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      const line = Number.parseInt(error.message.slice(`${file}:`.length)) || undefined;
      listing.broken.push({ file, line, message: error.message });
    }
  }
  return listing;
}

function summaryOf({ key, routes }: WrittenFlow, file: string): Summary {
  const steps = routes.flatMap((route) => route.steps).length;
  return { ...key, file, routes: routes.length, steps, needsDigest: routes.some(digestIn) };
}

function describe({ goal, kind, locale, variant, app, routes, steps, needsDigest, file }: Summary): string {
  const scope = Object.entries({ locale, variant, app }).map(([name, value]) => value && `${name} ${value}`);
  const facts = [kind, ...scope, count(routes, 'route'), count(steps, 'step'), needsDigest && 'needs a digest'];
  return `${goal}\n  ${facts.filter(Boolean).join(', ')}\n  ${file}\n`;
}
