import { z } from 'zod/v4';
import type { JsonSchema } from './model.js';

type Source = z.core.JSONSchema.JSONSchema;

/**
 * One of our own answer schemas in the subset that strict structured output accepts. Every character is paid for in
 * every call, so it keeps only what shapes the answer; zod checks the rest afterwards.
 */
export function strictSchema(schema: z.ZodType): JsonSchema {
  return compact(z.toJSONSchema(schema, { io: 'input' }));
}

/** Strict mode wants every property required and no others allowed. */
export function strictObject(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function orNull(schema: JsonSchema): JsonSchema {
  if (Array.isArray(schema.anyOf)) return { ...schema, anyOf: [...schema.anyOf, { type: 'null' }] };
  const nullable = { ...schema, type: [...new Set([schema.type, 'null'].flat())] };
  return Array.isArray(schema.enum) ? { ...nullable, enum: [...schema.enum, null] } : nullable;
}

function compact(source: Source | boolean): JsonSchema {
  if (typeof source === 'boolean' || source.$ref || source.allOf || source.prefixItems) {
    throw new Error(`Strict structured output cannot express ${JSON.stringify(source)}`);
  }
  const { description } = source;
  return { ...formOf(source), ...(description && { description }) };
}

function formOf(source: Source): JsonSchema {
  const { type, items, properties = {} } = source;
  const options = source.anyOf ?? source.oneOf;
  if (options) return unionOf(options);
  if (type === 'object') {
    return strictObject(Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, compact(value)])));
  }
  const values = source.const === undefined ? source.enum : [source.const];
  return {
    type,
    ...(values && { enum: values }),
    ...(items !== undefined && !Array.isArray(items) && { items: compact(items) }),
    ...boundsOf(source),
  };
}

function unionOf(options: Source[]): JsonSchema {
  const present = options.filter(({ type }) => type !== 'null').map(compact);
  const union = present.length === 1 && present[0] ? present[0] : { anyOf: present };
  return present.length < options.length ? orNull(union) : union;
}

/** zod gives every integer the ends of the safe range, which tell a model nothing. */
function boundsOf({ minimum, maximum, minItems, maxItems }: Source): JsonSchema {
  const bounds = Object.entries({ minimum, maximum, minItems, maxItems });
  return Object.fromEntries(
    bounds.filter(([, bound]) => bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER),
  );
}
