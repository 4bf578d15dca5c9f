import { ConfigError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { count, quote } from '../../core/text.js';
import { isObject, isScalar, pathTo, type Json } from './json.js';
import { fieldAt, meets, parsePath, writeFilter, type Condition, type Slots, type PathStep } from './path.js';
import { isCredential } from './show.js';

const MOST_LISTED = 12;

/** A value, and where it is. */
export interface Match {
  value: Json;
  path: string;
  /** The keys and positions that lead to it. */
  trail: (string | number)[];
}

export interface Search {
  matches: Match[];
  /** Whether the path has a wildcard, and so stands for a list of values. */
  isMany: boolean;
  /** Why there is no value to compare: nothing matches, some items lack the field, or a filter finds several. */
  fault: string | undefined;
}

function childrenOf({ value, path, trail }: Match): Match[] {
  if (isScalar(value)) return [];
  if (Array.isArray(value))
    return value.map((item, index) => ({ value: item, path: `${path}[${index}]`, trail: [...trail, index] }));
  return Object.entries(value).map(([key, item]) => ({ value: item, path: pathTo(path, key), trail: [...trail, key] }));
}

/** Whether a key or an index names this place. On an object, `[7]` is the key "7". */
export function names(step: PathStep, place: string | number | undefined, parent: Json | undefined): boolean {
  if (step.kind === 'key') return step.key === place;
  if (step.kind !== 'index') return false;
  if (!Array.isArray(parent)) return String(step.index) === place;
  return place === (step.index < 0 ? parent.length + step.index : step.index);
}

export function follow(from: Match, step: PathStep): Match[] {
  const children = childrenOf(from);
  if (step.kind === 'any') return children;
  if (step.kind === 'filter') return children.filter(({ value }) => meets(value, step.conditions));
  return children.filter(({ trail }) => names(step, trail.at(-1), from.value));
}

function listed(texts: string[]): string {
  const more = texts.length - MOST_LISTED;
  return texts.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function contentOf(value: Json): string {
  if (Array.isArray(value)) return `is a list of ${count(value.length, 'item')}`;
  if (!isObject(value)) return value === null ? 'is null' : `is a ${typeof value}`;
  const keys = Object.keys(value);
  return keys.length ? `has the keys ${listed(keys.map(quote))}` : 'is an empty object';
}

function valuesOf(from: Match, { field }: Condition): string {
  const values = childrenOf(from).map(({ value }) => fieldAt(value, field));
  const known = [...new Set(values.filter(isScalar).map((value) => JSON.stringify(value)))];
  const name = field.join('.') || 'value';
  if (isCredential(`${from.path}.${name}`)) return '';
  return known.length ? ` The ${name} of its items: ${listed(known)}.` : ` No item has a plain ${name}.`;
}

function whyNot(from: Match, step: PathStep): string {
  const there = `${from.path || 'the state'} ${contentOf(from.value)}`;
  if (step.kind === 'any' || childrenOf(from).length === 0) return `${there}.`;
  if (step.kind === 'index') return `${there}, and no [${step.index}].`;
  if (step.kind === 'key')
    return `${there}, and no ${quote(step.key)}.${isObject(from.value) ? didYouMean(step.key, Object.keys(from.value)) : ''}`;
  const filter = step.conditions.map(({ field, value }) => writeFilter(field.join('.'), value)).join('');
  return `${there}, none with ${filter}.${step.conditions.map((each) => valuesOf(from, each)).join('')}`;
}

/** All that a path matches. It throws only for a path that cannot be read, or a slot with no value. */
export function search(state: Json, path: string, slots?: Slots): Search {
  const steps = parsePath(path, slots);
  const isMany = steps.some(({ kind }) => kind === 'any');
  let matches: Match[] = [{ value: state, path: '', trail: [] }];
  let fault: string | undefined;
  for (const step of steps) {
    const found = matches.map((from) => follow(from, step));
    const barren = matches.find((_, at) => found[at]?.length === 0);
    matches = found.flat();
    if (barren && matches.length === 0)
      return { matches, isMany, fault: `The path ${path} matches nothing: ${whyNot(barren, step)}` };
    // Passing over an item that lacks the field would make "all are done" true of it.
    if (barren && (step.kind === 'key' || step.kind === 'index'))
      fault ??= `The path ${path} does not match every item: ${whyNot(barren, step)}`;
    if (!isMany && matches.length > 1)
      fault ??= `The path ${path} is for one value, but its filter finds ${listed(matches.map((each) => each.path))}.`;
  }
  return { matches, isMany, fault };
}

/** The value at a path, or with a wildcard the list of them. Throws if there is none. */
export function select(state: Json, path: string, slots?: Slots): Json {
  const { matches, isMany, fault } = search(state, path, slots);
  if (fault) throw new ConfigError(fault);
  const values = matches.map(({ value }) => value);
  return isMany ? values : (values[0] ?? null);
}

/** The state less all that these paths match. */
export function without(state: Json, paths: readonly string[]): Json {
  const gone = new Set(paths.flatMap((path) => search(state, path).matches.map((match) => match.path)));
  const prune = (match: Match): Json => {
    if (isScalar(match.value)) return match.value;
    const kept = childrenOf(match).filter(({ path }) => !gone.has(path));
    if (Array.isArray(match.value)) return kept.map(prune);
    return Object.fromEntries(kept.map((child) => [String(child.trail.at(-1)), prune(child)]));
  };
  return gone.size ? prune({ value: state, path: '', trail: [] }) : state;
}
