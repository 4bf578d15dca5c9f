import { z } from 'zod/v4';
import { writtenFiles } from '../../agent/context/options.js';
import { goalOptionsSchema } from '../../agent/goal-options.js';
import { writtenResultOptions } from '../../agent/result-options.js';
import { knownKeys, text, varValues } from '../../core/options.js';
import { nearest } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { placeholdersIn, VAR_NAME } from '../../core/vars.js';
import type { Fault } from '../../flows/store/issues.js';
import { attempt } from '../attempt.js';
import { goalOf, Task } from '../task.js';
import { parseWritten } from './faults.js';
import { keywordsSchema } from './keywords.js';
import { zodOf } from './output.js';

export const TASK_VERSION = 1;

const WHOLE_NAME = new RegExp(`^${VAR_NAME}$`, 'u');

export const writtenVars = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()], {
    error: 'text, a number, true or false. Text with a comma or a # needs quotes, and a var of the caller is left out.',
  }),
  { error: 'names and their values.' },
);

/** A goal's options as they are, but for those that YAML cannot write as code does. */
export const writtenTask = knownKeys({
  version: z.literal(TASK_VERSION, { error: `${TASK_VERSION}.` }).optional(),
  goal: text,
  ...goalOptionsSchema.shape,
  ...writtenResultOptions,
  name: text,
  vars: writtenVars.optional(),
  files: writtenFiles.optional(),
  tools: z.never({ error: 'left out, since a file holds no code. Use task.with({ tools }) in the spec.' }).optional(),
  output: z.union([text, keywordsSchema], { error: 'a JSON Schema, or a description in words.' }).optional(),
});

export function faultOfVersion(noun: string, version: unknown, newest: number): Fault | undefined {
  if (!Number.isInteger(version) || Number(version) <= newest) return undefined;
  const problem = `The ${noun} has version ${Number(version)}, and this release reads up to version ${newest}.`;
  return { path: ['version'], problem: `${problem} Update playwright-mobile-agent.` };
}

/** Makes the task that a file's data stands for, or finds all that is wrong with it. */
export function parseTask(data: unknown): { name?: string; task?: Task<unknown>; faults: Fault[] } {
  const fields = varValues.safeParse(data).data;
  if (!fields) return { faults: [{ path: [], problem: 'Expected a task, with a name and a goal.' }] };
  const tooNew = faultOfVersion('task', fields.version, TASK_VERSION);
  if (tooNew) return { faults: [tooNew] };

  const name = text.safeParse(fields.name).data?.normalize();
  const { value, faults } = parseWritten(writtenTask, fields);
  const at =
    (...path: string[]) =>
    (problem: string) =>
      faults.push({ path, problem });
  const sentence = text.safeParse(fields.goal).data;
  if (sentence) attempt(() => goalOf(sentence), at('goal'));
  faults.push(...faultsOfVars(varValues.safeParse(fields.vars).data ?? {}, sentence ?? ''));
  if (!value || faults.length) return { name, faults };

  const { version: _, goal, output, ...options } = value;
  const schema = typeof output === 'object' ? zodOf(output) : output;
  const task = attempt(() => new Task(goal, { ...options, ...(schema && { output: schema }) }), at());
  return { name, task, faults };
}

export function faultsOfVars(vars: Record<string, unknown>, sentence: string): Fault[] {
  const used = placeholdersIn(sentence);
  const open = used.filter((name) => !Object.hasOwn(vars, name));
  const problemOf = (name: string, value: unknown) => {
    if (!WHOLE_NAME.test(name))
      return `${quote(name)} is not a var's name, which starts with a letter and has no spaces.`;
    if (typeof value === 'string' && value.startsWith('secret('))
      return `A file cannot hold a secret. Leave ${name} out, and pass it in the caller's vars.`;
    const meant = used.includes(name) ? undefined : nearest(name, open);
    return meant && `The goal has no {{${name}}}. Did you mean ${quote(meant)}?`;
  };
  return Object.entries(vars).flatMap(([name, value]) => {
    const problem = problemOf(name, value);
    return problem ? { path: ['vars', name], problem } : [];
  });
}
