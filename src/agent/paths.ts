// The single values within an output, and which of them are private.
import { Secret } from '../core/secret.js';

/** A list or an object, as against a single value. */
export function hasParts(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !(value instanceof Date || value instanceof Secret);
}

/** Every single value within, by its path, such as `order.items.0.name`. */
export function pathsIn(path: string, value: unknown, outer: unknown[] = []): [string, unknown][] {
  if (!hasParts(value)) return [[path, typeof value === 'bigint' ? String(value) : value]];
  if (outer.includes(value)) return [];
  const list = value instanceof Set ? [...value] : value;
  const entries = list instanceof Map ? [...list] : Object.entries(list);
  if (Array.isArray(list)) entries.push(['length', list.length]);
  return entries.flatMap(([key, part]) => pathsIn(`${path}.${key}`, part, [...outer, value]));
}

/**
 * A schema can turn a private value into anything, so all counts as private that the model has not seen. `shown` is
 * the output as a model may see it, and is unset where nothing in it is private.
 */
export function isUnseen(part: unknown, shown: unknown): boolean {
  if (shown === undefined || typeof part === 'boolean' || part instanceof Secret) return false;
  const json = part instanceof Date ? part.toJSON() : part;
  return !pathsIn('', shown).some(([, seen]) => seen === json);
}

/** A private value is a var only as text, since a number or a date has forms that no mask knows. */
export function textOf(part: unknown): string {
  return typeof part === 'string' ? part : part instanceof Date ? part.toJSON() : JSON.stringify(part);
}
