import { partsOf, type Pair } from './align.js';
import { isObject, isSame, isScalar, type Json } from './json.js';
import { meets, parsePath, type Slots, type PathStep } from './path.js';
import { names, without } from './select.js';

/** One difference between two states. */
export interface Change {
  /** `reordered` is for a list whose items have changed places. */
  kind: 'added' | 'removed' | 'changed' | 'reordered';
  /** Empty for the state as a whole. */
  path: string;
  /** Left out where there was nothing. Of a list that was reordered, its items' paths in their order. */
  before?: Json;
  /** Left out where nothing is left. Of a list that was reordered, its items' paths in their new order. */
  after?: Json;
}

export interface DiffOptions {
  /** Paths whose changes are expected, and so left out. */
  expected?: readonly string[] | undefined;
  /** Values for the slots of `expected`. */
  slots?: Slots | undefined;
  /** Paths that are taken out of both states first. */
  ignore?: readonly string[] | undefined;
}

/** What is left of each expected path that leads to a place. One with nothing left covers all that is there. */
type Leads = PathStep[][];

const covers = (leads: Leads) => leads.some(({ length }) => length === 0);

/**
 * An item that came to meet a filter, or ceased to, stands for one added and one removed, so both its sides must be
 * expected. Otherwise to overwrite "Eggs" with "Milk" would pass for adding "Milk". A field that is named is covered.
 */
function throughFilters(leads: Leads, { before, after }: Pair): Leads {
  const meeting = (side: Json | undefined) =>
    leads.filter(([step]) => step?.kind === 'filter' && meets(side, step.conditions));
  const [was, is] = [meeting(before), meeting(after)];
  const isWhole = (before === undefined || was.length > 0) && (after === undefined || is.length > 0);
  return [...new Set([...was, ...is])].filter(({ length }) => isWhole || length > 1);
}

/** A position is one in the list as it is now, so that `orders[-1]` cannot excuse the loss of the last order too. */
function leadsInto(part: Pair, parent: Pair, leads: Leads): Leads {
  const named = leads.filter(([step]) => step && names(step, part.to, parent.after));
  const filtered = throughFilters(leads, part);
  const isNew = part.before === undefined;
  // To expect a field of one certain item is to expect the item.
  if (isNew && (filtered.length > 0 || (named.length > 0 && typeof part.to === 'number'))) return [[]];
  return [...named, ...filtered, ...leads.filter(([step]) => step?.kind === 'any')].map((lead) => lead.slice(1));
}

function wholeChange({ path, before, after }: Pair): Change {
  if (before === undefined) return { kind: 'added', path, after: after ?? null };
  return after === undefined ? { kind: 'removed', path, before } : { kind: 'changed', path, before, after };
}

function reordering({ path }: Pair, parts: Pair[]): Change[] {
  const kept = parts.filter(({ from, to }) => typeof from === 'number' && to !== undefined);
  const former = kept.toSorted((a, b) => Number(a.from) - Number(b.from));
  if (former.every((part, at) => part === kept[at])) return [];
  const nameOf = (part: Pair) => (isScalar(part.after) ? part.after : part.path.slice(path.length));
  return [{ kind: 'reordered', path, before: former.map(nameOf), after: kept.map(nameOf) }];
}

function changesWithin(pair: Pair, leads: Leads): Change[] {
  const open = partsOf(pair)
    .map((part) => ({ part, inner: leadsInto(part, pair, leads) }))
    .filter(({ inner }) => !covers(inner));
  const parts = open.map(({ part }) => part);
  return [...open.flatMap(({ part, inner }) => changesAt(part, inner)), ...reordering(pair, parts)];
}

/** An app may keep no list until its first item. A path into such a list covers its own part, and not the others. */
function changesOfOneSided(pair: Pair, leads: Leads): Change[] {
  const isItem = typeof (pair.from ?? pair.to) === 'number';
  if (leads.length === 0 || isItem) return [wholeChange(pair)];
  const left = changesWithin(pair, leads);
  return isSame(
    left.map(({ path }) => path),
    partsOf(pair).map(({ path }) => path),
  )
    ? [wholeChange(pair)]
    : left;
}

function changesAt(pair: Pair, leads: Leads): Change[] {
  const sides = [pair.before, pair.after];
  if (isSame(pair.before, pair.after)) return [];
  if (sides.every(isObject) || sides.every(Array.isArray)) return changesWithin(pair, leads);
  return sides.some((side) => side === undefined || side === null)
    ? changesOfOneSided(pair, leads)
    : [wholeChange(pair)];
}

/** What changed, less what the `expected` paths cover. An item of a list is followed wherever it moves. */
export function diff(before: Json, after: Json, { expected = [], slots, ignore = [] }: DiffOptions = {}): Change[] {
  const leads = expected.map((path) => parsePath(path, slots));
  return changesAt({ path: '', before: without(before, ignore), after: without(after, ignore) }, leads);
}
