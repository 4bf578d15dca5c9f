// A workflow as a file has it.
import path from 'node:path';
import type { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import { describeIssue, text, varValues } from '../../core/options.js';
import { didYouMean, nearest } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { placeholdersIn } from '../../core/vars.js';
import type { Fault } from '../../flows/store/issues.js';
import { JudgedTask } from '../judged/judged-task.js';
import { Task } from '../task.js';
import type { Origin } from '../workflow/compile.js';
import { NO_KIND } from '../workflow/fields.js';
import { WORKFLOW_VERSION, workflowSchemas } from '../workflow/schema.js';
import { flatten } from '../workflow/step.js';
import { faultsOfSupply } from '../workflow/supply.js';
import { Workflow } from '../workflow/workflow.js';
import { parseWritten } from './faults.js';
import { faultOfVersion, faultsOfVars, parseTask, writtenTask } from './format.js';

export interface Draft {
  fields: Record<string, unknown>;
  lineOf: (path: PropertyKey[]) => number;
}

/** The tasks that steps may name. One with faults of its own has no value. */
export type Library = ReadonlyMap<string, Task<unknown> | JudgedTask | undefined>;

const HOW_TO_GIVE = 'Give it in vars, or list it under needs if it comes from the spec or the config.';

/** Where the usual words give the writer of a step no way out. */
const ADVICE: [RegExp, string][] = [
  [/(u)se task\.with\(.*\) in the spec\.$/i, '$1se a handler that runs the goal.'],
  [/^(A step is '.*)an object\.$/, '$1fields, as in "- goal: …" or "- task: …".'],
  [/^(A step has no "(if|condition|unless)"\.).*/, '$1 Use shouldRun, or when with then.'],
  [/^(A step has no "(for|forEach|foreach|loop|each)"\.).*/, '$1 Use loopOver or inputFile.'],
];

let schemas: ReturnType<typeof workflowSchemas> | undefined;

export function writtenSchemas(): ReturnType<typeof workflowSchemas> {
  const { version: _, ...options } = writtenTask.shape;
  return (schemas ??= workflowSchemas({ options, task: text, or: (plain) => plain }));
}

/** A workflow is told from a task by its steps, even if that word is misspelt. A task has a goal or templates. */
export function workflowFieldsIn(data: unknown): Draft['fields'] | undefined {
  const fields = varValues.safeParse(data).data;
  if (!fields || 'goal' in fields || 'templates' in fields) return undefined;
  return Object.keys(fields).some((key) => nearest(key, ['steps'])) ? fields : undefined;
}

/** Speaks of a step's field by its own name, since the line says which step it is. */
function describe(issue: z.core.$ZodIssue): string {
  const isStep = (part: PropertyKey, at: number) =>
    typeof part === 'number' &&
    (['steps', 'then', 'else'].includes(String(issue.path[at - 1])) || issue.path[at - 2] === 'branches');
  const from = issue.path.findLastIndex(isStep) + 1;
  const problem = describeIssue({ ...issue, path: issue.path.slice(from) }, from ? 'A step' : 'A workflow');
  return ADVICE.reduce((text, [usual, own]) => text.replace(usual, own), problem);
}

function namedTask(name: string, library: Library): Task<unknown> {
  const task = library.get(name);
  if (task instanceof JudgedTask)
    throw new ConfigError(
      `${quote(name)} is a judged task, and cannot be a step. Have a handler pass it to agent.run().`,
    );
  if (task) return task;
  if (library.has(name)) throw new ConfigError(`The task ${quote(name)} has faults of its own.`);
  const hint = didYouMean(name, [...library.keys()]) || ' If it is in another folder, name that with the option tasks.';
  throw new ConfigError(`There is no task ${quote(name)}.${hint}`);
}

function originOf({ lineOf }: Draft, file: string, library: Library): Origin {
  return {
    folder: path.dirname(file),
    placeOf: (keys) => ({ file, line: lineOf(keys) }),
    taskOf(step, options) {
      const named = typeof step.task === 'string' ? namedTask(String(step.task).normalize(), library) : undefined;
      // As a task in a file is read, so that its options mean the same in a step.
      const { task, faults } = parseTask({ ...options, name: 'step', goal: named?.goal ?? step.goal });
      if (!task) throw new ConfigError(faults.map(({ problem }) => problem).join(' '));
      return new Task(task.goal, { ...named?.options, ...task.options, name: named?.options.name });
    },
  };
}

function unfilled(keys: PropertyKey[], value: unknown): Fault[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, part]) =>
      unfilled([...keys, Array.isArray(value) ? Number(key) : key], part),
    );
  const [name] = typeof value === 'string' ? placeholdersIn(value) : [];
  if (!name) return [];
  return [
    { path: keys, problem: `{{${name}}} is not filled in here. Use it in a goal, or in a step's var that is text.` },
  ];
}

/** Values that are used as they are written, so that a goal would get the braces. */
function faultsOfLiterals(workflow: Workflow): Fault[] {
  const ofSteps = flatten(Workflow.partsOf(workflow).steps).flatMap(({ path: keys, vars, loop }) => [
    ...unfilled([...keys, 'loopOver'], loop && 'list' in loop.over && loop.over.list),
    ...Object.entries(vars).flatMap(([name, value]) =>
      typeof value === 'string' ? [] : unfilled([...keys, 'vars', name], value),
    ),
  ]);
  return [...unfilled(['vars'], workflow.vars), ...ofSteps];
}

export function parseWorkflow(draft: Draft, file: string, library: Library): { workflow?: Workflow; faults: Fault[] } {
  const tooNew = faultOfVersion('workflow', draft.fields.version, WORKFLOW_VERSION);
  if (tooNew) return { faults: [tooNew] };
  const { value, faults: written } = parseWritten(writtenSchemas().workflow, draft.fields, describe);
  if (!value) return { faults: written };

  const { workflow, faults: compiled } = Workflow.compile(value, originOf(draft, file, library));
  const { steps } = Workflow.partsOf(workflow);
  // A misspelt "goal" also leaves its step with nothing to do.
  const stepOf = ({ path: keys }: Fault) => String(keys.slice(0, -1));
  const isEcho = (fault: Fault) =>
    fault.problem === NO_KIND && written.some((other) => stepOf(other) === stepOf(fault));
  const ofValues = [{ path: [], vars: workflow.vars }, ...flatten(steps)].flatMap((owner) =>
    faultsOfVars(owner.vars, '').map((fault) => ({ ...fault, path: [...owner.path, ...fault.path] })),
  );
  const given = [...Object.keys(workflow.vars), ...workflow.needs];
  const faults = [
    ...written,
    ...compiled.filter((fault) => !isEcho(fault)),
    ...ofValues,
    ...faultsOfLiterals(workflow),
  ];
  return { workflow, faults: [...faults, ...faultsOfSupply(steps, given, HOW_TO_GIVE)] };
}
