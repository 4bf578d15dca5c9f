import { ConfigError } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { Secret } from '../../core/secret.js';
import { quote } from '../../core/text.js';

export type Scalar = string | number | boolean | null;
/** Any JSON value. */
export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return isRecord(value);
}

export function isScalar(value: Json | undefined): value is Scalar {
  return value === null || (value !== undefined && typeof value !== 'object');
}

/** Never what an object inherits, nor a list's `length`. */
export function fieldOf(value: Json | undefined, key: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** The same text for values that differ only in the order of their keys. */
export function canonical(value: Json): string {
  if (isScalar(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  const fields = Object.entries(value).map(([key, item]) => `${quote(key)}:${canonical(item)}`);
  return `{${fields.sort().join(',')}}`;
}

export function isSame(one: Json | undefined, other: Json | undefined): boolean {
  if (one === undefined || other === undefined) return one === other;
  return one === other || canonical(one) === canonical(other);
}

/** The path of a key of what is at `path`. */
export function pathTo(path: string, key: string): string {
  if (!/^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(key)) return `${path}[${quote(key)}]`;
  return path ? `${path}.${key}` : key;
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function kindOf(value: unknown): string {
  if (value === undefined || typeof value === 'number') return String(value);
  return typeof value === 'object' ? `an instance of ${value?.constructor?.name}` : `a ${typeof value}`;
}

/**
 * A deep copy. What `JSON.stringify` would drop or flatten is refused, since a `Map` read as `{}` never changes.
 * A key whose value is `undefined` is left out. With `onSecret`, a `secret()` becomes its text.
 */
export function snapshot(state: unknown, owner: string, onSecret?: (secret: Secret) => void): Json {
  const refuse = (path: string, what: string) =>
    new ConfigError(
      `${owner} is not JSON: ${path || 'it'} is ${what}. Use only plain objects, lists, text, numbers, booleans and null.`,
    );
  const copy = (value: unknown, path: string, around: unknown[]): Json => {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number' && Number.isFinite(value)) return value || 0;
    if (onSecret && value instanceof Secret) {
      onSecret(value);
      return value.reveal();
    }
    if (around.includes(value)) throw refuse(path, 'a reference to an object around it');
    const inside = [...around, value];
    if (Array.isArray(value)) return Array.from(value, (item, index) => copy(item, `${path}[${index}]`, inside));
    if (!isPlain(value)) throw refuse(path, kindOf(value));
    const fields = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(fields.map(([key, item]) => [key, copy(item, pathTo(path, key), inside)]));
  };
  return copy(state, '', []);
}
