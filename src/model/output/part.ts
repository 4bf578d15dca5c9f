import type { Leaf, Scalar, Shape } from '../../core/shape.js';

/** One level of a schema, in words that zod 3 and zod 4 share. What lies inside it is still a schema. */
export type Part =
  | { type: 'leaf'; leaf: Leaf }
  /** Literals, enums, `null` and `undefined`. */
  | { type: 'values'; values: readonly unknown[] }
  /** `missing` changes what the inner schema says of an absent value. */
  | { type: 'wrapper'; inner: unknown; missing?: (inner: Shape['missing']) => Shape['missing'] }
  | { type: 'list'; item: unknown }
  | { type: 'tuple'; items: readonly unknown[] }
  | { type: 'object'; fields: Record<string, unknown> }
  | { type: 'record'; key: unknown; value: unknown }
  | { type: 'union'; options: readonly unknown[] }
  | { type: 'intersection'; sides: readonly unknown[] }
  | { type: 'unreadable'; what: string };

/** zod's names for formats, and JSON Schema's. Other formats tell a reader nothing. */
const FORMATS = new Map([
  ['date', 'date'],
  ['time', 'time'],
  ['datetime', 'date-time'],
  ['duration', 'duration'],
  ['email', 'email'],
  ['url', 'uri'],
  ['uuid', 'uuid'],
]);

export function stringPart(checks: readonly unknown[]): Part {
  const format = [...FORMATS].find(([name]) => checks.includes(name))?.[1];
  return { type: 'leaf', leaf: { kind: 'string', ...(format && { format }) } };
}

export function numberPart(integer: boolean): Part {
  return { type: 'leaf', leaf: { kind: 'number', ...(integer && { integer }) } };
}

export function tuplePart(items: readonly unknown[], rest: unknown): Part {
  return rest ? { type: 'unreadable', what: 'a tuple with a rest' } : { type: 'tuple', items };
}

export function bigintPart(coerced: boolean | undefined): Part {
  return coerced ? numberPart(true) : { type: 'unreadable', what: 'a bigint' };
}

/** A TypeScript enum of numbers also maps each number back to its name. */
export function enumPart(entries: Record<string, string | number>): Part {
  return { type: 'values', values: Object.values(entries).filter((value) => typeof entries[value] !== 'number') };
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}
