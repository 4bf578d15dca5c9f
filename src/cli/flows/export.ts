import { statSync } from 'node:fs';
import path from 'node:path';
import { Command, Option } from 'commander';
import { ConfigError } from '../../core/errors.js';
import { PLATFORMS, type Platform } from '../../core/settings.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { exportFlow } from '../../flows/export/module.js';
import { loadAnyFlow, readFlow } from '../../flows/store/files.js';
import { shownPath, slugOf } from '../../flows/store/names.js';
import { configOption, loadConfig, type SuiteOptions } from '../suite.js';
import { print, warn } from '../terminal.js';

type Options = SuiteOptions & { platform?: Platform };

export function exportCommand(): Command {
  return new Command('export')
    .description('print a flow as plain WebdriverIO code')
    .argument('<flow>', "a flow's file, or its goal as the spec writes it")
    .addOption(
      new Option('--platform <name>', "the platform (default: the name of the file's folder)").choices(PLATFORMS),
    )
    .addOption(configOption())
    .action(printFlow);
}

async function printFlow(given: string, options: Options): Promise<void> {
  const isFile = /\.ya?ml$/i.test(given);
  const file = isFile ? path.resolve(given) : await fileOfGoal(given, options);
  const loaded = statSync(file, { throwIfNoEntry: false }) && (await loadAnyFlow(file));
  if (!loaded) throw new ConfigError(`There is no file ${given}. \`flows list\` shows the flows and their files.`);
  const { key, routes } = loaded.flow;
  const { code, gaps } = exportFlow({ key: { ...key, platform: platformOf(file, options) }, routes });
  print(code);
  for (const gap of gaps) warn(`Not exported, so the code throws there until you write it: ${gap}`);
}

function folderOf(file: string): Platform | undefined {
  return PLATFORMS.find((platform) => platform === path.basename(path.dirname(file)));
}

function platformOf(file: string, { platform }: Options): Platform {
  const recorded = folderOf(file);
  if (recorded && platform && recorded !== platform)
    throw new ConfigError(`${shownPath(file)} was recorded on ${recorded}, and so does not fit ${platform}.`);
  const known = recorded ?? platform;
  if (known) return known;
  throw new ConfigError(`The folder of ${shownPath(file)} does not say which platform it is for. Pass --platform.`);
}

async function fileOfGoal(goal: string, options: Options): Promise<string> {
  const folders = new Set(loadConfig(options).projects.map(({ flowsDir }) => flowsDir));
  const files = [...folders]
    .flatMap((folder) => filesUnder(folder, /\.yaml$/))
    .filter((file) => !options.platform || folderOf(file) === options.platform);
  // Another goal's broken file is no reason to fail, but this one's is.
  const mayBeIt = (file: string) => path.basename(file).startsWith(slugOf(goal));
  const goalOf = (file: string) =>
    readFlow(file).then(
      (flow) => flow?.key.goal,
      (error: unknown) => (mayBeIt(file) ? Promise.reject(error) : undefined),
    );
  const goals = await Promise.all(files.map(goalOf));
  const [file, ...others] = files.filter((_, at) => goals[at] === goal);
  if (!file) {
    const hint = didYouMean(
      goal,
      goals.filter((each) => each !== undefined),
    );
    throw new ConfigError(`No flow has the goal ${quote(goal)}.${hint} \`flows list\` shows them all.`);
  }
  if (others.length === 0) return file;
  const listed = [file, ...others].map((each) => `  ${shownPath(each)}`).join('\n');
  throw new ConfigError(`Several flows have that goal. Pass --platform, or one of their files:\n${listed}`);
}
