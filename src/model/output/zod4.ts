import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { $ZodType, $ZodTypes } from 'zod/v4/core';
import { bigintPart, enumPart, numberPart, type Part, stringPart, tuplePart } from './part.js';

const require = createRequire(import.meta.url);

/** By its form, as the user's zod may be another copy than ours. */
export function isZod4(schema: unknown): schema is $ZodTypes {
  return typeof schema === 'object' && schema !== null && '_zod' in schema;
}

export function zod4Description(schema: $ZodTypes): string | undefined {
  if ('description' in schema) return typeof schema.description === 'string' ? schema.description : undefined;
  // zod/mini keeps it only in the registry of the user's zod. In an older one, the ES modules have one to themselves.
  const core = fileURLToPath(import.meta.resolve('zod/v4/core'));
  return (require(core) as typeof import('zod/v4/core')).globalRegistry.get(schema)?.description;
}

export function zod4Part(schema: $ZodTypes): Part {
  const { def } = schema._zod;
  switch (def.type) {
    case 'string':
      return stringPart(formatsOf(schema));
    case 'any':
    case 'unknown':
    case 'template_literal':
    case 'transform':
      return stringPart([]);
    case 'number':
      return numberPart(formatsOf(schema).some((format) => /int/.test(format)));
    case 'bigint':
      return bigintPart(def.coerce);
    case 'boolean':
    case 'date':
      return { type: 'leaf', leaf: { kind: def.type } };
    case 'literal':
      return { type: 'values', values: def.values };
    case 'enum':
      return enumPart(def.entries);
    case 'null':
      return { type: 'values', values: [null] };
    case 'undefined':
      return { type: 'values', values: [undefined] };
    case 'optional':
    case 'default':
    case 'prefault':
      return { type: 'wrapper', inner: def.innerType, missing: () => 'undefined' };
    case 'nullable':
      return { type: 'wrapper', inner: def.innerType, missing: () => 'null' };
    case 'catch':
      return { type: 'wrapper', inner: def.innerType, missing: (inner) => inner ?? 'undefined' };
    case 'nonoptional':
      return { type: 'wrapper', inner: def.innerType, missing: (inner) => (inner === 'null' ? inner : undefined) };
    case 'readonly':
      return { type: 'wrapper', inner: def.innerType };
    case 'lazy':
      return { type: 'wrapper', inner: def.getter() };
    case 'pipe':
      // A preprocess takes anything, so only its target says what is wanted.
      return { type: 'wrapper', inner: def.in._zod.def.type === 'transform' ? def.out : def.in };
    case 'array':
      return { type: 'list', item: def.element };
    case 'tuple':
      return tuplePart(def.items, def.rest);
    case 'object':
      return { type: 'object', fields: def.shape };
    case 'record':
      return { type: 'record', key: def.keyType, value: def.valueType };
    case 'union':
      return { type: 'union', options: def.options };
    case 'intersection':
      return { type: 'intersection', sides: [def.left, def.right] };
    default:
      return { type: 'unreadable', what: `a ${def.type} schema` };
  }
}

/** A format is on the schema itself (`z.int()`) or on one of its checks (`z.number().int()`). */
function formatsOf({ _zod: { def } }: $ZodType): string[] {
  const defs = [def, ...(def.checks ?? []).map((check) => check._zod.def)];
  return defs.flatMap((each) => ('format' in each && typeof each.format === 'string' ? [each.format] : []));
}
