import { canonical, fieldOf, isObject, isSame, isScalar, pathTo, type Json } from './json.js';
import { writeFilter } from './path.js';

/** Two items that differ in one of these are different items. */
const IDS = ['id', '_id', 'ID', 'uuid', 'guid', 'key', 'sku'];
/** These tell items apart too, but an item outlasts a change to one. */
const NAMES = [/^(name|title|label|text|email|slug|code)$/, /^\w+(Id|_id)$/];

/** One thing in both states. It is `undefined` in the state that does not have it. */
export interface Pair {
  path: string;
  before: Json | undefined;
  after: Json | undefined;
  /** Its key, or its position in each list. */
  from?: string | number | undefined;
  to?: string | number | undefined;
}

function filterBy(item: Json, keys: string[]): string | undefined {
  const key = keys.find((each) => ['string', 'number'].includes(typeof fieldOf(item, each)));
  return key && writeFilter(key, String(fieldOf(item, key) as string | number));
}

const idOf = (item: Json) => filterBy(item, IDS);

function identityOf(item: Json): string | undefined {
  if (!isObject(item)) return undefined;
  const named = NAMES.flatMap((pattern) =>
    Object.keys(item)
      .filter((key) => pattern.test(key))
      .sort(),
  );
  return idOf(item) ?? filterBy(item, named);
}

/** The share of their fields that two items with no id have in common. */
function likeness(one: Json, other: Json): number {
  if (!isObject(one) || !isObject(other) || idOf(one) || idOf(other)) return 0;
  const keys = [...new Set([...Object.keys(one), ...Object.keys(other)])];
  return keys.filter((key) => isSame(fieldOf(one, key), fieldOf(other, key))).length / keys.length;
}

/** Finds for each item of a list the position that it had before. The surest ways to tell come first. */
class Origins {
  readonly found = new Map<number, number>();
  /** The items that have no partner yet, by position. */
  readonly #old: Map<number, Json>;
  readonly #new: Map<number, Json>;

  constructor(before: Json[], after: Json[]) {
    this.#old = new Map(before.entries());
    this.#new = new Map(after.entries());
    // The ends go first, so that of several equal items it is the right one that counts as added or removed.
    for (let at = 0; this.#areSame(at, at); at++) this.#join(at, at);
    for (let at = 1; this.#areSame(before.length - at, after.length - at); at++)
      this.#join(before.length - at, after.length - at);
    this.#joinBy(canonical);
    this.#joinBy(identityOf);
    this.#joinAlike();
    this.#joinInPlace();
  }

  #areSame(from: number, to: number): boolean {
    return this.#old.has(from) && isSame(this.#old.get(from), this.#new.get(to));
  }

  #join(from: number, to: number): void {
    this.found.set(to, from);
    this.#old.delete(from);
    this.#new.delete(to);
  }

  #joinBy(keyOf: (item: Json) => string | undefined): void {
    const places = new Map<string | undefined, number[]>();
    for (const [from, item] of this.#old) {
      const key = keyOf(item);
      if (key !== undefined) places.set(key, [...(places.get(key) ?? []), from]);
    }
    let last = -1;
    for (const [to, item] of this.#new) {
      const free = places.get(keyOf(item))?.filter((from) => this.#old.has(from)) ?? [];
      const from = free.find((each) => each > last) ?? free[0];
      if (from !== undefined) this.#join((last = from), to);
    }
  }

  #joinAlike(): void {
    for (const [to, item] of this.#new) {
      const scored = [...this.#old].map(([from, old]) => ({ from, score: likeness(old, item) }));
      const [best] = scored.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score);
      if (best) this.#join(best.from, to);
    }
  }

  /** A plain value or an inner list has nothing but its position to be known by. */
  #joinInPlace(): void {
    for (const [at, item] of this.#new) {
      const old = this.#old.get(at);
      if (old !== undefined && !isObject(old) && !isObject(item)) this.#join(at, at);
    }
  }
}

/** The identities that more than one item of a list has. */
function sharedIn(list: Json[]): string[] {
  const identities = list.flatMap((item) => identityOf(item) ?? []).sort();
  return identities.filter((identity, at) => at > 0 && identity === identities[at - 1]);
}

function itemsOf(path: string, before: Json[], after: Json[]): Pair[] {
  const { found } = new Origins(before, after);
  const kept = new Set(found.values());
  const shared = new Set([...sharedIn(before), ...sharedIn(after)]);
  const pathOf = (item: Json, at: number) => {
    const identity = identityOf(item);
    return path + (identity && !shared.has(identity) ? identity : `[${at}]`);
  };
  const removed = before.flatMap((item, from) =>
    kept.has(from) ? [] : { path: pathOf(item, from), before: item, after: undefined, from },
  );
  const present = after.map((item, to) => {
    const from = found.get(to);
    return { path: pathOf(item, to), before: from === undefined ? undefined : before[from], after: item, from, to };
  });
  return [...removed, ...present];
}

/** The parts of two lists or two objects, each with its counterpart. A side that is neither has no parts. */
export function partsOf({ path, before, after }: Pair): Pair[] {
  const listOf = (value: Json | undefined) => (Array.isArray(value) ? value : []);
  if (Array.isArray(after) || (Array.isArray(before) && (after === undefined || isScalar(after))))
    return itemsOf(path, listOf(before), listOf(after));
  const keys = new Set([before, after].flatMap((side) => (isObject(side) ? Object.keys(side) : [])));
  return [...keys].map((key) => ({
    path: pathTo(path, key),
    before: fieldOf(before, key),
    after: fieldOf(after, key),
    from: key,
    to: key,
  }));
}

/** What the value at the end of a trail through `after` was in `before`, wherever it was then. */
export function formerValue(before: Json, after: Json, trail: (string | number)[]): Json | undefined {
  const into = (pair: Pair | undefined, place: string | number) => pair && partsOf(pair).find(({ to }) => to === place);
  return trail.reduce(into, { path: '', before, after })?.before;
}
