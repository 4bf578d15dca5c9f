import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { ConfigError } from '../core/errors.js';
import { didYouMean } from '../core/suggest.js';
import { count, quote, shorten } from '../core/text.js';
import { givenFolder } from '../core/walk.js';
import { shownPath } from '../flows/store/names.js';
import { describeFault, readFolder } from './files/folder.js';
import type { Task } from './task.js';

/** The tasks of a folder. */
export interface Tasks {
  /** In the order of their files. */
  readonly names: readonly string[];
  /** The task of that name, or an error. The compiler cannot see its output, so give it a zod schema for a type. */
  get(name: string): Task<unknown>;
}

/**
 * Reads the tasks in a folder's YAML files, at any depth, or throws all that is wrong with them.
 * A relative path starts at the working directory.
 *
 * @example
 * const tasks = loadTasks(new URL('../tasks', import.meta.url));
 * await agent.run(tasks.get('add-to-cart'), { vars: { product: 'Blue Mug' } });
 */
export function loadTasks(dir: string | URL): Tasks {
  const folder = givenFolder(path.resolve(pathOf(dir)));
  const where = shownPath(folder) || '.';
  const { sound, faults } = readFolder(folder);
  if (faults.length) {
    const heading = `The tasks in ${where} have ${count(faults.length, 'fault')}:`;
    throw new ConfigError([heading, ...faults.map(describeFault)].join('\n'));
  }
  const names = Object.freeze(sound.map(({ name }) => name));
  return Object.freeze({
    names,
    get(name: unknown) {
      const wanted = String(name).normalize();
      const found = sound.find((each) => each.name === wanted);
      if (found) return found.task;
      const hint = didYouMean(wanted, names) || ` It has ${shorten(names.join(', '), 300)}.`;
      throw new ConfigError(`There is no task ${quote(wanted)} in ${where}.${hint}`);
    },
  });
}

function pathOf(dir: unknown): string {
  const written = dir instanceof URL ? dir.href : dir;
  if (typeof written === 'string' && written.startsWith('file:')) return fileURLToPath(written);
  if (typeof dir === 'string' && dir !== '') return dir;
  throw new ConfigError(
    `loadTasks() needs a folder's path or file: URL, but got ${inspect(written)}. ` +
      "Call it as loadTasks(new URL('../tasks', import.meta.url)).",
  );
}
