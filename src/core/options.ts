import { inspect } from 'node:util';
import { z } from 'zod/v4';
import { ConfigError } from './errors.js';
import { Secret } from './secret.js';
import { didYouMean } from './suggest.js';
import { quote } from './text.js';

export function oneOf<const Values extends readonly [string, ...string[]]>(values: Values) {
  const allowed = values.map((value) => `'${value}'`).join(', ');
  return z.enum(values, { error: ({ input }) => `one of ${allowed}.${didYouMean(String(input), values)}` });
}

/** An object that refuses a key that it does not know, and suggests the one that was meant. */
export function knownKeys<Fields extends z.ZodRawShape>(fields: Fields) {
  const known = Object.keys(fields);
  return z.strictObject(fields, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return 'an object.';
      const [key = ''] = issue.keys;
      return `has no ${quote(key)}.${didYouMean(key, known) || ` It can have ${known.join(', ')}.`}`;
    },
  });
}

export const text = z.string({ error: 'text.' }).trim().min(1, { error: 'text that is not empty.' });
export const textOrSecret = z.union([z.string(), z.instanceof(Secret)], { error: 'text, or a secret().' });
export const wholeNumber = z
  .int({ error: 'a whole number of 1 or more.' })
  .min(1, { error: 'a whole number of 1 or more.' });
export const amount = z
  .number({ error: 'a number of dollars, such as 0.25.' })
  .min(0, { error: 'a number of dollars, 0 or more.' });
export const milliseconds = z
  .number({ error: 'a number of milliseconds.' })
  .min(0, { error: 'a number of milliseconds, 0 or more.' });

/** Options whose values may hold credentials, and so are never quoted. */
const PRIVATE = ['apiKey', 'key', 'appium', 'vars', 'capabilities', 'devicePool', 'headers'];

/** Parses what a user gave, or throws an error that names the option, its value and what it may be. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
  owner: string,
): z.output<Schema> {
  const result = schema.safeParse(given, { reportInput: true });
  if (result.success) return result.data;
  throw new ConfigError(describeIssue(result.error.issues[0], owner));
}

/** The issue must come from a parse with `reportInput`. */
export function describeIssue(issue: z.core.$ZodIssue | undefined, owner: string): string {
  const name = issue?.path.length ? `The option ${issue.path.join('.')}` : owner;
  if (issue?.code === 'unrecognized_keys') return `${name} ${issue.message}`;
  const isPrivate = issue?.path.some((part) => PRIVATE.includes(String(part)));
  const value = isPrivate ? 'not valid' : inspect(issue?.input, { depth: 0, breakLength: Infinity });
  return `${name} is ${value}, but must be ${issue?.message}`;
}

export const varValues = z.record(z.string(), z.unknown(), { error: 'an object of names and values.' });
export const appLock = z.union([z.boolean(), text], { error: "true, false or an app's id." });
export const traceFolder = z.union([z.boolean(), text], { error: "true, false or a folder's path." });
