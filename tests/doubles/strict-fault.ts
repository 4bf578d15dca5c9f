interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  $defs?: Record<string, Schema>;
  $ref?: string;
}

const REFUSED = [
  'allOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'dependentRequired',
  'dependentSchemas',
  'patternProperties',
  'propertyNames',
  'prefixItems',
  'uniqueItems',
  'contains',
];

/** The first reason for which OpenAI's strict structured output would refuse this schema. */
export function strictFault(root: Schema): string | undefined {
  return root.type === 'object' && !root.anyOf ? faultIn(root, '#') : 'the root must be a plain object';
}

function faultIn(schema: Schema, at: string): string | undefined {
  const refused = REFUSED.find((keyword) => keyword in schema);
  if (refused) return `${at}: '${refused}' is not permitted`;
  if (!schema.type && !schema.anyOf && !schema.$ref) return `${at}: a schema must have a 'type' key`;
  const types = [schema.type].flat();
  if (types.includes('array') && !schema.items) return `${at}: an array must have 'items'`;
  if (types.includes('object')) {
    if (schema.additionalProperties !== false) return `${at}: 'additionalProperties' must be false`;
    const optional = Object.keys(schema.properties ?? {}).find((key) => !schema.required?.includes(key));
    if (optional) return `${at}: '${optional}' must be listed in 'required'`;
  }
  const inner = [schema.properties, schema.$defs, schema.anyOf, schema.items && { items: schema.items }];
  return inner
    .flatMap((children) => Object.entries<Schema>(children ?? {}))
    .map(([key, child]) => faultIn(child, `${at}/${key}`))
    .find(Boolean);
}
