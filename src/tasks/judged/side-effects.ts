import { formerValue } from '../state/align.js';
import { diff, type Change } from '../state/diff.js';
import { isSame, isScalar, type Json } from '../state/json.js';
import { without, type Match } from '../state/select.js';
import { amountOf, comparisonOf, type Grounds } from './criteria.js';
import type { Criterion, Rules } from './definition.js';
import { countAt, gather, itemsAt } from './gather.js';
import { filled } from './slots.js';

type Excuse = (change: Change) => boolean;

/** Whether it is an item, or a list that came or went with its items, and not something inside an item. */
function isOf(items: Json[], value: Json | undefined): boolean {
  const isItem = (each: Json | undefined) => items.some((item) => isSame(item, each));
  const parts = value === undefined || isScalar(value) ? [] : Object.values(value);
  return isItem(value) || (parts.length > 0 && parts.every(isItem));
}

/** A criterion that speaks of many items excuses only what it asks for, and not all that may befall the list. */
function narrowExcuse(path: string, criterion: Criterion, { before, after, slots }: Grounds): Excuse | undefined {
  if (typeof criterion === 'function') return undefined;
  const { count, contains } = comparisonOf(criterion);
  if (count !== undefined) {
    const growth = amountOf(count, slots) - countAt(before, path, slots);
    const items = itemsAt(growth > 0 ? after : before, path, slots);
    if (growth > 0) return (change) => (change.before ?? null) === null && isOf(items, change.after);
    return (change) => growth < 0 && (change.after ?? null) === null && isOf(items, change.before);
  }
  const lists = gather(after, path, slots).matches.filter(({ value }) => Array.isArray(value));
  if (contains === undefined || lists.length === 0) return undefined;
  const item = filled(contains, slots);
  const copiesIn = (list: Json | undefined) => [list].flat().filter((each) => each === item).length;
  const isDoubled = ({ value, trail }: Match) =>
    copiesIn(value) > Math.max(copiesIn(formerValue(before, after, trail)), 1);
  if (lists.some(isDoubled)) return () => false;
  return (change) => (change.before ?? null) === null && [item, [item]].some((each) => isSame(change.after, each));
}

/** The changes that neither the criteria nor `expectedChanges` account for. */
export function sideEffectsOf(rules: Rules, grounds: Grounds, ignore: readonly string[]): Change[] {
  const { slots } = grounds;
  const [before, after] = [without(grounds.before, ignore), without(grounds.after, ignore)];
  const criteria = Object.entries(rules.criteria ?? {}).map(([path, criterion]) => ({
    path,
    excuses: narrowExcuse(path, criterion, { ...grounds, before, after }),
  }));
  const expected = [
    ...(rules.expectedChanges ?? []),
    ...criteria.flatMap(({ path, excuses }) => (excuses ? [] : path)),
  ];
  const beyond = (...more: string[]) => diff(before, after, { expected: [...expected, ...more], slots });
  return criteria.reduce((changes, { path, excuses }) => {
    if (!excuses) return changes;
    const outside = new Set(beyond(path).map((change) => change.path));
    return changes.filter((change) => outside.has(change.path) || !excuses(change));
  }, beyond());
}
