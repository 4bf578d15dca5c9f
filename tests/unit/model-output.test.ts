import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { z as z3 } from 'zod/v3';
import { z } from 'zod/v4';
import * as mini from 'zod/v4-mini';
import {
  decodeCited,
  isSchema,
  type Output,
  type OutputSchema,
  parseOutput,
  plainValue,
  shapeKey,
  shapeOf,
  wireSchema,
} from '../../src/model/output/index.js';
import { strictObject, strictSchema } from '../../src/model/strict.js';
import { strictFault } from '../doubles/strict-fault.js';

const leaf = (value: unknown) => ({ value, ref: 1 });
const keyOf = (schema: OutputSchema) => shapeKey(shapeOf(schema));

async function answer<S extends OutputSchema>(schema: S, json: unknown): Promise<Output<S>> {
  const shape = shapeOf(schema);
  const decoded = decodeCited(shape, json);
  const parsed = 'cited' in decoded ? await parseOutput(schema, plainValue(shape, decoded.cited)) : decoded;
  if ('problem' in parsed) throw new Error(parsed.problem);
  return parsed.value;
}

/** The calls below are spelt alike in both versions, though their types differ. */
const versions = [z, z3 as unknown as typeof z];

const cases: [key: string, build: (zod: typeof z) => OutputSchema, wire: unknown, value: unknown][] = [
  [
    '{items:[{name:string}],total:number "in dollars"}',
    (z) => z.object({ total: z.number().describe('in dollars'), items: z.array(z.object({ name: z.string() })) }),
    { items: [{ name: leaf('Mug') }], total: leaf(12) },
    { items: [{ name: 'Mug' }], total: 12 },
  ],
  [
    '{a:string? "note",b:string|null,c:integer?,d:number?}',
    (z) =>
      z.object({
        a: z.string().describe('note').optional(),
        b: z.string().nullable(),
        c: z.number().int().default(1),
        d: z.number().catch(2),
      }),
    { a: null, b: null, c: null, d: null },
    { b: null, c: 1, d: 2 },
  ],
  ['{["a"]:number}', (z) => z.record(z.enum(['a']), z.number()), [{ key: leaf('a'), value: leaf(1) }], { a: 1 }],
  ['(string|number)|null', (z) => z.union([z.string(), z.number(), z.null()]), leaf(3), 3],
  ['"a"|1', (z) => z.union([z.literal(1), z.literal('a')]), leaf(1), 1],
  [
    '({by:"cash"}|{by:"card",last:string})',
    (z) =>
      z.discriminatedUnion('by', [
        z.object({ by: z.literal('cash') }),
        z.object({ by: z.literal('card'), last: z.string() }),
      ]),
    { by: leaf('card'), last: leaf('4242') },
    { by: 'card', last: '4242' },
  ],
  ['tuple(string,boolean)', (z) => z.tuple([z.string(), z.boolean()]), { 0: leaf('a'), 1: leaf(true) }, ['a', true]],
  ['string', (z) => z.string().transform(Number).pipe(z.number()), leaf('7'), 7],
  ['number', (z) => z.preprocess(Number, z.coerce.number().refine(Number.isFinite).brand('n')), leaf(7), 7],
  ['[string]', (z) => z.lazy(() => z.array(z.unknown()).readonly()), [leaf('a')], ['a']],
  [
    '{a:string,b:string(date)}',
    (z) => z.object({ a: z.any() }).and(z.object({ b: z.string().date() })),
    { a: leaf('x'), b: leaf('2026-03-14') },
    { a: 'x', b: '2026-03-14' },
  ],
  [
    '[date]',
    (z) => z.array(z.date()),
    [leaf('2026-03-14'), leaf('2026-03-14T09:30Z')],
    [new Date(Date.UTC(2026, 2, 14)), new Date(2026, 2, 14, 9, 30)],
  ],
];

for (const [key, build, wire, value] of cases) {
  test(`${key} is asked for strictly and parsed, in zod 3 and zod 4`, async () => {
    for (const schema of versions.map(build)) {
      expect(keyOf(schema)).toBe(key);
      expect(strictFault(strictObject({ output: wireSchema(shapeOf(schema)) }))).toBeUndefined();
      expect(await answer(schema, wire)).toStrictEqual(value);
    }
  });
}

test('zod/mini and the formats of zod 4 are understood', () => {
  const name = mini.optional(mini.string()).register(mini.globalRegistry, { description: 'full' });
  expect(keyOf(mini.object({ name, at: mini.iso.datetime(), n: mini.int() }))).toBe(
    '{at:string(date-time),n:integer,name:string? "full"}',
  );
});

test('the type of the output is inferred for both versions', async () => {
  const four: number = await answer(z.string().transform(Number), leaf('4'));
  const three: { n: number } = await answer(z3.object({ n: z3.number() }), { n: leaf(3) });
  expect([four, three.n]).toEqual([4, 3]);
  expect([z.string(), z3.string(), 'the total', null].map(isSchema)).toEqual([true, true, false, false]);
});

test('what no screen can show is refused with its path', () => {
  for (const zod of versions) {
    const tree = (): z.ZodType => zod.object({ kids: zod.array(zod.lazy(tree)) });
    expect(() => shapeOf(tree())).toThrow(/output\.kids\[0\].* contains itself/);
    expect(() => shapeOf(zod.object({ a: zod.map(zod.string(), zod.string()) }))).toThrow(/output\.a is a map/);
  }
});

test('an answer that breaks the schema says where', async () => {
  const prices = z.object({ prices: z.array(z.number().positive()) });
  await expect(answer(prices, { prices: [leaf('1')] })).rejects.toThrow('output.prices[0]: expected a number');
  await expect(answer(prices, { prices: [1] })).rejects.toThrow('expected { value, ref }, received 1');
  await expect(answer(prices, { prices: [leaf(-1)] })).rejects.toThrow('output.prices[0]: Too small');
  await expect(answer(z.date(), leaf('2026-02-30'))).rejects.toThrow('expected a date');
  const entry = { key: leaf('a'), value: leaf(1) };
  await expect(answer(z.record(z.string(), z.number()), [entry, entry])).rejects.toThrow('no other entry');
});

test('a key named __proto__ does not become the prototype', () => {
  const shape = shapeOf(z.record(z.string(), z.object({ admin: z.boolean() })));
  const decoded = decodeCited(shape, [{ key: leaf('__proto__'), value: { admin: leaf(true) } }]);
  const value = 'cited' in decoded && plainValue(shape, decoded.cited);
  expect(Object.keys(value as object)).toEqual(['__proto__']);
});

test('no JSON makes decoding throw', () => {
  const shapes = cases.map(([, build]) => shapeOf(build(z)));
  const decodes = fc.property(
    fc.constantFrom(...shapes),
    fc.jsonValue(),
    (shape, json) => void decodeCited(shape, json),
  );
  fc.assert(decodes, { seed: 1, numRuns: 300 });
});

test('our own schemas go out with nothing but what shapes the answer', () => {
  const action = z.discriminatedUnion('do', [z.object({ do: z.literal('back') }), z.object({ do: z.literal('tap') })]);
  const json = strictSchema(
    z.object({
      ref: z.int().nullable().describe('element'),
      way: z.enum(['up']).nullable(),
      action: action.nullable(),
    }),
  );
  const only = (name: string) => strictObject({ do: { type: 'string', enum: [name] } });
  expect(json).toEqual(
    strictObject({
      ref: { type: ['integer', 'null'], description: 'element' },
      way: { type: ['string', 'null'], enum: ['up', null] },
      action: { anyOf: [only('back'), only('tap'), { type: 'null' }] },
    }),
  );
});
