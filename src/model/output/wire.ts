import type { Leaf, Shape } from '../../core/shape.js';
import type { JsonSchema } from '../model.js';
import { orNull, strictObject } from '../strict.js';

/** Said in words, as `format` would force a model to make up a value that fits. */
const FORMAT_HINTS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM:SS',
  'date-time': 'YYYY-MM-DDTHH:MM:SSZ, the time as shown',
  duration: 'ISO 8601 duration',
};

/** The strict schema of an output as a model writes it: each leaf is `{ value, ref }`, and a missing value is null. */
export function wireSchema(shape: Shape): JsonSchema {
  const { description, missing } = shape;
  if (shape.kind === 'enum' && shape.values.length === 0) return { type: 'null' };
  const form = formOf(shape);
  return { ...(missing ? orNull(form) : form), ...(description && { description }) };
}

/** Strict mode has neither tuples nor open objects, so those travel as numbered fields and as lists of entries. */
function formOf(shape: Shape): JsonSchema {
  switch (shape.kind) {
    case 'list':
      return { type: 'array', items: wireSchema(shape.item) };
    case 'tuple':
      return objectOf(Object.entries(shape.items));
    case 'object':
      return objectOf(Object.entries(shape.fields));
    case 'record':
      return { type: 'array', items: strictObject({ key: wireSchema(shape.key), value: wireSchema(shape.value) }) };
    case 'union':
      return { anyOf: shape.options.map(wireSchema) };
    default:
      return strictObject({ value: valueOf(shape), ref: { type: ['integer', 'null'] } });
  }
}

function objectOf(fields: [string, Shape][]): JsonSchema {
  return strictObject(Object.fromEntries(fields.map(([key, field]) => [key, wireSchema(field)])));
}

function valueOf(leaf: Leaf): JsonSchema {
  switch (leaf.kind) {
    case 'string': {
      const description = leaf.format && FORMAT_HINTS[leaf.format];
      return { type: 'string', ...(description && { description }) };
    }
    case 'number':
      return { type: leaf.integer ? 'integer' : 'number' };
    case 'boolean':
      return { type: 'boolean' };
    case 'date':
      return { type: 'string', description: 'YYYY-MM-DD, with THH:MM:SS if a time is shown' };
    case 'enum': {
      const types = [...new Set(leaf.values.map((value) => typeof value))];
      return { type: types.length === 1 ? types[0] : types, enum: leaf.values };
    }
  }
}
