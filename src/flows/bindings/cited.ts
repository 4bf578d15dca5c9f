import type { Cited, Scalar, Shape } from '../../core/shape.js';
import { normalize, quote, shorten } from '../../core/text.js';
import { type Path, pathText } from '../../model/output/schema.js';
import { labelOf } from '../../screen/context.js';
import { descendants, type Element, elementAt, type Screen } from '../../screen/screen.js';
import { datesIn } from '../../screen/values/dates.js';
import { hasDigit, inCents, readingsOf, scanNumbers } from '../../screen/values/numbers.js';
import type { BindingContext } from './binding.js';
import { rowsOf } from './layout.js';
import { type CitedLeaf, isLeaf, itemShapeOf, itemsOf, leavesOf } from './tree.js';
import { squash } from './words.js';

const FAULTS_SHOWN = 3;
const ISO_DAY = /^\d{4}-\d\d-\d\d/;

type Context = Pick<BindingContext, 'shape' | 'screen' | 'locale'>;

/** Why a model's citations are false, in words to send back to it. What is merely doubtful passes. */
export function unsupported(cited: Cited, context: Context): string | undefined {
  const faults = faultsIn(cited, context, []);
  if (!faults.length) return undefined;
  const advice = 'Copy each value from the element that shows it, or give ref null for one that you worked out.';
  return [...faults.slice(0, FAULTS_SHOWN), advice].join(' ');
}

function faultsIn(cited: Cited, context: Context, path: Path): string[] {
  const { shape } = context;
  const within = (child: Cited, of: Shape | undefined, ...keys: Path) =>
    of ? faultsIn(child, { ...context, shape: of }, [...path, ...keys]) : [];
  if (cited.kind === 'leaf' && isLeaf(shape)) {
    const fault = faultOf(cited, context);
    return fault ? [`${pathText(path)} is ${JSON.stringify(cited.value)}, but ${fault}.`] : [];
  }
  if (cited.kind === 'object' && shape.kind === 'object') {
    return Object.entries(cited.fields).flatMap(([key, field]) => within(field, shape.fields[key], key));
  }
  if (cited.kind === 'union' && shape.kind === 'union') return within(cited.value, shape.options[cited.option]);
  if (shape.kind === 'tuple') return itemsOf(cited).flatMap((item, at) => within(item, shape.items[at], at));
  if (shape.kind !== 'list' && shape.kind !== 'record') return [];
  return itemsOf(cited).flatMap((item, at) => within(item, itemShapeOf(shape), at));
}

function faultOf({ value, ref }: CitedLeaf, { shape, screen, locale }: Context): string | undefined {
  if (ref === null) return undefined;
  const element = elementAt(screen, ref);
  if (!element) return `there is no element ${ref}`;
  if (typeof value === 'number' && element.role === 'list') {
    const rows = rowsOf(element).length;
    return rows === value ? undefined : `list ${ref} has ${rows} rows`;
  }
  // A boolean or an enum is the model's word for what it saw, and a picture shows more than its name says.
  if (shape.kind === 'boolean' || shape.kind === 'enum' || element.role === 'image' || element.role === 'canvas') {
    return undefined;
  }
  const texts = [element, ...descendants(element)].flatMap(textsOf);
  if (mayShow(texts, value, locale)) return undefined;
  return `element ${ref} shows ${quote(shorten(texts.join(' '), 80))}`;
}

/** The values that rest on the model's word: it worked them out, judged them, or put them in words of its own. */
export function unshown(cited: Cited, screen: Screen): CitedLeaf[] {
  return leavesOf(cited).filter(({ value, ref }) => {
    const element = elementAt(screen, ref ?? 0);
    if (!element) return true;
    if (typeof value === 'number' && element.role === 'list') return false;
    const parts = [element, ...descendants(element)];
    if (typeof value === 'boolean') return parts.every(({ checked }) => checked === undefined);
    const texts = parts.flatMap(textsOf);
    return !mayShow(texts, value, undefined) || (hasDigit(String(value)) && !texts.some(hasDigit));
  });
}

export function textsOf(element: Element): string[] {
  return [labelOf(element), element.value ?? ''].filter(Boolean);
}

/** False only when the texts plainly say something else. */
export function mayShow(texts: string[], value: Scalar, locale: string | undefined): boolean {
  if (typeof value === 'boolean') return true;
  if (typeof value === 'number') return mayShowNumber(texts, value);
  const text = texts.join(' ');
  if (normalize(text).includes(normalize(value)) || (squash(value) && squash(text).includes(squash(value))))
    return true;
  // A time or a duration in ISO form is not spelt as the screen spells it.
  if (/^\d\d:\d\d|^PT?\d/.test(value)) return hasDigit(text);
  const day = ISO_DAY.exec(value)?.[0];
  const dates = texts.flatMap((each) => datesIn(each, locale));
  return day !== undefined && (!dates.length || dates.some(({ days }) => Object.values(days).includes(day)));
}

function mayShowNumber(texts: string[], value: number): boolean {
  const shown = texts.flatMap((text) => scanNumbers(text).numbers.flatMap(readingsOf)).map(Math.abs);
  // A word can stand for a number, as "Free" does.
  if (!shown.length || (value === 0 && texts.some((text) => !hasDigit(text)))) return true;
  const size = Math.abs(value);
  return shown.some((each) => each === size || inCents(each) === size || each === inCents(size));
}
