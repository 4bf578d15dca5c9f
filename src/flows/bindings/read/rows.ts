import { quote } from '../../../core/text.js';
import { labelOf } from '../../../screen/context.js';
import { fill, matches } from '../../../screen/pattern.js';
import type { Element } from '../../../screen/screen.js';
import { type Binding, type CellBinding, type CellRole, isCellBinding, type ListLocator, many } from '../binding.js';
import { cellsOf, isScreen, leading, listsOf, rowsOf, type Scope, titleOfList } from '../layout.js';
import { Miss } from '../miss.js';
import { looksLike } from './cell.js';
import { narrow, type Place } from './place.js';

/** What a list puts in a row of its own when it has nothing to show. */
const PLACEHOLDER = /^(no|nothing)\b.*\b(found|results?|items?|match(es)?|yet|here)\b|\bis empty\b/i;

export type ListBinding = Extract<Binding, ListLocator>;

/** The rows of the list, header and footer aside. `fits` tells the list from others under the same heading. */
export function findRows(
  binding: ListBinding,
  outer: Place,
  fits: (row: Element) => boolean,
): { list?: Element; rows: Element[] } {
  const place = { ...outer, scope: narrow(many(binding.in), outer) };
  const miss = (why: string) => new Miss(place.path, `${describeList(binding, place)} ${why}`);
  const lists = listsOf(place.scope).filter((list) => rowsOf(list).length > 0);
  const hasFit = (list: Element) => rowsOf(list).some(fits);
  const named = namedLists(lists, binding, place);
  const [list, ...twins] = named.length > 1 || binding.besides?.includes(binding.list) ? named.filter(hasFit) : named;
  const strangers = unexplained(
    lists.filter((other) => other !== list),
    binding,
    place,
  );
  if (!list) {
    if (strangers.length) throw miss('is not there, and another list is');
    const doubt = doubtOfEmptiness(binding, place);
    if (doubt) throw miss(`is not there, ${doubt}`);
    return { rows: [] };
  }
  if (twins.length || strangers.some(hasFit)) throw miss('may go on in another list');
  if (lookalikesIn(list, binding, place) > 0) throw miss('holds an item that is not a row');
  const rows = withoutEdges(rowsOf(list), (row) => isSkipped(row, binding, place) && !fits(row));
  const [only] = rows.length === 1 ? rows.flatMap(cellsOf) : [];
  if (only && PLACEHOLDER.test(only.name)) throw miss(`shows ${quote(only.name)}`);
  return { list, rows };
}

export function withoutEdges(rows: Element[], isEdge: (row: Element) => boolean): Element[] {
  return rows.slice(leading(rows, isEdge).length, rows.length - leading(rows.toReversed(), isEdge).length);
}

export function hasRoles(row: Element, roles: CellRole[]): boolean {
  const present: string[] = cellsOf(row).map(({ role }) => role);
  const times = (all: string[], role: string) => all.filter((each) => each === role).length;
  return roles.every((role) => times(present, role) >= times(roles, role));
}

/** How many cells outside the scope's rows look like those of the list's rows. */
export function lookalikesIn(scope: Scope, binding: ListBinding, { context }: Place): number {
  const cells = 'each' in binding ? ownCells(binding.each) : [];
  return cellsOf(scope).filter((element) => cells.some((cell) => looksLike(element, { cell, context }))).length;
}

function ownCells(binding: Binding | null): CellBinding[] {
  if (binding === null) return [];
  if ('fields' in binding) return Object.values(binding.fields).flatMap(ownCells);
  if ('items' in binding) return binding.items.flatMap(ownCells);
  if ('either' in binding) return binding.either.flatMap(ownCells);
  return isCellBinding(binding) ? [binding] : [];
}

function namedLists(lists: Element[], binding: ListBinding, { context: { screen, wording } }: Place): Element[] {
  const withId = lists.filter(({ id }) => id !== undefined && id === binding.id);
  return withId.length ? withId : lists.filter((list) => matches(binding.list, titleOfList(list, screen), wording));
}

/** Each recorded title accounts for one list. */
function unexplained(lists: Element[], { besides = [] }: ListBinding, { context }: Place): Element[] {
  const titles = [...besides];
  return lists.filter((list) => {
    const at = titles.findIndex((title) => matches(title, titleOfList(list, context.screen), context.wording));
    if (at >= 0) titles.splice(at, 1);
    return at < 0;
  });
}

/** Why a list that is gone may not be an empty one. */
function doubtOfEmptiness(binding: ListBinding, place: Place): string | undefined {
  const { scope, context } = place;
  const cells = cellsOf(scope);
  const everything = isScreen(scope) ? scope.elements : cells;
  const isTitled = binding.list === '' || everything.some(({ name }) => matches(binding.list, name, context.wording));
  if (!cells.length || !isTitled) return 'nor is its heading';
  if (cells.some(({ role }) => role === 'spinner')) return 'and the screen is still loading';
  if (cells.some(({ role }) => role === 'alert' || role === 'dialog')) return 'and a message is showing';
  const hasLooseRow = rowsOf(scope).length > listsOf(scope).flatMap(rowsOf).length;
  const hasLooseCell = lookalikesIn(scope, binding, place) > (binding.lookalikes ?? 0);
  return hasLooseRow || hasLooseCell ? 'but something like one of its rows is' : undefined;
}

function isSkipped(row: Element, { skip = [] }: ListBinding, { context }: Place): boolean {
  const [first] = cellsOf(row);
  return skip.some((pattern) => matches(pattern, first ? labelOf(first) : '', context.wording));
}

function describeList({ list }: ListBinding, { context }: Place): string {
  return list ? `the list under ${quote(fill(list, context.wording.vars))}` : 'the list';
}
