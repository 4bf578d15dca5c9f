import { ConfigError } from '../../core/errors.js';
import type { Shape } from '../../core/shape.js';
import { isScalar, type Part } from './part.js';
import { type OutputSchema, type Path, pathText } from './schema.js';
import { isZod3, zod3Part } from './zod3.js';
import { isZod4, zod4Description, zod4Part } from './zod4.js';

interface Place {
  path: Path;
  /** The schemas that this one lies in. */
  around: unknown[];
}

/** Recursion that makes a new schema at each level never meets itself, so depth has to give it away. */
const DEEPEST = 60;

/** What a screen has to show for this schema to parse. Transforms are seen from their input side. */
export function shapeOf(schema: OutputSchema): Shape {
  return walk(schema, { path: [], around: [] });
}

function walk(schema: unknown, { path, around }: Place): Shape {
  if (around.includes(schema) || around.length > DEEPEST) throw unreadable('a schema that contains itself', path);
  const { part, description } = inspect(schema);
  const shape = shapeOfPart(part, { path, around: [...around, schema] });
  return description ? { ...shape, description } : shape;
}

function inspect(schema: unknown): { part: Part; description?: string } {
  if (isZod3(schema)) return { part: zod3Part(schema), description: schema.description };
  if (!isZod4(schema)) return { part: { type: 'unreadable', what: 'not a zod schema' } };
  return { part: zod4Part(schema), description: zod4Description(schema) };
}

function shapeOfPart(part: Part, { path, around }: Place): Shape {
  const inside = (schema: unknown, ...keys: Path) => walk(schema, { path: [...path, ...keys], around });
  switch (part.type) {
    case 'leaf':
      return part.leaf;
    case 'values':
      return enumOf(part.values, path);
    case 'wrapper': {
      const inner = inside(part.inner);
      return part.missing ? withMissing(inner, part.missing(inner.missing)) : inner;
    }
    case 'list':
      return { kind: 'list', item: inside(part.item, 0) };
    case 'tuple':
      return { kind: 'tuple', items: part.items.map((item, index) => inside(item, index)) };
    case 'object': {
      const fields = Object.entries(part.fields).map(([key, field]) => [key, inside(field, key)] as const);
      return { kind: 'object', fields: Object.fromEntries(fields) };
    }
    case 'record':
      return { kind: 'record', key: inside(part.key), value: inside(part.value, '*') };
    case 'union':
      return unionOf(part.options.map((option) => inside(option)));
    case 'intersection': {
      const sides = part.sides.map((side) => inside(side));
      if (!sides.every((side) => side.kind === 'object')) throw unreadable('an intersection of non-objects', path);
      return { kind: 'object', fields: Object.fromEntries(sides.flatMap(({ fields }) => Object.entries(fields))) };
    }
    case 'unreadable':
      throw unreadable(part.what, path);
  }
}

/** `z.null()` comes out as an enum with no values that may be missing, which a union then absorbs. */
function enumOf(all: readonly unknown[], path: Path): Shape {
  const values = all.filter((value) => value !== null && value !== undefined);
  if (all.length === 0 || !values.every(isScalar)) throw unreadable('a literal that JSON cannot hold', path);
  const missing = all.includes(null) ? 'null' : all.includes(undefined) ? 'undefined' : undefined;
  return withMissing({ kind: 'enum', values }, missing);
}

function unionOf(all: Shape[]): Shape {
  const missing = all.find((option) => option.missing)?.missing;
  const options = all
    .flatMap((option) => (option.kind === 'union' ? option.options : [withMissing(option, undefined)]))
    .filter((option) => option.kind !== 'enum' || option.values.length > 0);
  if (options.length === 1 && options[0]) return withMissing(options[0], missing);
  const enums = options.filter((option) => option.kind === 'enum').filter(({ description }) => !description);
  if (enums.length < options.length) return withMissing({ kind: 'union', options }, missing);
  return withMissing({ kind: 'enum', values: enums.flatMap(({ values }) => values) }, missing);
}

function withMissing(shape: Shape, missing: Shape['missing']): Shape {
  const changed = { ...shape, missing };
  if (!missing) delete changed.missing;
  return changed;
}

function unreadable(what: string, path: Path): ConfigError {
  return new ConfigError(
    `${pathText(path.slice(0, 8))} is ${what}, which cannot be read from a screen. ` +
      'Use zod strings, numbers, booleans, dates, enums, arrays, objects or records, and .transform() for the rest.',
  );
}
