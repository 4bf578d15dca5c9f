// Fits the recipes in templates/ci to a project. As they stand they are for npm, and a config at the repository's root.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { isMap, parseDocument, visit, type Document, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Platform } from '../../core/settings.js';
import { portablePath } from '../../flows/store/names.js';
import { fitCommands, type PackageManager } from '../package-manager.js';
import type { Recipe } from './answers.js';
import { configFlag, type Folder } from './folder.js';

export interface CiProject {
  platform: Platform;
  folder: Folder;
  manager: PackageManager;
}

const TEST_JOB = ['jobs', 'test'];

export function workflowFile(recipe: Recipe, { repository }: Folder): string {
  return path.relative('.', path.join(repository, '.github', 'workflows', `mobile-${recipe}.yml`));
}

export function workflowSource(recipe: Recipe, project: CiProject): string {
  const { platform, folder, manager } = project;
  const isNative = platform !== 'web';
  const workflow = template(recipe === 'replay' && isNative ? platform : recipe, project);
  if (recipe !== 'replay' && isNative) addPhone(workflow, template(platform, project));

  const subfolder = portablePath(folder.repository, process.cwd());
  for (const step of stepsOf(workflow)) {
    if (step.get('id') === 'install') step.set('run', script(manager.inCI));
    if (subfolder) moveStep(step, subfolder);
  }
  return workflow.toString({ lineWidth: 0, singleQuote: true, flowCollectionPadding: false });
}

function template(name: string, { folder, manager }: CiProject): Document {
  const text = readFileSync(new URL(`../../../templates/ci/${name}.yml`, import.meta.url), 'utf8');
  return parseDocument(
    fitCommands(text.replaceAll('playwright.config.ts', folder.config), manager, configFlag(folder)),
  );
}

function script(lines: string[]): string {
  return lines.length > 1 ? `${lines.join('\n')}\n` : lines.join('');
}

/** Runs the workflow's tests on the machine and the phone of a platform's recipe. */
function addPhone(workflow: Document, phone: Document): void {
  const stepsIn = (document: Document) => (document.getIn([...TEST_JOB, 'steps']) as YAMLSeq<YAMLMap>).items;
  const place = (steps: YAMLMap[], id: string) => steps.findIndex((step) => step.get('id') === id);
  const [steps, theirs] = [stepsIn(workflow), stepsIn(phone)];
  const borrowed = theirs.slice(place(theirs, 'install') + 1, place(theirs, 'tests') + 1);
  const [own] = steps.splice(place(steps, 'tests'), 1, ...borrowed);
  const tests = borrowed.at(-1);
  tests?.setIn(tests.has('run') ? ['run'] : ['with', 'script'], own?.get('run'));
  tests?.set('env', own?.get('env'));
  workflow.setIn([...TEST_JOB, 'runs-on'], phone.getIn([...TEST_JOB, 'runs-on']));
}

function stepsOf(workflow: Document): YAMLMap[] {
  const steps: YAMLMap[] = [];
  visit(workflow, {
    Map(_, map) {
      if (map.has('run') || map.has('uses')) steps.push(map);
    },
  });
  return steps;
}

/** Commands and artifacts start at the repository's root, and this project lies below it. */
function moveStep(step: YAMLMap, subfolder: string): void {
  const inputs = step.get('with');
  if (!isMap(inputs)) return step.has('run') ? step.set('working-directory', subfolder) : undefined;
  if (inputs.has('script')) inputs.set('working-directory', subfolder);
  const paths = inputs.get('path');
  if (typeof paths === 'string')
    inputs.set(
      'path',
      paths.replaceAll(/^.+/gm, (line) => `${subfolder}/${line}`),
    );
}
