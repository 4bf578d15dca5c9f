import path from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { text } from '../../core/options.js';
import { quote } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import { shownPath } from '../../flows/store/names.js';
import type { Fault } from '../../flows/store/issues.js';
import type { JudgedTask } from '../judged/judged-task.js';
import type { Task } from '../task.js';
import type { Place } from '../workflow/crew.js';
import type { Workflow } from '../workflow/workflow.js';
import { parseJudged } from './judged.js';
import { FileFault, readText } from './read.js';
import { parseWorkflow, type Draft, type Library } from './workflow.js';
import { entriesOf, type Entry } from './yaml.js';

const YAML_FILE = /\.ya?ml$/i;

export interface TaskFault extends Place {
  problem: string;
  isOfWorkflow: boolean;
}

export interface FiledTask extends Place {
  name: string;
  task: Task<unknown>;
}

export interface FiledWorkflow extends Place {
  name: string;
  workflow: Workflow;
}

export interface FiledJudged extends Place {
  name: string;
  judged: JudgedTask;
  lineOf: Draft['lineOf'];
}

export interface Contents {
  /** The tasks that can be run. */
  sound: FiledTask[];
  judged: FiledJudged[];
  workflows: FiledWorkflow[];
  faults: TaskFault[];
}

type Filed = Entry & { file: string; workflow?: Workflow | undefined; judged?: JudgedTask | undefined };

export function describeFault({ file, line, problem }: TaskFault): string {
  return `${file}:${line}: ${problem}`;
}

/** macOS puts a `._name.yaml` beside each file on some disks, and `.github` and the like hold YAML of other kinds. */
function isHidden(folder: string, file: string): boolean {
  return path
    .relative(folder, file)
    .split(path.sep)
    .some((part) => part.startsWith('.'));
}

function readEntries(file: string): Filed[] {
  try {
    return entriesOf(readText(file)).map((entry) => withJudged({ ...entry, file }));
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    return [{ file, line: error.line, faults: [{ line: error.line, problem: error.message }] }];
  }
}

/** The entry with its draft's name and faults. */
function checked(entry: Filed, { fields, lineOf }: Draft, faults: Fault[]): Filed {
  const all = [...entry.faults, ...faults.map(({ path: keys, problem }) => ({ line: lineOf(keys), problem }))];
  return { ...entry, name: text.safeParse(fields.name).data?.normalize(), faults: all.sort((a, b) => a.line - b.line) };
}

function withJudged(entry: Filed): Filed {
  if (!entry.judgedDraft) return entry;
  const { judged, faults } = parseJudged(entry.judgedDraft.fields, entry.file);
  const own = checked(entry, entry.judgedDraft, faults);
  return own.faults.length ? own : { ...own, judged };
}

function withWorkflow(entry: Filed, library: Library): Filed {
  const { draft, file } = entry;
  if (!draft) return entry;
  const { workflow, faults } = parseWorkflow(draft, file, library);
  const own = checked(entry, draft, faults);
  return own.faults.length ? own : { ...own, workflow };
}

/** Every task and workflow in the folder that can be run, and all that is wrong with the rest. */
export function readFolder(folder: string, others: Library = new Map()): Contents {
  const files = filesUnder(folder, YAML_FILE).filter((file) => !isHidden(folder, file));
  const read = files.flatMap(readEntries);
  if (read.length === 0)
    throw new ConfigError(
      `There is no task in ${shownPath(folder) || '.'}, and no workflow. Write one in a .yaml or .yml file there.`,
    );
  const library: Library = new Map([
    ...others,
    ...read.flatMap(({ name, task, judged }) => (name ? [[name, task ?? judged] as const] : [])),
  ]);
  const entries = read.map((entry) => ({ ...withWorkflow(entry, library), file: shownPath(entry.file) }));

  const contents: Contents = { sound: [], judged: [], workflows: [], faults: [] };
  for (const entry of entries) {
    const { file, line, name, task, workflow, draft, judged, judgedDraft } = entry;
    const twins = entries.filter((other) => name !== undefined && other.name === name && !other.draft === !draft);
    const [first = entry] = twins;
    const taken = {
      line,
      problem: `The name ${quote(name ?? '')} is taken by ${first.file}:${first.line}. Rename one.`,
    };
    const faults = [...(first === entry ? [] : [taken]), ...entry.faults];
    contents.faults.push(...faults.map((fault) => ({ file, ...fault, isOfWorkflow: draft !== undefined })));
    if (!name || twins.length > 1) continue;
    if (task) contents.sound.push({ file, line, name, task });
    if (judged && judgedDraft) contents.judged.push({ file, line, name, judged, lineOf: judgedDraft.lineOf });
    if (workflow) contents.workflows.push({ file, line, name, workflow });
  }
  return contents;
}
