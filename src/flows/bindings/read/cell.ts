import type { Scalar } from '../../../core/shape.js';
import { quote, shorten } from '../../../core/text.js';
import { labelOf } from '../../../screen/context.js';
import { ANY_TEXT, fill, matches, type Pattern } from '../../../screen/pattern.js';
import type { Element } from '../../../screen/screen.js';
import { hasMoney, isAmount, scanNumbers } from '../../../screen/values/numbers.js';
import { many, namesOf, roleOf } from '../binding.js';
import { isPrice, labelledBy } from '../layout.js';
import { Miss } from '../miss.js';
import { isWorded } from '../words.js';
import { cellsAt, type Place } from './place.js';
import { type Probe, textToRead, valueOf } from './value.js';

export const ONLY_PLACE = '1 of 1';

export interface Found {
  element: Element;
  value: Scalar;
  /** The element and its label. */
  used: Element[];
}

/** Finds the one element that the binding means, and reads it. */
export function readCell(probe: Probe, place: Place): Found {
  const { cell } = probe;
  const cells = cellsAt(many(cell.in), place);
  const rivals = rivalsAmong(cells, probe);
  const element = byId(rivals, probe) ?? byPlace(rivals, probe);
  const wanted = describeCell(probe);
  if (!element) {
    const seen = rivals.slice(0, 4).map((rival) => quote(shorten(textToRead(rival, cell), 40)));
    throw new Miss(place.path, seen.length ? `cannot tell ${wanted} among ${seen.join(', ')}` : `found no ${wanted}`);
  }
  const value = valueOf(element, probe);
  if (value === undefined) {
    throw new Miss(place.path, `${quote(shorten(textToRead(element, cell), 60))} cannot be read as ${wanted}`);
  }
  return { element, value, used: [element, ...labelsAmong(cells, probe)] };
}

/**
 * The cells that could be the one. It errs on the side of too many, since their number has to be as recorded:
 * that is how a new badge or a second price becomes a miss and not a wrong value.
 */
export function rivalsAmong(cells: Element[], probe: Probe): Element[] {
  const { cell, context } = probe;
  const near = cell.label === undefined ? cells : labelsAmong(cells, probe).flatMap((each) => labelledBy(each, cells));
  return near.filter(
    (element) =>
      (!cell.chosen || element.checked || element.selected) &&
      !cell.except?.some((pattern) => matches(pattern, labelOf(element), context.wording)) &&
      isRival(element, probe),
  );
}

function isRival(element: Element, probe: Probe): boolean {
  const { cell, leaf } = probe;
  const [role, names, text] = [roleOf(cell), namesOf(cell), labelOf(element)];
  if (cell.label !== undefined || cell.chosen) return element.role === role;
  if (leaf.kind === 'string' && !cell.as && cell.value === undefined && names[0] === ANY_TEXT) {
    // A tappable row is named by its first text, so a badge in front pushes the real name into a plain text.
    const isAlike = element.role === role || (element.role === 'text' && (role === 'button' || role === 'link'));
    return isAlike && !isPrice(element);
  }
  if (element.role !== role) return false;
  const isBarePrice = names.some((name) => /\p{Sc}/u.test(name) && !isWorded(name));
  if ((isBarePrice && hasMoney(text)) || valueOf(element, probe) !== undefined) return true;
  return cell.value === undefined ? looksLike(element, probe) : isCalled(text, names, probe);
}

/** Whether the element has the binding's role and a text of its pattern, where that says anything. */
export function looksLike(element: Element, probe: Pick<Probe, 'cell' | 'context'>): boolean {
  const names = namesOf(probe.cell).filter((name) => name !== ANY_TEXT);
  const text = labelOf(element);
  if (element.role !== roleOf(probe.cell)) return false;
  return isCalled(text, names, probe) || isCalled(scanNumbers(text).unsigned, names, probe);
}

function isCalled(text: string, names: Pattern[], { context }: Pick<Probe, 'context'>): boolean {
  return names.some((name) => matches(name, text, context.wording));
}

function labelsAmong(cells: Element[], probe: Probe): Element[] {
  return cells.filter((element) => isCalled(element.name, many(probe.cell.label), probe));
}

function byId(rivals: Element[], { cell }: Probe): Element | undefined {
  const found = cell.id === undefined ? [] : rivals.filter(({ id }) => id === cell.id);
  return found.length === 1 ? found[0] : undefined;
}

function byPlace(rivals: Element[], probe: Probe): Element | undefined {
  const { cell, context } = probe;
  // An id that is nowhere has been renamed. One that is elsewhere says that this is not the element.
  if (cell.id !== undefined && context.screen.elements.some(({ id }) => id === cell.id)) return undefined;
  const isDoubled = cell.label !== undefined && cell.as && rivals.filter((each) => isAmount(each.name)).length > 1;
  if (isDoubled) return undefined;
  const places = many(cell.place ?? ONLY_PLACE);
  return rivals.find((each) => each.role === roleOf(cell) && places.includes(placeAmong(rivals, each)));
}

export function placeAmong(rivals: Element[], element: Element): string {
  return `${rivals.indexOf(element) + 1} of ${rivals.length}`;
}

function describeCell({ cell, leaf, context }: Probe): string {
  const say = (pattern: Pattern) => quote(fill(pattern, context.wording.vars));
  const [name = ANY_TEXT] = namesOf(cell);
  const kind = leaf.kind === 'enum' ? `one of ${leaf.values.join(', ')}` : `a ${leaf.kind}`;
  const what = name === ANY_TEXT ? `with ${kind}` : say(name);
  return `${roleOf(cell)} ${what}${cell.label === undefined ? '' : ` labelled ${say(cell.label)}`}`;
}
