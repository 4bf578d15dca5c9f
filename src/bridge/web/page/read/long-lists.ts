// A hit test takes time in proportion to all that the page holds, so beside thousands of rows each one counts.
// The rows of a long list that nothing else overlaps are either all in sight or all under the same backdrop.
import { isPageSized, overlaps } from '../dom/boxes.js';
import { lineage } from '../dom/tree.js';
import type { Draft } from './draft.js';
import { reach } from './reach.js';

const LONG = 200;

/** Whether each of these rows is in sight. `drafts` are untidied, since a bar covers more than its words do. */
export function rowsKnownBySample(list: Draft, drafts: Draft[]): Map<Draft, boolean> {
  if (list.role !== 'list' || (list.length ?? 0) < LONG) return new Map();
  const around = new Set(lineage(list.element));
  const rows = list.children.filter(({ role }) => role === 'row');
  const own = new Set(rows.map(({ element }) => element));
  const strangers = drafts.filter(
    ({ element, bounds }) =>
      !around.has(element) && !isPageSized(bounds) && !lineage(element).some((at) => own.has(at)),
  );
  const free = rows.filter((row) => !strangers.some(({ bounds }) => overlaps(bounds, row.bounds)));
  const [first, last] = [free[0], free.at(-1)].map((row) => row && reach(row).seen);
  return new Map(first !== undefined && first === last ? free.map((row) => [row, first]) : []);
}
