// Where a spec may go: inside the test folder, under a name that Playwright will find and that nothing has yet.
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { portablePath, slugOf } from '../../flows/store/names.js';
import { RequestError } from '../live.js';
import type { Venue } from '../venue.js';

type Project = Pick<Venue['project'], 'testDir' | 'isSpec' | 'config'>;

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** What every file system takes as it is. */
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*(?<![. ])$/u;
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
/** Bytes. It leaves room for the folder of attached files, which is named after the spec. */
const LONGEST = { name: 200, path: 600 };

function invalid(message: string): RequestError {
  return new RequestError('invalid', message, 'file');
}

export function taken(file: string): RequestError {
  return new RequestError(
    'conflict',
    `${quote(file)} exists, and saving never overwrites. Choose another name.`,
    'file',
  );
}

export function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function expectPlain(name: string): void {
  if (name === '' || name === '..') throw invalid('The file must be inside the test folder. Give its path from there.');
  if (name.includes('\\')) throw invalid('Write the path with "/", on every system.');
  if (name.toLowerCase() === 'node_modules') throw invalid('Playwright looks for no spec in node_modules.');
  if (Buffer.byteLength(name) > LONGEST.name) throw invalid('The name is too long. Shorten it.');
  if (!PLAIN_NAME.test(name) || DEVICE_NAME.test(name))
    throw invalid(`${quote(name)} cannot be a name. Use letters, digits, "-", "_" and ".", as in "cart.spec.ts".`);
}

/** A link could lead out of the test folder, and Playwright follows none. */
export function expectRealFolders(testDir: string, file: string): void {
  const names = file.split('/').slice(0, -1);
  for (const folder of names.map((_, at) => names.slice(0, at + 1).join('/'))) {
    const stats = lstatSync(path.join(testDir, folder), { throwIfNoEntry: false });
    if (stats && !stats.isDirectory())
      throw invalid(`${quote(folder)} is a ${stats.isSymbolicLink() ? 'link' : 'file'}, not a folder. Choose another.`);
  }
}

export function specsOf({ testDir, isSpec }: Project): string[] {
  return filesUnder(testDir, SCRIPT).filter(isSpec);
}

/** What comes before and after the name of each spec that the project has, the most usual first. */
function habitsOf(project: Project): [folder: string, ending: string][] {
  const habits = specsOf(project).map((file): [string, string] => [
    portablePath(project.testDir, path.dirname(file)),
    /(\.[^.]+)?\.[^.]+$/.exec(path.basename(file))?.[0] ?? '',
  ]);
  const uses = new Map<string, number>();
  for (const [, ending] of habits) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return habits.sort(([, a], [, b]) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
}

/** Turns a name into the path of a spec, as the project's others are. Undefined where no usual form is one. */
function formOf(project: Project): ((name: string) => string) | undefined {
  const habits = habitsOf(project);
  const languages = project.config.endsWith('ts') ? ['ts', 'js'] : ['js', 'ts'];
  const usual = languages.flatMap((language) => ['spec', 'test', 'e2e'].map((kind) => `.${kind}.${language}`));
  const endings = new Set([...habits.map(([, ending]) => ending), ...usual]);
  const folders = new Set(['', ...habits.map(([folder]) => folder)]);
  return [...endings]
    .flatMap((ending) => [...folders].map((folder) => (name: string) => path.posix.join(folder, name + ending)))
    .find((form) => project.isSpec(path.join(project.testDir, form('name'))));
}

/** The first of `cart.spec.ts`, `cart-2.spec.ts` and so on that is free. */
export function freeFile(testDir: string, file: string): string {
  const [, stem = '', ending = ''] = /^((?:.*\/)?[^.]*)(.*)$/.exec(file) ?? [];
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? file : `${stem}-${number}${ending}`;
    if (!exists(path.join(testDir, candidate))) return candidate;
  }
}

/** From the test folder. Undefined where the project's `testMatch` takes no name that could be guessed. */
export function suggestedFile(project: Project, title: string): string | undefined {
  const slug = slugOf(title);
  const file = formOf(project)?.(DEVICE_NAME.test(slug) ? `${slug}-test` : slug);
  return file && freeFile(project.testDir, file);
}

/** Returns the path from the test folder in its plain form, or throws. The name may be taken. */
export function checkedFile(project: Project, given: string): string {
  const file = given.normalize().replace(/^\.\//, '');
  if (Buffer.byteLength(file) > LONGEST.path) throw invalid('The path is too long. Shorten it.');
  for (const name of file.split('/')) expectPlain(name);
  expectRealFolders(project.testDir, file);
  if (SCRIPT.test(file) && project.isSpec(path.join(project.testDir, file))) return file;
  const example = formOf(project)?.(path.posix.basename(file).replace(/\..*/, ''));
  throw invalid(
    `Playwright would not take ${quote(file)} for a spec. Choose a name that fits the project's testMatch` +
      (example ? `, such as ${quote(example)}.` : '.'),
  );
}
