import { readFileSync } from 'node:fs';
import { ConfigError, messageOf } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { shownPath } from '../../flows/store/names.js';
import { decode } from '../../flows/store/source.js';
import type { Task } from '../task.js';
import { entriesOf, type Entry } from './yaml.js';

/** A hidden file is not one: macOS puts a `._name.yaml` beside each file on some disks. */
const TASK_FILE = /^[^.].*\.ya?ml$/i;

interface Place {
  file: string;
  line: number;
}

export interface TaskFault extends Place {
  problem: string;
}

export interface FiledTask extends Place {
  name: string;
  task: Task<unknown>;
}

export function describeFault({ file, line, problem }: TaskFault): string {
  return `${file}:${line}: ${problem}`;
}

/** Every task in the folder that can be run, and all that is wrong with the rest. */
export function readFolder(folder: string): { sound: FiledTask[]; faults: TaskFault[] } {
  const entries = filesUnder(folder, TASK_FILE).flatMap((file) =>
    readEntries(file).map((entry) => ({ ...entry, file: shownPath(file) })),
  );
  if (entries.length === 0)
    throw new ConfigError(`There is no task in ${shownPath(folder) || '.'}. Write one in a .yaml or .yml file there.`);

  const sound: FiledTask[] = [];
  const faults: TaskFault[] = [];
  for (const entry of entries) {
    const { file, line, name, task } = entry;
    const [first = entry, ...others] = entries.filter((other) => name !== undefined && other.name === name);
    if (name && first !== entry)
      faults.push({
        file,
        line,
        problem: `The name ${quote(name)} is taken by ${first.file}:${first.line}. Rename one.`,
      });
    faults.push(...entry.faults.map((fault) => ({ file, ...fault })));
    if (name && task && others.length === 0) sound.push({ file, line, name, task });
  }
  return { sound, faults };
}

function readEntries(file: string): Entry[] {
  const unread = (line: number, problem: string) => [{ line, faults: [{ line, problem }] }];
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    return unread(1, `The file cannot be read: ${messageOf(error)}`);
  }
  const { text, badLine } = decode(bytes);
  // UTF-16 with no byte order mark can pass for UTF-8, but for its zeros.
  if (badLine || text.includes('\0')) return unread(badLine ?? 1, 'The file is not UTF-8. Save it again as UTF-8.');
  return entriesOf(text);
}
