import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { z } from 'zod/v4';
import { ConfigError } from '../core/errors.js';
import { knownKeys, parseOptions, text } from '../core/options.js';
import { didYouMean } from '../core/suggest.js';
import { count, quote, shorten } from '../core/text.js';
import { givenFolder } from '../core/walk.js';
import { shownPath } from '../flows/store/names.js';
import { describeFault, readFolder, type TaskFault } from './files/folder.js';
import type { Library } from './files/workflow.js';
import { JudgedTask } from './judged/judged-task.js';
import type { Task } from './task.js';
import type { Workflow } from './workflow/workflow.js';

/** The tasks of a folder. */
export interface Tasks {
  /** In the order of their files, with the judged ones last. */
  readonly names: readonly string[];
  /** The task of that name, or an error. The compiler cannot see its output, so give it a zod schema for a type. */
  get(name: string): Task<unknown>;
  /** The judged task of that name, or an error. */
  judged(name: string): JudgedTask;
}

/** The workflows of a folder. */
export interface Workflows {
  /** In the order of their files. */
  readonly names: readonly string[];
  /** The workflow of that name, or an error. */
  get(name: string): Workflow;
}

export interface LoadOptions {
  /** A folder of tasks that the steps may name, beside those in the workflows' own. */
  tasks?: string | URL;
}

/** @internal */
export const loadOptions = knownKeys({
  tasks: z.union([text, z.instanceof(URL)], { error: "a folder's path or file: URL." }),
}).partial();

/**
 * Reads the tasks in a folder's YAML files, at any depth, or throws all that is wrong with them.
 * A relative path starts at the working directory.
 *
 * @example
 * const tasks = loadTasks(new URL('../tasks', import.meta.url));
 * await agent.run(tasks.get('add-to-cart'), { vars: { product: 'Blue Mug' } });
 */
export function loadTasks(dir: string | URL): Tasks {
  const shelf = tasksIn(dir, 'loadTasks');
  return Object.freeze({
    names: shelf.names,
    get(name: string) {
      const task = shelf.get(name);
      if (task instanceof JudgedTask)
        throw new ConfigError(`${quote(name)} is a judged task. Get it with judged(name).`);
      return task;
    },
    judged(name: string) {
      const task = shelf.get(name);
      if (task instanceof JudgedTask) return task;
      throw new ConfigError(`${quote(name)} has nothing to be judged by. Get it with get(name), or give it criteria.`);
    },
  });
}

/** Reads the judged tasks in a folder's YAML files, or throws all that is wrong with the tasks there. */
export function loadJudgedTasks(dir: string | URL): JudgedTask[] {
  const judged = [...libraryIn(dir, 'loadJudgedTasks').values()].filter((task) => task instanceof JudgedTask);
  if (judged.length) return judged;
  throw new ConfigError(`There is no judged task in ${String(dir)}. Give a task criteria or an answer.`);
}

export function libraryIn(dir: string | URL, caller = 'loadTasks'): Library {
  const shelf = tasksIn(dir, caller);
  return new Map(shelf.names.map((name) => [name, shelf.get(name)]));
}

function tasksIn(dir: string | URL, caller: string) {
  const folder = folderOf(dir, caller);
  const { sound, judged, faults } = readFolder(folder);
  const entries = [...sound, ...judged].map((filed): [string, Task<unknown> | JudgedTask] => [
    filed.name,
    'task' in filed ? filed.task : filed.judged,
  ]);
  // A workflow may name the tasks of another folder, so its faults are for loadWorkflows to tell.
  return shelfOf('task', folder, { entries, faults: faults.filter(({ isOfWorkflow }) => !isOfWorkflow) });
}

/**
 * Reads the workflows in a folder's YAML files, at any depth, or throws all that is wrong with them.
 *
 * @example
 * const workflows = loadWorkflows(new URL('../workflows', import.meta.url));
 * await team.run(workflows.get('checkout'));
 */
export function loadWorkflows(dir: string | URL, options?: LoadOptions): Workflows {
  const folder = folderOf(dir, 'loadWorkflows');
  const { tasks } = parseOptions(loadOptions, options ?? {}, "loadWorkflows()'s second argument");
  const { workflows, faults } = readFolder(folder, tasks === undefined ? undefined : libraryIn(tasks));
  return shelfOf('workflow', folder, { entries: workflows.map(({ name, workflow }) => [name, workflow]), faults });
}

function shelfOf<Item>(noun: string, folder: string, found: { entries: [string, Item][]; faults: TaskFault[] }) {
  const where = shownPath(folder) || '.';
  if (found.faults.length) {
    const heading = `The ${noun}s in ${where} have ${count(found.faults.length, 'fault')}:`;
    throw new ConfigError([heading, ...found.faults.map(describeFault)].join('\n'));
  }
  const items = new Map(found.entries);
  if (items.size === 0)
    throw new ConfigError(`There is no ${noun} in ${where}. Write one in a .yaml or .yml file there.`);
  const names = Object.freeze([...items.keys()]);
  return Object.freeze({
    names,
    get(name: unknown): Item {
      const wanted = String(name).normalize();
      const item = items.get(wanted);
      if (item) return item;
      const hint = didYouMean(wanted, names) || ` It has ${shorten(names.join(', '), 300)}.`;
      throw new ConfigError(`There is no ${noun} ${quote(wanted)} in ${where}.${hint}`);
    },
  });
}

function folderOf(dir: unknown, caller: string): string {
  const written = dir instanceof URL ? dir.href : dir;
  if (typeof written === 'string' && written.startsWith('file:')) return givenFolder(fileURLToPath(written));
  if (typeof dir === 'string' && dir !== '') return givenFolder(path.resolve(dir));
  throw new ConfigError(
    `${caller}() needs a folder's path or file: URL, but got ${inspect(written)}. ` +
      `Call it as ${caller}(new URL('../tasks', import.meta.url)).`,
  );
}
