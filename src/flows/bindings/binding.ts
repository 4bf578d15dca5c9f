import { z } from 'zod/v4';
import type { Shape } from '../../core/shape.js';
import type { Wording } from '../../core/vars.js';
import type { Pattern } from '../../screen/pattern.js';
import { CONTENT_ROLES, CONTROL_ROLES, type Screen } from '../../screen/screen.js';
import { textSchema } from '../syntax.js';

export interface BindingContext {
  shape: Shape;
  /** The whole page, with every row of its lists. */
  screen: Screen;
  wording: Wording;
  locale?: string | undefined;
}

/** The roles of cells: the elements that can show a value. */
export const CELL_ROLES = [...CONTROL_ROLES, ...CONTENT_ROLES, 'dialog', 'row', 'group'] as const;
export type CellRole = (typeof CELL_ROLES)[number];

const oneOrMore = <T extends z.ZodType>(schema: T) => z.union([schema, z.array(schema)]);
const patterns = oneOrMore(textSchema).optional();

/** A row by a text in it, or by its place in the first list under a heading. `{{*}}` is any row. */
const rowStep = z.union([textSchema, z.strictObject({ row: z.union([z.int(), z.literal('only')]), of: textSchema })]);
export type RowStep = z.output<typeof rowStep>;

/**
 * Digests of the unread text around a value. A value that is not found counts as absent only beside one of these,
 * as anything new there might be that value in other words.
 */
const absent = z.array(textSchema);

const cellSchema = z
  .strictObject({
    ...(Object.fromEntries(CELL_ROLES.map((role) => [role, patterns])) as Record<CellRole, typeof patterns>),
    in: oneOrMore(rowStep).optional(),
    /** The text that introduces it, such as "Total". */
    label: textSchema.optional(),
    id: textSchema.optional(),
    /** Only a checked or selected one. */
    chosen: z.literal(true).optional(),
    /** Texts that look like it and are not, such as a badge. */
    except: z.array(textSchema).optional(),
    /** Its order among its like, where nothing else tells them apart. Unset, it is `1 of 1`. */
    place: oneOrMore(z.string().regex(/^\d+ of \d+$/, 'expected a place such as "2 of 3"')).optional(),
    /** Read what the control holds, which looks like this, instead of its name. */
    value: patterns,
    /** Which wildcard is the value, from 1. Unset, it is the whole text, or the first wildcard for a number. */
    part: z.int().min(1).optional(),
    as: z.enum(['number', 'cents', 'date', 'datetime', 'checked', 'selected', 'disabled', 'present']).optional(),
    not: z.literal(true).optional(),
    decimal: z.enum(['.', ',']).optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
    /** Words that stand for a value, as in `{ Free: 0 }`. */
    means: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
    absent: absent.optional(),
  })
  .refine((cell) => CELL_ROLES.filter((role) => cell[role] !== undefined).length === 1, {
    error: 'expected one role with its text, such as { text: "{{#}}" }',
  });

export type CellBinding = z.output<typeof cellSchema>;

const listLocator = z.strictObject({
  /** The list's name, or the heading above it. */
  list: textSchema,
  in: oneOrMore(rowStep).optional(),
  id: textSchema.optional(),
  /** The other lists that were there. One that is not among them may be this list, changed. */
  besides: z.array(textSchema).optional(),
  /** How many texts outside any row looked like its cells. One more may be a last row that lost its list. */
  lookalikes: z.int().min(0).optional(),
  /** Header and footer rows, by their first text. */
  skip: z.array(textSchema).optional(),
});

export type ListLocator = z.output<typeof listLocator>;

/** How to read an output from a screen. It is plain data, written to a flow as it is. */
export type Binding = { absent?: string[] | undefined } & (
  | CellBinding
  | (ListLocator & { each: Binding })
  /** The number of rows. Each must have cells of these roles, which keeps "No results" from counting as one. */
  | (ListLocator & { count: CellRole[] })
  | { fields: Record<string, Binding> }
  | { items: Binding[] }
  /** One for each option of a union; null for an option that was never seen. */
  | { either: (Binding | null)[] }
  /** An optional value that was never seen. */
  | { unseen: true }
);

export const bindingSchema: z.ZodType<Binding> = z.lazy(() => {
  const optional = { absent: absent.optional() };
  return z.union([
    cellSchema,
    listLocator.extend({ each: bindingSchema, ...optional }),
    listLocator.extend({ count: z.array(z.enum(CELL_ROLES)), ...optional }),
    z.strictObject({ fields: z.record(z.string(), bindingSchema), ...optional }),
    z.strictObject({ items: z.array(bindingSchema), ...optional }),
    z.strictObject({ either: z.array(bindingSchema.nullable()), ...optional }),
    z.strictObject({ unseen: z.literal(true), absent }),
  ]);
});

export function isCellBinding(binding: Binding): binding is CellBinding {
  return CELL_ROLES.some((role) => role in binding);
}

export function roleOf(cell: CellBinding): CellRole {
  return CELL_ROLES.find((role) => cell[role] !== undefined) ?? 'text';
}

/** What the element is called. Any one of them may match. */
export function namesOf(cell: CellBinding): Pattern[] {
  return many(cell[roleOf(cell)]);
}

export function many<T>(written: T | T[] | undefined): T[] {
  if (written === undefined) return [];
  return Array.isArray(written) ? written : [written];
}

/** The short way to write a list that mostly has one item. */
export function oneOrMany<T>(items: T[]): T | T[] | undefined {
  return items.length > 1 ? items : items[0];
}

/** The words by which it knows its values: their labels, and the names of their elements and lists. */
export function labelsOf(binding: Binding | null): Pattern[] {
  if (binding === null || 'unseen' in binding) return [];
  if (isCellBinding(binding)) return [...namesOf(binding), ...many(binding.label), ...Object.keys(binding.means ?? {})];
  if ('list' in binding) return [binding.list, ...('each' in binding ? labelsOf(binding.each) : [])];
  const parts =
    'fields' in binding ? Object.values(binding.fields) : 'items' in binding ? binding.items : binding.either;
  return parts.flatMap(labelsOf);
}
