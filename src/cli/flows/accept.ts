import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { FlowError } from '../../core/errors.js';
import { count, quote } from '../../core/text.js';
import { filesUnder, givenFolder, isInside } from '../../core/walk.js';
import type { Route } from '../../flows/flow.js';
import { diffOf, loadFlow, rewrite, updateFlow } from '../../flows/store/files.js';
import { applyHeal, fits, HEALS_FOLDER, readHeal, type Heal } from '../../flows/store/heals.js';
import { fileNameOf, shownPath } from '../../flows/store/names.js';
import { isSameRoute } from '../../flows/store/routes.js';
import { configOption, loadConfig, type Suite, type SuiteOptions } from '../suite.js';
import { fail, print } from '../terminal.js';

interface Options extends SuiteOptions {
  dryRun?: boolean;
}

export function acceptCommand(): Command {
  return new Command('accept')
    .description("write a run's heals to their flows")
    .argument('[results]', "a folder of results, such as a download from CI (default: the projects' output folders)")
    .option('--dry-run', 'show the diffs, and write nothing')
    .addOption(configOption())
    .action(accept);
}

async function accept(results: string | undefined, options: Options): Promise<void> {
  const given = results && givenFolder(results);
  const suite = loadConfig(options);
  const folders = given ? [given] : [...new Set(suite.projects.map(({ outputDir }) => outputDir))];
  const found = healFilesIn(folders);
  if (found.length === 0) return print(`No heals in ${folders.map((each) => shownPath(each) || '.').join(', ')}`);

  const byFlow = new Map<string, Heal[]>();
  for (const source of found) {
    await reportingFaults(async () => {
      const heal = await readHeal(source);
      const file = flowFileOf(heal, source, suite);
      byFlow.set(file, [...(byFlow.get(file) ?? []), heal]);
    });
  }
  let accepted = 0;
  for (const [file, heals] of byFlow) {
    await reportingFaults(async () => {
      accepted += await acceptInto(file, heals, options);
    });
  }
  print(`${options.dryRun ? 'Would accept' : 'Accepted'} ${count(accepted, 'heal')}`);
}

/** One bad file does not hold the other heals back. */
async function reportingFaults(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    fail(error.message);
  }
}

/** The oldest first. That goes by their names, since a download resets the times of files. */
export function healFilesIn(folders: string[]): string[] {
  return [...new Set(folders.flatMap((folder) => filesUnder(folder, /\.json$/)))]
    .filter((file) => file.split(path.sep).includes(HEALS_FOLDER))
    .sort((a, b) => path.basename(a).localeCompare(path.basename(b), 'en', { numeric: true }));
}

/** Results come from elsewhere, so the path in a heal is not trusted. */
function flowFileOf({ flow, key }: Heal, source: string, { dir, projects }: Suite): string {
  const file = path.resolve(dir, flow);
  const roots = [dir, ...projects.map(({ flowsDir }) => flowsDir)].filter((root) => existsSync(root));
  const isOurs = existsSync(file)
    ? roots.some((root) => isInside(realpathSync(root), realpathSync(file)))
    : roots.some((root) => isInside(root, file));
  if (isOurs && path.basename(file) === fileNameOf(key)) return file;
  throw new FlowError(`Refused ${shownPath(source)}: ${quote(flow)} is not its goal's flow in this project.`);
}

/** Whether the routes hold what the heal made, or what later heals made of that. */
function isAccepted(routes: Route[], { route }: Heal, later: Heal[]): boolean {
  if (routes.some((each) => isSameRoute(each, route))) return true;
  return later.some((next, at) => isSameRoute(next.replaces, route) && isAccepted(routes, next, later.slice(at + 1)));
}

async function acceptInto(file: string, heals: Heal[], { dryRun }: Options): Promise<number> {
  const name = shownPath(file);
  const loaded = await loadFlow(file);
  if (!loaded) {
    print(`Skipped ${count(heals.length, 'heal')} of ${name}: the flow no longer exists.`);
    return 0;
  }
  const { key } = loaded.flow;
  let current = loaded;
  const fitting: Heal[] = [];
  for (const [at, heal] of heals.entries()) {
    const { routes } = current.flow;
    if (fits(routes, heal)) {
      const flow = { key, routes: applyHeal(routes, heal) };
      const text = rewrite(current, flow);
      print(await diffOf(name, current.text, text));
      current = { flow, text };
      fitting.push(heal);
    } else {
      const why = isAccepted(routes, heal, heals.slice(at + 1)) ? 'it is there already' : 'its route has changed since';
      print(`Skipped a heal of ${name}: ${why}.`);
    }
  }
  if (fitting.length && !dryRun) await updateFlow(file, key, (routes) => fitting.reduce(applyHeal, routes));
  return fitting.length;
}
