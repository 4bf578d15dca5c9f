// Paths that may rightly match nothing. A misspelt one matches nothing too, and must not pass for "none".
import { ConfigError } from '../../core/errors.js';
import { nearest } from '../../core/suggest.js';
import { isObject, isScalar, type Json } from '../state/json.js';
import { fieldAt, parsePath, type Condition, type Slots, type PathStep } from '../state/path.js';
import { follow, search, type Match } from '../state/select.js';

interface Gathered {
  matches: Match[];
  /** Whether the state has a place for what the path names, even if nothing is there. */
  isGrounded: boolean;
  /** Whether some items lack a field of the path. */
  hasGaps: boolean;
}

/** `[done=yes]` finds no boolean, and `[price=9.50]` no number, whatever the items are. */
function couldHold(field: Json | undefined, { value, isQuoted }: Condition): boolean {
  if (typeof field === 'boolean') return !isQuoted && ['true', 'false', 'null'].includes(value);
  if (typeof field === 'number') return Number.isNaN(Number(value)) || (!isQuoted && String(Number(value)) === value);
  return isScalar(field);
}

function hasPlaceFor({ value }: Match, step: PathStep, isLast: boolean): boolean {
  if (isScalar(value)) return false;
  if (step.kind === 'key') return isLast && isObject(value) && !nearest(step.key, Object.keys(value));
  if (step.kind !== 'filter') return true;
  const items = Object.values(value);
  return (
    !items.length || step.conditions.every((each) => items.some((item) => couldHold(fieldAt(item, each.field), each)))
  );
}

export function gather(state: Json, path: string, slots: Slots): Gathered {
  const steps = parsePath(path, slots);
  let matches: Match[] = [{ value: state, path: '', trail: [] }];
  let hasGaps = false;
  for (const step of steps) {
    const found = matches.map((from) => follow(from, step));
    hasGaps ||= step.kind === 'key' && found.some(({ length }) => length === 0);
    if (found.every(({ length }) => length === 0))
      return {
        matches: [],
        hasGaps,
        isGrounded: matches.some((from) => hasPlaceFor(from, step, step === steps.at(-1))),
      };
    matches = found.flat();
  }
  return { matches, hasGaps, isGrounded: true };
}

export function expectGrounded(states: [Json, ...Json[]], path: string, slots: Slots): void {
  if (states.some((state) => gather(state, path, slots).isGrounded)) return;
  throw new ConfigError(search(states[0], path, slots).fault);
}

/** The values to add up or draw from. A list that the path names stands for its items. */
export function itemsAt(state: Json, path: string, slots: Slots): Json[] {
  const values = gather(state, path, slots).matches.map(({ value }) => value);
  return parsePath(path, slots).at(-1)?.kind === 'key' ? values.flat() : values;
}

/** An app may keep `null` for an empty list. An object or a number would count as one, whatever it holds. */
export function countAt(state: Json, path: string, slots: Slots): number {
  const { matches } = gather(state, path, slots);
  const isOne = parsePath(path, slots).every(({ kind }) => kind === 'key');
  const { value = null } = matches[0] ?? {};
  if (isOne && value !== null && !Array.isArray(value))
    throw new ConfigError(
      `${path} is not a list, so it has no count.${isObject(value) ? ` To count its entries, write ${path}.*` : ''}`,
    );
  return itemsAt(state, path, slots).filter((item) => item !== null).length;
}
