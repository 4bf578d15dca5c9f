import { ConfigError } from '../../core/errors.js';
import { isObject, type Json } from '../state/json.js';
import { parsePath, type Slots } from '../state/path.js';
import { follow, search, type Match } from '../state/select.js';
import type { Patch } from './definition.js';
import { expectGrounded, gather } from './gather.js';
import { filled } from './slots.js';

/** In a patch, the path of the state as a whole. */
export const ROOT = '.';

type Trail = Match['trail'];

/** A copy with the value at that place, or with nothing there. */
export function put(state: Json | undefined, [place, ...rest]: Trail, value: Json | undefined): Json {
  if (place === undefined) return value ?? null;
  const isRemoval = rest.length === 0 && value === undefined;
  if (Array.isArray(state)) {
    const at = Number(place);
    return isRemoval ? state.toSpliced(at, 1) : state.with(at, put(state[at], rest, value));
  }
  const fields = isObject(state) ? state : {};
  if (isRemoval) return Object.fromEntries(Object.entries(fields).filter(([key]) => key !== place));
  return { ...fields, [place]: put(fields[place], rest, value) };
}

/** From the last to the first, so that each position still holds when its turn comes. */
export function removed(state: Json, matches: Match[]): Json {
  return matches.reduceRight((left, { trail }) => put(left, trail, undefined), state);
}

/** What a path matches, or would match if its last key were there. */
function placesOf(state: Json, path: string, slots: Slots): { trail: Trail; value?: Json }[] {
  const root: Match = { value: state, path: '', trail: [] };
  if (path === ROOT) return [root];
  const steps = parsePath(path, slots);
  const last = steps.at(-1);
  const parents = steps.slice(0, -1).reduce((found, step) => found.flatMap((from) => follow(from, step)), [root]);
  const places = parents.flatMap((parent): { trail: Trail }[] => {
    const found = last ? follow(parent, last) : [];
    return !found.length && last?.kind === 'key' && isObject(parent.value)
      ? [{ trail: [...parent.trail, last.key] }]
      : found;
  });
  if (places.length === 0) throw new ConfigError(search(state, path, slots).fault);
  return places;
}

function appended(list: Json | undefined, items: Json, path: string): Json {
  const old = list ?? [];
  if (!Array.isArray(old)) throw new ConfigError(`Nothing can be added to ${path}, which is not a list. Use set.`);
  return old.concat(items);
}

export function patched(start: Json, { remove = [], set = {}, add = {} }: Patch, slots: Slots): Json {
  let state = start;
  for (const path of remove) {
    expectGrounded([state], path, slots);
    state = removed(state, gather(state, path, slots).matches);
  }
  for (const [path, value] of Object.entries(set))
    for (const { trail } of placesOf(state, path, slots)) state = put(state, trail, filled(value, slots));
  for (const [path, items] of Object.entries(add))
    for (const { trail, value } of placesOf(state, path, slots))
      state = put(state, trail, appended(value, filled(items, slots), path));
  return state;
}
