// Finds what a goal's options name, and holds it against the limits. None of it needs a device.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { ConfigError, messageOf } from '../../core/errors.js';
import { FILE_LIMITS, megabytes, type FilePayload } from '../../core/files.js';
import { count, quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { shownPath } from '../../flows/store/names.js';
import { identify, type GivenFile } from './content.js';
import type { ContextOptions, ContextSettings, GoalFile, Knowledge } from './options.js';

const MARKDOWN = /^[^.].*\.(md|markdown)$/i;
const FROM_CONFIG = "A relative path starts at the config's folder.";

/** All that a goal has beside its sentence. */
export interface Material extends ContextSettings {
  files: GivenFile[];
}

function nameOf(file: GoalFile): string {
  return typeof file === 'string' ? path.basename(file) : file.name;
}

function expectRoom(name: string, total: number): void {
  if (total <= FILE_LIMITS.bytes) return;
  throw new ConfigError(
    `With ${quote(name)} the files come to ${megabytes(total)}, and a goal may have ${megabytes(FILE_LIMITS.bytes)}. Use smaller ones.`,
  );
}

export function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (cause) {
    throw new ConfigError(`Cannot read ${shownPath(file)}: ${messageOf(cause)}`, { cause });
  }
}

function statsOf(file: string) {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/** One that is too large is refused unread. */
function fromDisk(file: string, bytesSoFar: number): FilePayload {
  const stats = statsOf(file);
  if (!stats) throw new ConfigError(`The option files names ${shownPath(file)}, which does not exist. ${FROM_CONFIG}`);
  if (!stats.isFile())
    throw new ConfigError(`The option files names ${shownPath(file)}, which is not a file. List each file by itself.`);
  expectRoom(path.basename(file), bytesSoFar + stats.size);
  return { name: path.basename(file), buffer: readBytes(file) };
}

function expectNames(names: string[]): void {
  const extra = names[FILE_LIMITS.files];
  if (extra !== undefined) {
    throw new ConfigError(
      `The goal has ${count(names.length, 'file')}, and may have ${FILE_LIMITS.files}. Give ${quote(extra)} and any after it to another goal.`,
    );
  }
  for (const [at, name] of names.entries()) {
    if (/[/\\\p{Cc}]|^\.*$/u.test(name))
      throw new ConfigError(`${quote(name)} cannot be a file's name. Give one with no folder, such as "photo.png".`);
    if (names.indexOf(name) < at)
      throw new ConfigError(`Two files are called ${quote(name)}, and a flow knows a file by its name. Rename one.`);
  }
}

function loadFiles(given: GoalFile[], baseDir: string): GivenFile[] {
  const found = given.map((file) => (typeof file === 'string' ? path.resolve(baseDir, file) : file));
  expectNames(found.map((file) => nameOf(file).normalize()));
  let total = 0;
  return found.map((each) => {
    const payload = typeof each === 'string' ? fromDisk(each, total) : each;
    const [name, { length }] = [payload.name.normalize(), payload.buffer];
    expectRoom(name, (total += length));
    const file = identify({ ...payload, name });
    if (file.kind === 'text' || length <= FILE_LIMITS.pictureBytes) return file;
    throw new ConfigError(
      `The picture ${quote(name)} has ${megabytes(length)}, and may have ${megabytes(FILE_LIMITS.pictureBytes)}. Scale it down.`,
    );
  });
}

/** The Markdown files that the option `knowledge` names. They are found now, and read only for a model. */
function findKnowledge(option: ContextOptions['knowledge'] = [], baseDir: string): string[] {
  const paths = typeof option === 'object' && 'paths' in option ? option.paths : [option].flat();
  return paths.flatMap((given) => {
    const place = path.resolve(baseDir, given);
    const stats = statsOf(place);
    const named = `The option knowledge names ${shownPath(place) || '.'}`;
    if (!stats) throw new ConfigError(`${named}, which does not exist. ${FROM_CONFIG}`);
    const files = stats.isDirectory() ? filesUnder(place, MARKDOWN) : stats.isFile() ? [place] : [];
    if (files.length === 0) throw new ConfigError(`${named}, which holds no .md file. Write the notes in one.`);
    return files;
  });
}

/** The file of `appNotes` is made by the first lesson, so it need not be there. */
export function contextSettingsOf(
  options: { knowledge?: Knowledge; appNotes?: string },
  baseDir: string,
): ContextSettings {
  const appNotes = options.appNotes && path.resolve(baseDir, options.appNotes);
  if (appNotes && (!MARKDOWN.test(path.basename(appNotes)) || statsOf(appNotes)?.isFile() === false))
    throw new ConfigError(
      `The option appNotes names ${shownPath(appNotes)}, but must name a Markdown file, such as 'app-notes.md'.`,
    );
  return { baseDir, knowledge: findKnowledge(options.knowledge, baseDir), appNotes };
}

/** Undefined for a goal that has none. */
export function loadMaterial({ files = [], knowledge }: ContextOptions, given?: ContextSettings): Material | undefined {
  const settings = given ?? { baseDir: process.cwd(), knowledge: [] };
  const material = {
    ...settings,
    files: loadFiles([files].flat(), settings.baseDir),
    knowledge: [...new Set([...settings.knowledge, ...findKnowledge(knowledge, settings.baseDir)])],
  };
  return material.files.length || material.knowledge.length || material.appNotes ? material : undefined;
}
