import type { Leaf, Scalar } from '../../../core/shape.js';
import { normalize } from '../../../core/text.js';
import type { Wording } from '../../../core/vars.js';
import { labelOf } from '../../../screen/context.js';
import { ANY_TEXT, capture, matches, type Pattern } from '../../../screen/pattern.js';
import type { Element } from '../../../screen/screen.js';
import { datesIn, dayOf, orderOf } from '../../../screen/values/dates.js';
import { decimalOf, hasMoney, inCents, isAmount, parseNumber, scanNumbers } from '../../../screen/values/numbers.js';
import { type BindingContext, type CellBinding, many, namesOf } from '../binding.js';
import { squash, wildcardsIn, yesOrNo } from '../words.js';

/** A binding of one value, with all that its reading depends on. */
export interface Probe {
  cell: CellBinding;
  leaf: Leaf;
  context: BindingContext;
}

export function textToRead(element: Element, cell: CellBinding): string {
  return cell.value === undefined ? labelOf(element) : (element.value ?? '');
}

/** The value that the element shows, or undefined when it does not look as the binding says. */
export function valueOf(element: Element, probe: Probe): Scalar | undefined {
  const { cell, leaf, context } = probe;
  const isState = cell.as === 'checked' || cell.as === 'selected' || cell.as === 'disabled';
  const isNamed = () => namesOf(cell).some((name) => matches(name, labelOf(element), context.wording));
  if ((isState || cell.value !== undefined) && !isNamed()) return undefined;
  const value = parse(element, probe);
  if (value === undefined) return undefined;
  return fitted(typeof value === 'boolean' && cell.not ? !value : value, leaf);
}

function parse(element: Element, probe: Probe): Scalar | undefined {
  const { cell, context } = probe;
  const text = textToRead(element, cell);
  const meant = Object.entries(cell.means ?? {}).find(([words]) => matches(words, text, context.wording));
  if (meant) return meant[1];
  const patterns = cell.value === undefined ? namesOf(cell) : many(cell.value);
  const first = <T>(read: (pattern: Pattern) => T | undefined) => patterns.map(read).find((each) => each !== undefined);
  switch (cell.as) {
    case 'checked':
    case 'selected':
    case 'disabled':
      return element[cell.as] ?? false;
    case 'present':
      return true;
    case 'number':
    case 'cents': {
      const value = first((pattern) => numberIn(text, pattern, probe));
      return value !== undefined && cell.as === 'cents' ? inCents(value) : value;
    }
    case 'date':
    case 'datetime':
      return first((pattern) => dateIn(partOf(text, pattern, probe) ?? '', probe));
    case undefined:
      return element.secure ? undefined : first((pattern) => partOf(text, pattern, probe));
  }
}

function partOf(text: string, pattern: Pattern, { cell, context: { wording } }: Probe): string | undefined {
  const parts = capture(pattern, text, wording);
  if (!parts || cell.part === undefined) return parts && text;
  const part = parts[cell.part - 1]?.trim();
  return part && !splitsTwoWays(text, pattern, wording) ? asWritten(part, text) : undefined;
}

/** "Mary Ann Lee" fits `{{*}} {{*}}` in two ways, and neither is more right. */
function splitsTwoWays(text: string, pattern: Pattern, wording: Wording): boolean {
  const pieces = pattern.split(ANY_TEXT);
  const doubled = (at: number) => pieces.toSpliced(at, 0, pieces[at] ?? '').join(ANY_TEXT);
  return pieces.slice(1, -1).some((_, at) => matches(doubled(at + 1), text, wording));
}

/** Patterns match normalized text, in which "™" has become "TM". */
function asWritten(part: string, text: string): string {
  if (text.includes(part)) return part;
  const characters = Array.from(text);
  const start = characters.findLastIndex((_, at) => normalize(characters.slice(at).join('')).includes(part));
  const end = characters.findIndex((_, at) => normalize(characters.slice(start, at + 1).join('')).includes(part));
  return characters.slice(start, end + 1).join('');
}

function numberIn(text: string, pattern: Pattern, { cell, context }: Probe): number | undefined {
  const { unsigned, numbers } = scanNumbers(text);
  const parts = capture(pattern, unsigned, context.wording) ?? [];
  // Only a word was seen here, so any amount will do as long as it stands alone.
  const digits = pattern === ANY_TEXT ? isAmount(text) && numbers[0]?.digits : parts[(cell.part ?? 1) - 1];
  // A price that hides in the free text may be the real one, and ours the one struck out.
  const hidesMoney = wildcardsIn(pattern).some((slot, at) => slot === ANY_TEXT && hasMoney(parts[at] ?? ''));
  if (pattern === ANY_TEXT ? numbers.length > 1 : hidesMoney) return undefined;
  const decimal = cell.decimal ?? decimalOf(context.locale);
  const values = new Set(numbers.filter((each) => each.digits === digits).map((each) => parseNumber(each, decimal)));
  return values.size === 1 ? [...values][0] : undefined;
}

function dateIn(text: string, { cell, context: { locale } }: Probe): string | undefined {
  const [date, ...others] = datesIn(text, locale);
  if (!date || others.length || date.text !== normalize(text).trim()) return undefined;
  const day = dayOf(date, cell.order) ?? (cell.order ? undefined : dayOf(date, orderOf(locale)));
  return cell.as === 'date' ? day : day && date.time && `${day}T${date.time}`;
}

/** The value as the schema wants it, if it can be. */
function fitted(value: Scalar, leaf: Leaf): Scalar | undefined {
  switch (leaf.kind) {
    case 'string':
      if (typeof value !== 'string') return undefined;
      return leaf.format === 'date-time' ? withZone(value) : value;
    case 'date':
      return typeof value === 'string' && /^\d{4}-\d\d-\d\d(T[\d:]{8})?$/.test(value) ? value : undefined;
    case 'number':
      return typeof value === 'number' && (!leaf.integer || Number.isInteger(value)) ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : yesOrNo(String(value));
    case 'enum': {
      if (leaf.values.includes(value)) return value;
      const alike = leaf.values.filter((each) => typeof each === 'string' && isSpelt(each, String(value)));
      return alike.length === 1 ? alike[0] : undefined;
    }
  }
}

/** Signs are not ignored, or "A+" would pass for "A". */
function isSpelt(value: string, text: string): boolean {
  return squash(value) === squash(text) && /^[\p{L}\p{N}]+([ _-][\p{L}\p{N}]+)*$/u.test(text);
}

function withZone(iso: string): string {
  if (/^[\d-]{10}$/.test(iso)) return `${iso}T00:00:00Z`;
  return /^[\d-]{10}T[\d:]{8}$/.test(iso) ? `${iso}Z` : iso;
}
