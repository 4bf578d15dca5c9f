import type { Cited } from '../../../core/shape.js';
import { spoken } from '../../../core/vars.js';
import { labelOf } from '../../../screen/context.js';
import { type Element, elementAt, enclosing } from '../../../screen/screen.js';
import { hasDigit } from '../../../screen/values/numbers.js';
import { defined } from '../../syntax.js';
import { type Binding, CELL_ROLES, type CellRole, type ListLocator, oneOrMany } from '../binding.js';
import { cellsOf, listsOf, rowsAround, rowsOf, titleOfList } from '../layout.js';
import { Miss } from '../miss.js';
import { narrow } from '../read/place.js';
import { type ListBinding, lookalikesIn, withoutEdges } from '../read/rows.js';
import { itemsOf, leavesOf } from '../tree.js';
import { stepsTo } from './anchors.js';
import { distinct, labelPattern, type Sample, type Site } from './site.js';

/** A sample with its list, and the row of each of its items. */
export type Listed = Sample & { element: Element; rows: Element[] };

/** Every row may pass such a test today, which leaves no trace of it in the answer. */
const FILTER =
  /\b(under|over|below|above|than|at least|at most) \p{Sc}?\d|\b(first|last|top) (\d|two|three|four|five|ten)\b(?! digits)/iu;

/** The lists whose rows the sample's items could be, innermost first. */
export function listsFor(sample: Sample, { context: { screen } }: Site): Listed[] {
  const sharedRows = (item: Cited) => {
    const elements = leavesOf(item).flatMap(({ ref }) => elementAt(screen, ref ?? 0) ?? []);
    const [first = [], ...others] = elements.map((element) => rowsAround(element, sample.scope));
    return first.filter((row) => others.every((rows) => rows.includes(row)));
  };
  const chains = itemsOf(sample.cited).map(sharedRows);
  const lists = (chains[0] ?? []).flatMap((row, depth) => {
    const element = enclosing(row, 'list');
    const rows = distinct(chains.flatMap((chain) => chain[depth] ?? []));
    const isWhole = rows.length === chains.length && rows.every((each) => enclosing(each, 'list') === element);
    return element && isWhole ? [{ ...sample, element, rows }] : [];
  });
  return lists.reverse();
}

export function inferCount(samples: Listed[], site: Site): Binding {
  const rows = samples.flatMap((sample) => sample.rows).map(cellsOf);
  if (!rows.length) throw new Miss(site.path, 'the list is empty, so there is no row to learn from');
  const fewest = (role: CellRole) =>
    Math.min(...rows.map((cells) => cells.filter((cell) => cell.role === role).length));
  // Buttons come and go with a row's state. Two texts are enough to tell a row from a notice.
  const count = CELL_ROLES.flatMap((role) =>
    Array<CellRole>(Math.min(fewest(role), role === 'text' ? 2 : 1)).fill(role),
  );
  const texts = count.filter((role) => role === 'heading' || role === 'text');
  return { ...locatorOf(samples, site), count: texts.length > 1 ? texts : count };
}

export function withLookalikes(binding: ListBinding, samples: Listed[], site: Site): ListBinding {
  const counts = samples.map(({ element, scope }) =>
    lookalikesIn(rowsAround(element, scope).at(-1) ?? scope, binding, { ...site, scope }),
  );
  return defined({ ...binding, lookalikes: Math.min(...counts) || undefined });
}

/** How to find the samples' lists again. */
export function locatorOf(samples: Listed[], site: Site): ListLocator {
  const { context, path, shape } = site;
  if (FILTER.test(`${spoken(context.wording)} ${shape.description ?? ''}`)) {
    throw new Miss(path, 'the goal asks for only some of the rows');
  }
  const [first] = samples;
  const steps = stepsTo(samples, site);
  if (!first || !steps) throw new Miss(path, 'the goal does not say which row the list is in');
  const title = (list: Element) => labelPattern(titleOfList(list, context.screen), site);
  const others = listsOf(narrow(steps, { ...site, scope: first.scope })).filter((list) => list !== first.element);
  const skip = distinct(samples.flatMap((sample) => edgesOf(sample, site)));
  const { id } = first.element;
  return defined({
    list: title(first.element),
    in: oneOrMany(steps),
    id: id && !hasDigit(id) && samples.every(({ element }) => element.id === id) ? id : undefined,
    besides: others.length ? others.map(title) : undefined,
    skip: skip.length ? skip : undefined,
  });
}

/** The first texts of the header and footer rows. Any other row that was left out means that the model chose. */
function edgesOf({ element, rows }: Listed, site: Site): string[] {
  const [all, read] = [rowsOf(element), new Set(rows)];
  const cellsRead = rows.map(cellsOf);
  const isOther = (row: Element) => {
    const cells = cellsOf(row);
    return cellsRead.every((usual) => usual[0]?.role !== cells[0]?.role || (cells.length < 2 && usual.length > 1));
  };
  const body = withoutEdges(all, (row) => !read.has(row) && isOther(row));
  if (body.length > rows.length) throw new Miss(site.path, `the answer has ${rows.length} of ${body.length} rows`);
  if (body.some((row, at) => row !== rows[at])) throw new Miss(site.path, 'the answer has the rows in another order');
  return all.filter((row) => !read.has(row)).map((row) => labelPattern(cellsOf(row).map(labelOf)[0] ?? '', site));
}
