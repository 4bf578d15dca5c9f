// What a person has to do once the files are written.
import { dialectOf } from '../../bridge/dialects.js';
import { quote } from '../../core/text.js';
import type { PackageManager } from '../package-manager.js';
import type { Answers } from './answers.js';
import { isUnbuilt } from './app.js';
import { configFlag, PACKAGE, type Folder } from './folder.js';

export interface Setup {
  answers: Answers;
  folder: Folder;
  manager: PackageManager;
  /** This package's. */
  version: string;
}

const PHONES = { android: 'Start an emulator, or plug a phone in.', ios: 'Boot a simulator.' };

export function nextSteps(setup: Setup): string {
  const { folder, manager } = setup;
  const steps = [
    ...installs(setup),
    ...preparations(setup),
    ['Check the set-up:', `${manager.exec} ${PACKAGE} doctor${configFlag(folder)}`],
    ['Run the tests, and commit the flows that they record:', `${manager.exec} playwright test${configFlag(folder)}`],
    ...forCI(setup),
  ];
  return ['Next:', ...steps.map((lines, at) => `  ${at + 1}. ${lines.join('\n       ')}`)].join('\n');
}

function installs({ answers, folder, manager, version }: Setup): string[][] {
  const needed = ['@playwright/test', 'zod', 'appium', dialectOf(answers.platform).driverPackage];
  if (answers.allure) needed.push('allure-playwright', 'allure-commandline');
  const missing = needed.filter((name) => !folder.packages.has(name)).join(' ');
  if (folder.packages.has(PACKAGE)) return missing ? [['Install what is missing:', `${manager.add} ${missing}`]] : [];
  // It is not on npm, where its bare name could fetch a stranger's package.
  const command = `${manager.add} ./${PACKAGE}-${version}.tgz ${missing}`;
  return [["Install what is missing, with the path of this package's tarball or its git URL:", command.trim()]];
}

function preparations({ answers: { platform, app }, folder }: Setup): string[][] {
  if (folder.existing) return [];
  const hasModel = process.env.OPENAI_API_KEY || process.env.OPENAI_BASE_URL;
  const steps = [
    isUnbuilt(app, platform) && `Build the app: ${quote(app)} is not there yet.`,
    platform === 'web' ? `Start the app, or fill in webServer in ${folder.config}.` : PHONES[platform],
    !hasModel && "Set OPENAI_API_KEY, and OPENAI_BASE_URL if the model is not OpenAI's.",
  ];
  return steps.flatMap((step) => (step ? [[step]] : []));
}

function forCI({ answers: { platform, recipes } }: Setup): string[][] {
  if (recipes.length === 0) return [];
  const app =
    platform === 'web'
      ? 'For CI, have webServer start the app, unless it is deployed.'
      : 'For CI, add the step that builds the app, where the workflow has a comment for it.';
  const key = 'For healing, add the secret OPENAI_API_KEY on GitHub, and let Actions create pull requests.';
  return recipes.includes('heal') ? [[app], [key]] : [[app]];
}
