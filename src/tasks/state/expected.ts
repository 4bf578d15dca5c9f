import { Secret } from '../../core/secret.js';
import { formerValue } from './align.js';
import { diff, type Change } from './diff.js';
import { fieldOf, isObject, isPlain, type Json } from './json.js';
import { parsePath, type Slots } from './path.js';
import { search, without, type Search } from './select.js';

/** What should have changed: each path with its new value, or `undefined` for what should be gone. */
export type ExpectedChanges = Record<string, unknown>;

export interface Terms {
  changes: ExpectedChanges;
  /** Paths that may change too. */
  allow?: readonly string[] | undefined;
  slots?: Slots | undefined;
  ignore?: readonly string[] | undefined;
}

/** An expected change that has not happened. */
export type Miss = { path: string; expected: unknown } & (
  | { kind: 'other'; actual: Json }
  | { kind: 'unmatched'; fault: string }
  /** `isFinal`: no later state can put it right. */
  | { kind: 'already'; isFinal: boolean }
);

interface States {
  before: Json;
  after: Json;
}

function isAsymmetric(value: unknown): value is { asymmetricMatch(other: unknown): boolean } {
  return value instanceof Object && 'asymmetricMatch' in value && typeof value.asymmetricMatch === 'function';
}

/** As `toEqual`, but with no step in the report, whose error would quote the state unmasked. */
function fits(actual: Json | undefined, expected: unknown): boolean {
  if (actual === undefined) return expected === undefined;
  if (isAsymmetric(expected)) return expected.asymmetricMatch(actual);
  if (expected instanceof Secret) return actual === expected.reveal();
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) && actual.length === expected.length && actual.every((item, at) => fits(item, expected[at]))
    );
  if (!isPlain(expected) || !isObject(actual)) return actual === expected;
  const wanted = new Map(Object.entries(expected));
  return [...Object.keys(actual), ...wanted.keys()].every((key) => fits(fieldOf(actual, key), wanted.get(key)));
}

function valueOf({ matches, isMany }: Search): Json {
  const values = matches.map(({ value }) => value);
  return isMany || values.length > 1 ? values : (values[0] ?? null);
}

function holds(found: Search, expected: unknown): boolean {
  return expected === undefined ? found.matches.length === 0 : !found.fault && fits(valueOf(found), expected);
}

function missOf([path, expected]: [string, unknown], { before, after }: States, slots?: Slots): Miss | undefined {
  const [was, is] = [search(before, path, slots), search(after, path, slots)];
  const wasTrue = holds(was, expected);
  // A position can come to hold another item, as `orders[-1]` does with each order. That one's past is what counts.
  const isPositional =
    expected !== undefined && !is.isMany && parsePath(path, slots).some(({ kind }) => kind === 'index');
  if (wasTrue && !isPositional) return { path, expected, kind: 'already', isFinal: true };
  if (is.fault && expected !== undefined) return { path, expected, kind: 'unmatched', fault: is.fault };
  if (!holds(is, expected)) return { path, expected, kind: 'other', actual: valueOf(is) };
  const isOld = wasTrue && is.matches.some(({ trail }) => fits(formerValue(before, after, trail), expected));
  return isOld ? { path, expected, kind: 'already', isFinal: false } : undefined;
}

/** Holds what changed against what should have. All is well if both lists are empty. */
export function compare(states: States, terms: Terms): { misses: Miss[]; unexpected: Change[] } {
  const { changes, allow = [], slots, ignore = [] } = terms;
  const [before, after] = [without(states.before, ignore), without(states.after, ignore)];
  return {
    misses: Object.entries(changes).flatMap((entry) => missOf(entry, { before, after }, slots) ?? []),
    unexpected: diff(before, after, { expected: [...Object.keys(changes), ...allow], slots }),
  };
}
