// An output is read from a masked screen. Only the spec gets it with its private values in place.
import { OutputError } from '../core/errors.js';
import type { Privacy } from '../core/privacy.js';
import type { Cited, Scalar } from '../core/shape.js';
import { hasStandIn } from '../core/stand-in.js';
import { textsOf } from '../flows/bindings/cited.js';
import type { BindingContext } from '../flows/bindings/index.js';
import { digestIn, type Route } from '../flows/flow.js';
import { plainValue } from '../model/output/index.js';
import { descendants, elementAt, type Element, type Screen } from '../screen/screen.js';
import { decimalOf, inCents, numbersIn, parseNumber, scanNumbers } from '../screen/values/numbers.js';

export type Ground = BindingContext & { privacy: Privacy };

export const NEEDS_KEY =
  'It goes by a private value, which a flow can know again only with a key. Set mask.key to a long random secret ' +
  'from the environment, or pass the value as a var.';

/** `ref` is the element that shows it, where that is known. */
type Convert = (value: Scalar, ref?: number | null) => Scalar;

/** A digest's answer has no citations. */
interface Answer {
  plain: unknown;
  cited?: Cited;
}

function mapFields<T>(fields: Record<string, T>, map: (value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, map(value)]));
}

function mapCited(cited: Cited, convert: Convert): Cited {
  const map = (part: Cited) => mapCited(part, convert);
  switch (cited.kind) {
    case 'missing':
      return cited;
    case 'leaf':
      return { ...cited, value: convert(cited.value, cited.ref) };
    case 'list':
      return { ...cited, items: cited.items.map(map) };
    case 'object':
      return { ...cited, fields: mapFields(cited.fields, map) };
    case 'record':
      return { ...cited, entries: cited.entries.map(({ key, value }) => ({ key: map(key), value: map(value) })) };
    case 'union':
      return { ...cited, value: map(cited.value) };
  }
}

function mapPlain(plain: unknown, convert: Convert): unknown {
  if (typeof plain === 'string' || typeof plain === 'number') return convert(plain);
  if (Array.isArray(plain)) return plain.map((item) => mapPlain(item, convert));
  if (typeof plain !== 'object' || plain === null || plain instanceof Date) return plain;
  return Object.fromEntries(Object.entries(plain).map(([key, value]) => [convert(key), mapPlain(value, convert)]));
}

function mapAnswer({ plain, cited }: Answer, { shape }: BindingContext, convert: Convert): unknown {
  return cited ? plainValue(shape, mapCited(cited, convert)) : mapPlain(plain, convert);
}

/** The stand-in that a number was read from, as it is or in cents. */
function sourceOf(value: number, privacy: Privacy): { standIn: string; isCents: boolean } | undefined {
  return [false, true]
    .map((isCents) => ({ standIn: `[#${Math.abs(value) / (isCents ? 100 : 1)}]`, isCents }))
    .find(({ standIn }) => privacy.reveal(standIn) !== standIn);
}

/** Read from the whole text, since a sign may lie outside what was masked. */
function numberBehind(standIn: string, text: string, { privacy, locale }: Ground): number | undefined {
  const before = privacy.reveal(text.slice(0, text.indexOf(standIn)));
  const at = numbersIn(before).length;
  const number = scanNumbers(privacy.reveal(text)).numbers[at];
  const isOne = numbersIn(before + privacy.reveal(standIn)).length === at + 1;
  return number && isOne ? parseNumber(number, decimalOf(locale)) : undefined;
}

function trueNumber(value: number, element: Element | undefined, ground: Ground): number {
  const source = sourceOf(value, ground.privacy);
  if (!source) return value;
  const { standIn, isCents } = source;
  const elements = element ? [element, ...descendants(element)] : ground.screen.elements;
  const texts = elements.flatMap(textsOf).filter((text) => text.includes(standIn));
  const [number, ...others] = new Set(texts.map((text) => numberBehind(standIn, text, ground)));
  if (number === undefined || others.length > 0)
    throw new OutputError(`The private value ${standIn} cannot be read as one number. Read it as a string.`, {
      suspect: 'goal',
    });
  const read = isCents ? inCents(number) : number;
  ground.privacy.noteNumber(read, standIn);
  return read;
}

/** The output with its true values. */
export function disclosed(answer: Answer, ground: Ground): unknown {
  const { privacy, screen } = ground;
  return mapAnswer(answer, ground, (value, ref) => {
    if (typeof value === 'number') return trueNumber(value, elementAt(screen, ref ?? 0), ground);
    return typeof value === 'string' ? privacy.reveal(value) : value;
  });
}

/** The output for people, in which a stand-in must not pass for a number. */
export function withheld(answer: Answer, ground: Ground): unknown {
  return mapAnswer(answer, ground, (value) =>
    typeof value === 'number' ? (sourceOf(value, ground.privacy)?.standIn ?? value) : value,
  );
}

export function showsPrivateValue(elements: Element[]): boolean {
  return elements.some((element) => [element, ...descendants(element)].flatMap(textsOf).some(hasStandIn));
}

/** Why the route would not fit the next run, in which every private value has another stand-in. */
export function whyRouteNeedsKey(route: Route, screen: Screen, privacy: Privacy): string | undefined {
  if (!privacy.isOn || privacy.isLasting) return undefined;
  const checked = JSON.stringify({ ...route, steps: route.steps.map((step) => ({ ...step, why: undefined })) });
  const isBound = hasStandIn(checked) || (digestIn(route) !== undefined && showsPrivateValue(screen.elements));
  return isBound ? NEEDS_KEY : undefined;
}
