import { isRecord } from '../../core/json.js';
import type { Cited, Leaf, Scalar, Shape } from '../../core/shape.js';
import { isScalar } from './part.js';
import { type Path, pathText } from './schema.js';

class Mismatch extends Error {
  constructor(path: Path, expected: string, received: unknown) {
    super(`${pathText(path)}: expected ${expected}, received ${JSON.stringify(received)?.slice(0, 80) ?? 'nothing'}`);
  }
}

/** Checks what a model wrote for `wireSchema(shape)`, since not every server keeps to the schema. */
export function decodeCited(shape: Shape, json: unknown): { cited: Cited } | { problem: string } {
  return attempt(shape, json, []);
}

function attempt(shape: Shape, json: unknown, path: Path): { cited: Cited } | { problem: string } {
  try {
    return { cited: decode(shape, json, path) };
  } catch (error) {
    if (error instanceof Mismatch) return { problem: error.message };
    throw error;
  }
}

function decode(shape: Shape, json: unknown, path: Path): Cited {
  if (shape.missing && isAbsent(json)) return { kind: 'missing' };
  switch (shape.kind) {
    case 'list':
      return { kind: 'list', items: listOf(json, path).map((item, at) => decode(shape.item, item, [...path, at])) };
    case 'tuple': {
      const given = fieldsOf(json, Object.keys(shape.items), path);
      return { kind: 'list', items: shape.items.map((item, at) => decode(item, given.get(`${at}`), [...path, at])) };
    }
    case 'object': {
      const given = fieldsOf(json, Object.keys(shape.fields), path);
      const fields = Object.entries(shape.fields).map(
        ([key, field]) => [key, decode(field, given.get(key), [...path, key])] as const,
      );
      return { kind: 'object', fields: Object.fromEntries(fields) };
    }
    case 'record':
      return decodeRecord(shape, json, path);
    case 'union':
      return decodeUnion(shape.options, json, path);
    default:
      return decodeLeaf(shape, json, path);
  }
}

function decodeRecord(shape: Extract<Shape, { kind: 'record' }>, json: unknown, path: Path): Cited {
  const seen = new Set<Scalar>();
  const entries = listOf(json, path).map((entry, at) => {
    const given = fieldsOf(entry, ['key', 'value'], [...path, at]);
    const key = decode(shape.key, given.get('key'), [...path, at, 'key']);
    if (key.kind === 'leaf') {
      // The second entry would overwrite the first in silence.
      if (seen.has(key.value)) throw new Mismatch([...path, at, 'key'], 'a key that no other entry has', key.value);
      seen.add(key.value);
    }
    return { key, value: decode(shape.value, given.get('value'), [...path, at, 'value']) };
  });
  return { kind: 'record', entries };
}

function decodeUnion(options: Shape[], json: unknown, path: Path): Cited {
  for (const [option, shape] of options.entries()) {
    const result = attempt(shape, json, path);
    if ('cited' in result) return { kind: 'union', option, value: result.cited };
  }
  throw new Mismatch(path, `one of the ${options.length} forms in the schema`, json);
}

function decodeLeaf(leaf: Leaf, json: unknown, path: Path): Cited {
  const given = fieldsOf(json, ['value', 'ref'], path);
  const [value, ref = null] = [given.get('value'), given.get('ref')];
  if (ref !== null && (typeof ref !== 'number' || !Number.isInteger(ref))) {
    throw new Mismatch([...path, 'ref'], "an element's number or null", ref);
  }
  const read = leaf.kind === 'date' ? wallClock(value) : value;
  const { fits, expected } = check(leaf, read);
  if (!fits || !isScalar(read)) throw new Mismatch(path, expected, value);
  return { kind: 'leaf', value: read, ref };
}

function check(leaf: Leaf, value: unknown): { fits: boolean; expected: string } {
  switch (leaf.kind) {
    case 'string':
    case 'boolean':
      return { fits: typeof value === leaf.kind, expected: `a ${leaf.kind}` };
    case 'number':
      return leaf.integer
        ? { fits: Number.isInteger(value), expected: 'an integer' }
        : { fits: Number.isFinite(value), expected: 'a number' };
    case 'date':
      return { fits: value !== undefined, expected: 'a date as YYYY-MM-DD or YYYY-MM-DDTHH:MM:SS' };
    case 'enum':
      return { fits: leaf.values.some((each) => each === value), expected: `one of ${JSON.stringify(leaf.values)}` };
  }
}

/** A screen shows no zone, so one that the model added is dropped. */
function wallClock(value: unknown): string | undefined {
  const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?$/;
  const [, day, time, seconds = ':00'] = (typeof value === 'string' && iso.exec(value)) || [];
  if (!day) return undefined;
  const full = `${day}T${time ?? '00:00'}${seconds}`;
  // `Date` rolls 30 February over into March.
  const exists = new Date(`${full}Z`).toJSON()?.startsWith(full);
  return exists ? (time ? full : day) : undefined;
}

/** Where the schema is not enforced, models also write a missing leaf as `{ value: null, ref: null }`. */
function isAbsent(json: unknown): boolean {
  if (json === null || json === undefined) return true;
  return typeof json === 'object' && 'ref' in json && 'value' in json && json.value === null;
}

function listOf(json: unknown, path: Path): unknown[] {
  if (!Array.isArray(json)) throw new Mismatch(path, 'a list', json);
  return json;
}

/** Other keys are refused, as they tell the options of a union apart. */
function fieldsOf(json: unknown, keys: string[], path: Path): Map<string, unknown> {
  if (!isRecord(json) || Object.keys(json).some((key) => !keys.includes(key))) {
    throw new Mismatch(path, `{ ${keys.join(', ')} }`, json);
  }
  return new Map(Object.entries(json));
}
