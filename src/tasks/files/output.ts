// A JSON Schema as the zod schema that a spec would write for it, so that the two share a flow. `z.fromJSONSchema` is
// missing from zod 3.25, and a flow's key must not depend on which zod is installed.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod/v4';
import type { Keywords, Type } from './keywords.js';
import { typesOf, valuesOf } from './sense.js';

const FORMATS: Record<NonNullable<Keywords['format']>, () => z.ZodType<string>> = {
  date: () => z.iso.date(),
  time: () => z.iso.time(),
  'date-time': () => z.iso.datetime({ offset: true }),
  duration: () => z.iso.duration(),
  email: () => z.email(),
  uri: () => z.url(),
  uuid: () => z.uuid(),
};

const FORMS: Record<Type, (keywords: Keywords) => z.ZodType> = {
  string: stringOf,
  number: (keywords) => bounded(z.number(), keywords),
  integer: (keywords) => bounded(z.number().int(), keywords),
  boolean: () => z.boolean(),
  array: arrayOf,
  object: objectOf,
  null: () => z.null(),
};

/** The keywords must have passed `keywordsSchema`. */
export function zodOf(keywords: Keywords): z.ZodType {
  const schema = formOf(keywords);
  return keywords.description ? schema.describe(keywords.description) : schema;
}

function formOf(keywords: Keywords): z.ZodType {
  const { anyOf, oneOf } = keywords;
  if (anyOf) return z.union(anyOf.map(zodOf));
  if (oneOf) return exactlyOneOf(oneOf.map(zodOf));
  const values = valuesOf(keywords);
  if (values) return z.literal(values);
  const forms = typesOf(keywords).map((type) => FORMS[type](keywords));
  return forms.length === 1 && forms[0] ? forms[0] : z.union(forms);
}

function exactlyOneOf(options: z.ZodType[]): z.ZodType {
  const fitsOne = (value: unknown) => options.filter((option) => option.safeParse(value).success).length <= 1;
  return z.union(options).refine(fitsOne, 'Fits more than one schema of oneOf');
}

function stringOf({ format, pattern, minLength = 0, maxLength = Infinity }: Keywords): z.ZodType {
  // JSON Schema counts code points.
  const lengthOf = (text: string) => Array.from(text).length;
  const schema = (format ? FORMATS[format]() : z.string())
    .refine((text) => lengthOf(text) >= minLength, `Too short: expected at least ${minLength} characters`)
    .refine((text) => lengthOf(text) <= maxLength, `Too long: expected at most ${maxLength} characters`);
  return pattern === undefined ? schema : schema.check(z.regex(new RegExp(pattern, 'u')));
}

function bounded(schema: z.ZodNumber, keywords: Keywords): z.ZodType {
  const checks = [
    [keywords.minimum, z.gte],
    [keywords.maximum, z.lte],
    [keywords.exclusiveMinimum, z.gt],
    [keywords.exclusiveMaximum, z.lt],
    [keywords.multipleOf, z.multipleOf],
  ] as const;
  return schema.check(...checks.flatMap(([bound, check]) => (bound === undefined ? [] : [check(bound)])));
}

function arrayOf({ items = {}, minItems = 0, maxItems = Infinity, uniqueItems }: Keywords): z.ZodType {
  const schema = z.array(zodOf(items)).min(minItems).max(maxItems);
  const isUnique = (all: unknown[]) =>
    all.every((item, at) => all.findIndex((other) => isDeepStrictEqual(item, other)) === at);
  return uniqueItems ? schema.refine(isUnique, 'Has the same item twice') : schema;
}

function objectOf({ properties = {}, required = [], additionalProperties: others }: Keywords): z.ZodType {
  if (typeof others === 'object') return z.record(z.string(), zodOf(others));
  const fields = Object.entries(properties).map(
    ([name, field]) => [name, required.includes(name) ? zodOf(field) : zodOf(field).optional()] as const,
  );
  return (others === false ? z.strictObject : z.looseObject)(Object.fromEntries(fields));
}
