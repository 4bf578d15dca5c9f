import { appendFileSync, existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ConfigError, messageOf } from '../../core/errors.js';
import { packageManagerOf } from '../package-manager.js';
import { print, warn } from '../terminal.js';
import type { Answers, Flags } from './answers.js';
import { shownApp } from './app.js';
import { readFolder, type Folder } from './folder.js';
import { missingRules } from './ignore.js';
import { nextSteps } from './next-steps.js';
import { answersTo, Cancelled } from './questions.js';
import { configSource, SPEC, specFile } from './sources.js';
import { workflowFile, workflowSource } from './workflows.js';

const INTERRUPTED = 130;
const IGNORE_FILE = '.gitignore';

export async function init(flags: Flags, version: string): Promise<void> {
  const folder = readFolder();
  const answers = await answersTo(flags, folder).catch((error: unknown) =>
    error instanceof Cancelled ? undefined : Promise.reject(error),
  );
  if (!answers) {
    process.exitCode = INTERRUPTED;
    return warn('Nothing was written.');
  }
  const { platform, app, recipes } = answers;
  const manager = await packageManagerOf(process.cwd());

  if (folder.existing) keepConfig(folder, flags);
  else {
    print(`Setting up tests of ${shownApp(app)} on ${platform}.\n`);
    // The config comes last, since it is what tells a later run that there is nothing left to do.
    create(specFile(folder), SPEC);
    create(folder.config, configSource(answers, folder));
  }
  ignore(answers);
  for (const recipe of recipes)
    create(workflowFile(recipe, folder), workflowSource(recipe, { platform, folder, manager }));
  print(`\n${nextSteps({ answers, folder, manager, version })}`);
}

function keepConfig({ config }: Folder, flags: Flags): void {
  print(`Kept     ${config}`);
  const unused = (['platform', 'app', 'model', 'allure'] as const).filter((flag) => flags[flag] !== undefined);
  if (unused.length) print(`         To change its ${new Intl.ListFormat('en').format(unused)}, edit it.`);
}

function create(file: string, text: string): void {
  writing(file, () => {
    // A link counts, even one that leads nowhere.
    if (lstatSync(file, { throwIfNoEntry: false })) return print(`Kept     ${file}`);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
    print(`Created  ${file}`);
  });
}

function ignore(answers: Answers): void {
  if (!existsSync(IGNORE_FILE)) return create(IGNORE_FILE, missingRules('', answers));
  writing(IGNORE_FILE, () => {
    const rules = missingRules(readFileSync(IGNORE_FILE, 'utf8'), answers);
    if (rules) appendFileSync(IGNORE_FILE, rules);
    print(`${rules ? 'Added to' : 'Kept    '} ${IGNORE_FILE}`);
  });
}

function writing(file: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new ConfigError(`Cannot write ${file}: ${messageOf(error)}\nMend that, and run this again.`);
  }
}
