// A judged task as a file has it.
import path from 'node:path';
import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import { describeIssue, knownKeys, text, varValues } from '../../core/options.js';
import { nearest } from '../../core/suggest.js';
import type { Fault } from '../../flows/store/issues.js';
import type { JudgedDefinition } from '../judged/definition.js';
import { faultsOfDefinition, JudgedTask } from '../judged/judged-task.js';
import { judgedFields, REFUSED_OPTIONS } from '../judged/schema.js';
import { parseWritten } from './faults.js';
import { faultOfVersion, faultsOfVars, TASK_VERSION, writtenTask } from './format.js';

const own = judgedFields(z.never({ error: 'left out, since a file holds no code. Use judgedTask() in TypeScript.' }));

export const writtenJudged = knownKeys({ ...writtenTask.shape, goal: text.optional(), ...own, ...REFUSED_OPTIONS });

const MARKS = ['templates', 'parameters', 'criteria', 'answer', 'check', 'impossible', 'expectedChanges'];

/** A judged task is told from a plain one by a field of its own, even if that is misspelt. */
export function judgedFieldsIn(data: unknown): Record<string, unknown> | undefined {
  const fields = varValues.safeParse(data).data;
  const isMark = (key: string) => !(key in writtenTask.shape) && (key in own || nearest(key, MARKS));
  return fields && Object.keys(fields).some(isMark) ? fields : undefined;
}

export function parseJudged(fields: Record<string, unknown>, file: string): { judged?: JudgedTask; faults: Fault[] } {
  const tooNew = faultOfVersion('task', fields.version, TASK_VERSION);
  if (tooNew) return { faults: [tooNew] };
  const { value, faults } = parseWritten(writtenJudged, fields, (issue) => describeIssue(issue, 'A judged task'));
  if (!value || faults.length) return { faults };

  const { version: _, start, name, ...rest } = value;
  const beside = typeof start === 'string' ? path.resolve(path.dirname(file), start) : start;
  const definition = { ...rest, name: name.normalize(), start: beside } as JudgedDefinition;
  faults.push(...faultsOfVars(value.vars ?? {}, ''), ...faultsOfDefinition(definition));
  try {
    return faults.length ? { faults } : { judged: new JudgedTask(definition), faults };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { faults: [{ path: [], problem: error.message }] };
  }
}
