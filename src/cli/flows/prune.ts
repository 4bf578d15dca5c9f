import { rm } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { ConfigError, FlowError, messageOf } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { count, quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { loadAnyFlow } from '../../flows/store/files.js';
import { shownPath } from '../../flows/store/names.js';
import { configOption, loadSuite, type SuiteOptions } from '../suite.js';
import { print } from '../terminal.js';
import { lastRunOf, type LastRun } from './last-run.js';

const MOST_NAMED = 5;

interface Options extends SuiteOptions {
  project?: string[];
  dryRun?: boolean;
  force?: boolean;
}

export function pruneCommand(): Command {
  return new Command('prune')
    .description('delete the flows that the last run did not use')
    .option('--dry-run', 'list them, and delete nothing')
    .option('--project <name...>', 'count only these projects as the whole suite')
    .option('--output <folder>', 'the output folder, if the run was given one')
    .option('--force', 'prune even after a partial run')
    .addOption(configOption())
    .action(prune);
}

async function prune(options: Options): Promise<void> {
  const { dir, projects } = loadSuite(options);
  const runs = await Promise.all(projects.map((project) => lastRunOf(project, dir)));
  const chosen = options.project?.flatMap((name) => named(name, runs)) ?? runs;
  if (!options.force) expectWholeRun(chosen);

  const unfinished = runs.filter((run) => !chosen.includes(run) && run.gaps.length > 0);
  const used = new Set(runs.flatMap((run) => run.used));
  if (used.size === 0) throw new FlowError('Nothing was pruned: no run has used a flow. Run the suite first.');
  let deleted = 0;
  for (const folder of foldersOf(chosen)) {
    const files = filesUnder(folder, /\.yaml$/).filter((file) => path.dirname(file) === folder);
    const unused = files.filter((file) => !used.has(file.normalize('NFC')) && !used.has(file));
    const sharer = unfinished.find((run) => mayUse(run, folder, runs))?.project;
    if (sharer && unused.length) {
      const why = `the project ${quote(sharer.name)} shares the folder, and did not run in full`;
      print(`Kept ${count(unused.length, 'file')} in ${shownPath(folder)}: ${why}.`);
      continue;
    }
    for (const file of unused) if (await deleteFlow(file, options)) deleted++;
  }
  print(`${options.dryRun ? 'Would delete' : 'Deleted'} ${count(deleted, 'unused flow')}`);
}

function named(name: string, runs: LastRun[]): LastRun[] {
  const found = runs.filter(({ project }) => project.name.toLowerCase() === name.toLowerCase());
  if (found.length) return found;
  const names = runs.map(({ project }) => project.name);
  throw new ConfigError(`The config has no project ${quote(name)}.${didYouMean(name, names)}`);
}

function expectWholeRun(runs: LastRun[]): void {
  if (!runs.some(({ hasRun }) => hasRun)) {
    const folders = [...new Set(runs.map(({ project }) => shownPath(project.outputDir)))].join(', ');
    throw new FlowError(`Nothing was pruned: there is no run in ${folders}.\nRun the whole suite first.`);
  }
  const gaps = runs.flatMap((run) => run.gaps);
  if (gaps.length === 0) return;
  const lines = [
    `Nothing was pruned: the last run was partial, and ${count(gaps.length, 'test')} may need flows that it did not use.`,
    ...gaps.slice(0, MOST_NAMED).map(({ title, why }) => `  ${title}: ${why}`),
    ...(gaps.length > MOST_NAMED ? [`  and ${gaps.length - MOST_NAMED} more`] : []),
    'Run the whole suite until it passes. Or name the projects that ran with --project, or prune anyway with --force.',
  ];
  throw new FlowError(lines.join('\n'));
}

/** The folders of the platforms that these projects run on. Another platform's may belong to another config. */
function foldersOf(runs: LastRun[]): Set<string> {
  const configured = runs
    .filter(({ mayUseFlows }) => mayUseFlows)
    .map(({ project }) => path.join(project.flowsDir, project.platform));
  return new Set([...configured, ...runs.flatMap(({ used }) => used.map((file) => path.dirname(file)))]);
}

/** A folder that no project is configured with was set by a spec, which any project may run. */
function mayUse({ project }: LastRun, folder: string, all: LastRun[]): boolean {
  const flowsDir = path.dirname(folder);
  const isSetBySpec = all.every((run) => run.project.flowsDir !== flowsDir);
  return project.platform === path.basename(folder) && (project.flowsDir === flowsDir || isSetBySpec);
}

async function deleteFlow(file: string, { dryRun }: Options): Promise<boolean> {
  try {
    await loadAnyFlow(file);
  } catch (error) {
    print(`Kept a file that is no sound flow: ${messageOf(error).split('\n')[0]}`);
    return false;
  }
  if (!dryRun) await rm(file, { force: true });
  print(shownPath(file));
  return true;
}
