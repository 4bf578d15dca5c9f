// The part of JSON Schema that an output may use. Its keywords mean the same from draft 7 to 2020-12.
import { z } from 'zod/v4';
import { knownKeys, oneOf, text } from '../../core/options.js';
import { didYouMean } from '../../core/suggest.js';
import { flag, listOf, number, scalar } from '../forms.js';
import { flawsIn } from './sense.js';

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'] as const;
export type Type = (typeof TYPES)[number];

/** In YAML, the null of `type: [string, null]` is no text. */
const typeName = z.union([oneOf(TYPES), z.null()], {
  error: ({ input }) => `one of ${TYPES.join(', ')}.${didYouMean(String(input), TYPES)}`,
});
const size = z.int({ error: 'a whole number.' }).min(0, { error: '0 or more.' });

const flat = z.object({
  $schema: text,
  $comment: text,
  title: text,
  description: text,
  type: z.union([oneOf(TYPES), listOf(typeName)], {
    error: ({ input }) => `one of ${TYPES.join(', ')}, or a list of them.${didYouMean(String(input), TYPES)}`,
  }),
  nullable: flag,
  enum: listOf(scalar),
  const: scalar,
  format: oneOf(['date', 'time', 'date-time', 'duration', 'email', 'uri', 'uuid']),
  pattern: z.string({ error: 'text.' }),
  minLength: size,
  maxLength: size,
  minimum: number,
  maximum: number,
  exclusiveMinimum: number,
  exclusiveMaximum: number,
  multipleOf: number.positive({ error: 'more than 0.' }),
  minItems: size,
  maxItems: size,
  uniqueItems: flag,
  required: z.array(z.string({ error: 'text.' }), { error: 'a list of names, beside properties.' }),
});

export interface Keywords extends Partial<z.output<typeof flat>> {
  items?: Keywords;
  properties?: Record<string, Keywords>;
  additionalProperties?: boolean | Keywords;
  anyOf?: Keywords[];
  oneOf?: Keywords[];
}

const inner = z.lazy(() => keywordsSchema);

export const keywordsSchema: z.ZodType<Keywords> = knownKeys({
  ...flat.shape,
  items: inner,
  properties: z.record(z.string(), inner, { error: 'names and their schemas.' }),
  additionalProperties: z.union([flag, inner], { error: 'true, false or a schema.' }),
  anyOf: listOf(inner),
  oneOf: listOf(inner),
})
  .partial()
  .superRefine((keywords, context) => {
    for (const [key, message] of flawsIn(keywords)) context.addIssue({ code: 'custom', path: [key], message });
  });
