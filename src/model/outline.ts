import type { z } from 'zod/v4';
import type { ModelRequest } from './model.js';

type Schema = z.core.JSONSchema.JSONSchema;

const BOUNDS = ['minimum', 'maximum', 'minItems', 'maxItems'] as const;

/** Says what form an answer has, to a model that is not shown the schema. It takes half the tokens of the schema. */
export function describeSchema({ name, json }: ModelRequest['schema']): string {
  return `Answer with nothing but your ${name} as one JSON object. It has every field of this type:\n${outline(json)}`;
}

function outline(schema: Schema): string {
  const bounds = BOUNDS.filter((bound) => bound in schema).map((bound) => `${bound} ${schema[bound]}`);
  const remark = [schema.description, ...bounds].filter(Boolean).join(', ');
  return choicesOf(schema).join(' | ') + (remark && ` /* ${remark} */`);
}

function choicesOf(schema: Schema): string[] {
  if (schema.anyOf) return schema.anyOf.map(outline);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value));
  return [schema.type ?? []].flat().map((type) => {
    if (type === 'array') return `Array<${outline(schema.items as Schema)}>`;
    if (type !== 'object') return type;
    const fields = Object.entries(schema.properties ?? {});
    return `{${fields.map(([key, field]) => `${JSON.stringify(key)}: ${outline(field as Schema)}`).join(', ')}}`;
  });
}
