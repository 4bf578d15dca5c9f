import { diff, type Change } from '../state/diff.js';
import { isSame } from '../state/json.js';
import { parsePath } from '../state/path.js';
import { amountOf, comparisonOf, type Grounds } from './criteria.js';
import type { Criterion, Rules } from './definition.js';
import { gather, itemsAt } from './gather.js';
import { filled } from './slots.js';

type Excuse = (change: Change) => boolean;

/** A criterion that speaks of a whole list excuses only what it asks for, and not all that may befall the list. */
function narrowExcuse(path: string, criterion: Criterion, { before, after, slots }: Grounds): Excuse | undefined {
  if (typeof criterion === 'function') return undefined;
  const { count, contains } = comparisonOf(criterion);
  if (count !== undefined && parsePath(path, slots).at(-1)?.kind !== 'filter') {
    const growth = amountOf(count, slots) - itemsAt(before, path, slots).length;
    return ({ kind }) => growth !== 0 && kind === (growth > 0 ? 'added' : 'removed');
  }
  const isList = gather(after, path, slots).matches.some(({ value }) => Array.isArray(value));
  if (contains === undefined || !isList) return undefined;
  const item = filled(contains, slots);
  return (change) => (change.before ?? null) === null && [item, [item]].some((each) => isSame(change.after, each));
}

/** The changes that neither the criteria nor `expectedChanges` account for. */
export function sideEffectsOf(rules: Rules, grounds: Grounds, ignore: readonly string[]): Change[] {
  const { before, after, slots } = grounds;
  const criteria = Object.entries(rules.criteria ?? {}).map(([path, criterion]) => ({
    path,
    excuses: narrowExcuse(path, criterion, grounds),
  }));
  const expected = [
    ...(rules.expectedChanges ?? []),
    ...criteria.flatMap(({ path, excuses }) => (excuses ? [] : path)),
  ];
  const beyond = (...more: string[]) => diff(before, after, { expected: [...expected, ...more], slots, ignore });
  return criteria.reduce((changes, { path, excuses }) => {
    if (!excuses) return changes;
    const outside = new Set(beyond(path).map((change) => change.path));
    return changes.filter((change) => outside.has(change.path) || !excuses(change));
  }, beyond());
}
