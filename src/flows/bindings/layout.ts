import { labelOf, sectionOf, onOneLine } from '../../screen/context.js';
import { ancestors, descendants, type Element, isContainer, type Screen } from '../../screen/screen.js';
import { hasMoney, isAmount } from '../../screen/values/numbers.js';

/** Where values are looked for: a row, or the screen. Groups and areas come and go, so they are seen through. */
export type Scope = Element | Screen;

/** A label, its value, and at most one thing more, such as a struck-out price. */
const PAIR_SIZE = 3;

export function isScreen(scope: Scope): scope is Screen {
  return 'roots' in scope;
}

/** What lies in the scope, down to its rows and not inside them. */
function reach(scope: Scope): Element[] {
  const children = isScreen(scope) ? scope.roots : scope.children;
  return children.flatMap((child) => (child.role === 'row' ? [child] : [child, ...reach(child)]));
}

/** Toasts are left out, as they come and go by themselves. */
function isCell(element: Element): boolean {
  if (element.role === 'list' || element.role === 'area' || element.role === 'toast') return false;
  return element.name !== '' || !(isContainer(element) || element.role === 'image');
}

/** The elements that show something, without those of the rows inside. */
export function cellsOf(scope: Scope): Element[] {
  const inside = reach(scope).filter(({ role }) => role !== 'row');
  return (isScreen(scope) ? inside : [scope, ...inside]).filter(isCell);
}

export function rowsOf(scope: Scope): Element[] {
  return reach(scope).filter(({ role }) => role === 'row');
}

export function listsOf(scope: Scope): Element[] {
  return reach(scope).filter(({ role }) => role === 'list');
}

/** The rows between the scope and the element, outermost first. */
export function rowsAround(element: Element, scope: Scope): Element[] {
  const chain = [element, ...ancestors(element)];
  const inside = isScreen(scope) ? chain : chain.slice(0, Math.max(chain.indexOf(scope), 0));
  return inside.filter(({ role }) => role === 'row').reverse();
}

/** A list's name, or its heading. A heading in a row is that row's data, so a nested list goes without. */
export function titleOfList(list: Element, screen: Screen): string {
  return list.name || (rowsAround(list, screen).length ? '' : (sectionOf(screen, list)?.name ?? ''));
}

/** "Free" at the start of a row is more likely the name of a plan. */
export function isPrice(element: Element): boolean {
  const { name, parent } = element;
  return (hasMoney(name) && isAmount(name)) || (/^free$/i.test(name) && parent?.children[0] !== element);
}

/** The cells of the small group, row or control that holds the label and little else. */
export function pairOf(label: Element): Element[] {
  const holder = label.children.length ? label : label.parent;
  const cells = holder && holder.role !== 'area' ? [holder, ...descendants(holder)].filter(isCell) : [];
  return cells.length <= PAIR_SIZE ? cells : [];
}

/** The cells that a label speaks for. */
export function labelledBy(label: Element, cells: Element[]): Element[] {
  const pair = pairOf(label);
  if (pair[0] === label) return pair.slice(1);
  const after = cells.slice(cells.indexOf(label) + 1);
  const beside = leading(after, (cell) => onOneLine(cell, label));
  if (beside.length) return beside;
  // A caption under its figure.
  if (pair.length === 2) return pair.slice(0, 1);
  const [next, ...rest] = leading(after, (cell) => cell.parent === label.parent);
  // A word that starts a line of its own is the next label, and this one's value is empty.
  if (!next || (rest[0] && onOneLine(next, rest[0]) && !isAmount(labelOf(next)))) return [];
  return [next, ...leading(rest, (cell) => isAmount(labelOf(cell)) || onOneLine(cell, next))];
}

export function leading<T>(items: T[], test: (item: T) => boolean): T[] {
  const end = items.findIndex((item) => !test(item));
  return end < 0 ? items : items.slice(0, end);
}
