import { quote } from '../core/text.js';
import type { Wording } from '../core/vars.js';
import { labelOf, labelsAround } from './context.js';
import { fill, matches, type Pattern } from './pattern.js';
import { enclosing, type Element, type Role, type Screen } from './screen.js';

/** How to find an element again, on a screen that may have changed. */
export interface Target {
  role: Role;
  name: Pattern;
  /** Tells twins apart outside rows, and recognises a control that was renamed. A new id alone changes nothing. */
  id?: string;
  /** Texts that must all be in the row, group or section around it. */
  in?: Pattern[];
  /** The place of its row in the list, from 1, or from -1 at the end. Only for a goal that asks for a place. */
  position?: number;
}

export function rowOf(element: Element): Element | undefined {
  return element.role === 'row' ? element : enclosing(element, 'row');
}

/** The row and those beside it. */
export function rowsBeside(row: Element): Element[] {
  return row.parent?.children.filter(({ role }) => role === 'row') ?? [row];
}

function isInPlace(element: Element, place: number): boolean {
  const row = rowOf(element);
  return row !== undefined && rowsBeside(row).at(place > 0 ? place - 1 : place) === row;
}

/** Every element that fits the target. More than one is for the caller to refuse. */
export function locate(screen: Screen, target: Target, wording: Wording): Element[] {
  const found = screen.elements.filter((element) => {
    if (element.role !== target.role || !matches(target.name, labelOf(element), wording)) return false;
    if (target.position !== undefined && !isInPlace(element, target.position)) return false;
    const around = target.in?.length ? labelsAround(screen, element) : [];
    return (target.in ?? []).every((pattern) => around.some((label) => matches(pattern, label, wording)));
  });
  // An id in a row is often an index in disguise, and would lead to another row after a reorder.
  const sameId = found.filter((element) => element.id !== undefined && element.id === target.id && !rowOf(element));
  return sameId.length ? sameId : found;
}

/** For people: `button "Add" in "Blue Mug"`. */
export function describeTarget(target: Target, { vars }: Wording): string {
  const name = target.name ? ` ${quote(fill(target.name, vars))}` : target.id ? ` #${target.id}` : '';
  const around = (target.in ?? []).map((pattern) => ` in ${quote(fill(pattern, vars))}`).join('');
  const place =
    target.position === undefined ? '' : target.position === -1 ? ' in the last row' : ` in row ${target.position}`;
  return `${target.role}${name}${around}${place}`;
}
