import { z } from 'zod/v4';
import { COMPOSITIONS, DIFFICULTIES, OBJECTIVES, SCOPES } from '../../core/labels.js';
import { knownKeys, oneOf, text, varValues } from '../../core/options.js';
import { flag, listOf, number, scalar } from '../forms.js';

const tolerance = number.min(0, { error: 'a number of 0 or more.' });
const amount = z.union(
  [number, z.string().regex(/^-?\{\{.+\}\}$/, { error: "a number, or a slot as in '{{count}}'." })],
  {
    error: "a number, or a slot as in '{{count}}'.",
  },
);
const shown = z.union([z.string(), z.number(), z.boolean()], { error: 'text, a number, true or false.' });
const json = z.json();

const mapOf = <Item extends z.ZodType>(item: Item, what: string) =>
  z.record(z.string(), item, { error: `${what}.` }).refine((map) => Object.keys(map).length > 0, {
    error: `Expected ${what}, and there are none.`,
  });

const choices = z.union([listOf(shown), mapOf(scalar, 'shown and stored values')], {
  error: 'a list, or a map from shown to stored values.',
});

const parameter = knownKeys({
  type: oneOf(['enum', 'string', 'integer', 'float', 'boolean', 'state']),
  ...z
    .object({
      values: choices,
      pattern: text,
      min: number,
      max: number,
      decimals: z.literal([0, 1, 2, 3, 4, 5, 6], { error: 'a whole number from 0 to 6.' }),
      path: text,
      shown: text,
      stored: text,
      default: shown,
      differsFrom: text,
    })
    .partial().shape,
});

const comparison = knownKeys({
  equals: json,
  not: scalar,
  oneOf: listOf(json),
  near: amount,
  within: tolerance,
  min: amount,
  max: amount,
  changedBy: amount,
  contains: scalar,
  matches: text,
  absent: flag,
  count: amount,
}).partial();

const field = z
  .object({
    description: text,
    options: choices,
    match: oneOf(['date', 'time', 'duration']),
    unit: oneOf(['milliseconds', 'seconds', 'minutes', 'hours']),
    within: tolerance,
    scale: number.positive({ error: 'more than 0.' }),
    path: text,
    highest: text,
    lowest: text,
    pick: text,
    count: text,
    sum: text,
    min: text,
    max: text,
    mean: text,
    exists: text,
    value: scalar,
  })
  .partial();

const patch = z
  .object({ remove: listOf(text), set: mapOf(json, 'paths and values'), add: mapOf(json, 'paths and items') })
  .partial();

const judgeCase = knownKeys({
  passes: text,
  fails: text,
  vars: z.record(z.string(), shown, { error: 'names and their values.' }),
  before: knownKeys(patch.shape),
  ...patch.shape,
  answer: varValues,
  gaveUp: flag,
}).partial();

export const labelsSchema = z
  .object({
    apps: listOf(text),
    scope: oneOf(SCOPES),
    objective: oneOf(OBJECTIVES),
    composition: oneOf(COMPOSITIONS),
    difficulty: oneOf(DIFFICULTIES),
    capabilities: listOf(text),
  })
  .partial();

/** The fields that only a judged task has. `code` is what stands where TypeScript has a function. */
export function judgedFields(code: z.ZodType) {
  const step = z.union([knownKeys({ ...patch.shape, invert: flag.optional() }), code], { error: 'a patch.' });
  const criterion = z.union([scalar, z.array(json), comparison, code], { error: 'a value or a comparison.' });
  const answer = knownKeys({ type: oneOf(['text', 'number', 'choice']), ...field.shape, truth: code.optional() });
  const rules = z.object({
    templates: listOf(text),
    parameters: mapOf(parameter, 'names and their parameters'),
    needs: listOf(text),
    setup: z.union([step, listOf(step)], { error: 'a patch, or a list of them.' }),
    criteria: mapOf(criterion, 'paths and what must hold of them'),
    answer: mapOf(answer, 'names and their fields'),
    check: code,
    expectedChanges: z.array(text, { error: 'a list of paths.' }),
    impossible: flag,
    start: z.unknown(),
    cases: listOf(judgeCase),
  });
  return { ...rules.partial().shape, ...labelsSchema.shape };
}

const refused = (why: string) => z.never({ error: `left out of a judged task, since ${why}.` }).optional();

export const REFUSED_OPTIONS = {
  output: refused('its answer says what is read'),
  outputVariable: refused('what it returns is its verdict'),
  retries: refused("a second try would start from another state. Use Playwright's retries"),
  retryDelay: refused('it has one try'),
};
