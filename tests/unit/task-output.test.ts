import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { z } from 'zod';
import { parseOutput, shapeKey, shapeOf, wireSchema } from '../../dist/model/output/index.js';
import { faultsIn, taskIn } from './task-folders.js';

const fileWith = (output: string) => `name: a\ngoal: Go\noutput: ${output}`;
const schemaOf = (output: string) => taskIn(fileWith(output)).options.output;
const fits = async (schema, value: unknown) => 'value' in (await parseOutput(schema, value));

const SCALARS = [null, true, -1, 0, 1, 1.5, 2, 3, 10, '', 'a', 'ab', 'abc', '😀😀', '1'];
const VALUES = [
  ...SCALARS,
  [],
  [1],
  [1, 1],
  [1, 2, 3],
  [[1]],
  [[0]],
  [['a']],
  {},
  { a: 1 },
  { a: null },
  { a: 'x' },
  { a: 1, b: 2 },
];

for (const output of [
  '{ type: integer, minimum: 1, maximum: 3 }',
  '{ type: number, exclusiveMinimum: 0, exclusiveMaximum: 3, multipleOf: 1.5 }',
  '{ type: string, minLength: 2, maxLength: 2 }',
  '{ type: string, pattern: "b$" }',
  '{ type: [string, "null", integer], minimum: 2, maxLength: 1 }',
  '{ type: boolean, nullable: true }',
  '{ enum: [a, 1, null] }',
  '{ const: 0 }',
  '{ type: array, items: { type: number }, minItems: 1, maxItems: 2, uniqueItems: true }',
  '{ type: array, items: { type: array, items: { type: number, minimum: 1 } } }',
  '{ type: object, properties: { a: { type: number } } }',
  '{ type: object, properties: { a: { type: number, nullable: true } }, required: [a], additionalProperties: false }',
  '{ type: object, additionalProperties: { type: number } }',
  '{ anyOf: [{ type: integer }, { type: number, minimum: 1 }] }',
  '{ oneOf: [{ type: integer }, { type: number, minimum: 1 }] }',
]) {
  test(`${output} accepts just what Ajv does`, async () => {
    const [schema, validate] = [schemaOf(output), new Ajv({ strict: false }).compile(parse(output))];
    for (const value of VALUES) expect(await fits(schema, value), JSON.stringify(value)).toBe(validate(value));
  });
}

test('a format is checked', async () => {
  const schema = schemaOf('{ type: string, format: date }');
  expect([await fits(schema, '2027-01-31'), await fits(schema, '31 Jan')]).toEqual([true, false]);
});

test('a JSON Schema has the flow and the request of the zod schema that it stands for', () => {
  const twin = z.object({
    rows: z.array(z.object({ day: z.iso.date(), count: z.int().min(1).describe('as shown') })).describe('all of them'),
    state: z.enum(['paid', 'open']).describe('of the order'),
    note: z.string().nullable().describe('if any'),
    tip: z.number().describe('in dollars').optional(),
  });
  const shape = shapeOf(schemaOf(JSON.stringify(z.toJSONSchema(twin))));
  expect(shapeKey(shape)).toBe(shapeKey(shapeOf(twin)));
  expect(wireSchema(shape)).toEqual(wireSchema(shapeOf(twin)));
  expect(JSON.stringify(wireSchema(shape))).toContain('as shown');
});

test('unquoted values in a schema mean what they look like', () => {
  const outputs = ['{ enum: [01, no] }', '{ type: number, enum: [1.50] }', '{ type: [string, null] }'];
  expect(outputs.map((output) => shapeKey(shapeOf(schemaOf(output))))).toEqual(['"01"|"no"', '1.5', 'string|null']);
});

for (const [output, says] of [
  ['{ type: string, default: a }', 'has no "default"'],
  ['{ $ref: "#/a" }', 'has no "$ref"'],
  ['{ type: number, minimun: 1 }', 'Did you mean "minimum"?'],
  ['{ typ: number }', 'Did you mean "type"?'],
  ['{ type: }', 'output.type is null'],
  ['{ type: strng }', 'Did you mean "string"?'],
  ['{ type: [strng, number] }', 'Did you mean "string"?'],
  ['{ type: string, format: phone }', "output.format is 'phone'"],
  ['{ type: string, minimum: 1 }', 'cannot have minimum beside the type string'],
  ['{ enum: [a], nullable: true }', 'cannot have nullable beside enum'],
  ['{ type: string, pattern: "(" }', 'Invalid regular expression'],
  ['{ type: string, required: true }', 'a list of names'],
  ['{ type: string, enum: [1] }', '1 is not of the type string'],
  ['{ type: string, nullable: true, enum: [a] }', 'must have null too'],
  ['{ type: array }', 'needs items'],
  ['{ type: object }', 'needs either properties'],
  ['{ type: object, properties: { total: { type: number } }, required: [totl] }', 'Did you mean "total"?'],
  ['{ type: object, properties: { total: number } }', 'must be an object'],
  ['{ description: the total }', 'needs a type'],
  ['[a]', 'must be a JSON Schema, or a description in words'],
] as const) {
  test(`${output} is refused`, () => {
    expect(faultsIn(fileWith(output)).join('\n')).toContain(says);
  });
}

test('a fault deep in a schema has its own line', () => {
  const output = '\n  type: array\n  items:\n    type: string\n    maxLenght: 3\n    minLength: -1';
  expect(faultsIn(fileWith(output))).toEqual([
    '7: The option output.items has no "maxLenght". Did you mean "maxLength"?',
    '8: The option output.items.minLength is -1, but must be 0 or more.',
  ]);
});
