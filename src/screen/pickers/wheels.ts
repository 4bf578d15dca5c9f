// Tells which wheel is which by what it shows.
import type { Day } from '../../core/moment.js';
import { asciiDigits, normalize } from '../../core/text.js';
import { onOneLine } from '../context.js';
import type { Element, Screen } from '../screen.js';
import { daysIn } from '../values/days.js';
import { formatIn, namesOf, plain } from '../values/names.js';

/** In the order to set them: a month limits the days, and an hour that passes 12 may turn the half of the day. */
export const PARTS = ['year', 'month', 'day', 'date', 'hour', 'minute', 'half'] as const;
export type Part = (typeof PARTS)[number];

/** The wheels of one picker. `date` has a month and a day on one wheel, as iOS does beside a time. */
export type Wheels = Partial<Record<Part, Element>>;

export const shownOn = ({ value = '' }: Element) => normalize(value).trim();

export function numberOn(wheel: Element): number | undefined {
  const [digits, ...more] = asciiDigits(shownOn(wheel)).match(/\d+/g) ?? [];
  return digits === undefined || more.length ? undefined : Number(digits);
}

export function todayNames(locale: string): string[] {
  const own = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(0, 'day');
  return [own.charAt(0).toLocaleUpperCase(locale) + own.slice(1), 'Today'];
}

/** What a wheel is by its own text. A small number may be any of several parts. */
function evidentPart(wheel: Element, locale: string): Part | undefined {
  const { months, halves } = namesOf(locale);
  const text = shownOn(wheel);
  if (months.has(plain(text))) return 'month';
  if (halves.has(plain(text))) return 'half';
  if (daysIn(text, locale).length || todayNames(locale).map(plain).includes(plain(text))) return 'date';
  return (numberOn(wheel) ?? 0) >= 1000 ? 'year' : undefined;
}

function pickerOf(line: Element[], locale: string): Wheels | undefined {
  const wheels: Wheels = {};
  const numbers: Element[] = [];
  for (const wheel of line) {
    const part = evidentPart(wheel, locale);
    if (part) wheels[part] = wheel;
    else if (numberOn(wheel) !== undefined) numbers.push(wheel);
  }
  const order = formatIn(locale, { month: 'numeric', day: 'numeric' }).formatToParts(0);
  const ofDate = order.map(({ type }) => type).filter((type) => type === 'month' || type === 'day');
  for (const part of wheels.year || wheels.month ? ofDate : []) wheels[part] ??= numbers.shift();
  // The hour is left of the minute in every script.
  if (numbers.length >= 2) [wheels.hour, wheels.minute] = numbers.sort((a, b) => a.bounds.x - b.bounds.x);
  return wheels.month || wheels.minute ? wheels : undefined;
}

/** Each line of wheels that shows a date or a time. */
export function wheelsOn({ elements }: Screen, locale: string): Wheels[] {
  const all = elements.filter(({ isWheel }) => isWheel);
  const firsts = all.filter((wheel) => all.find((other) => onOneLine(other, wheel)) === wheel);
  const lines = firsts.map((first) => all.filter((wheel) => onOneLine(first, wheel)));
  return lines.flatMap((line) => pickerOf(line, locale) ?? []);
}

export function readPart(wheel: Element, locale: string): number | undefined {
  const { months, halves } = namesOf(locale);
  const name = plain(shownOn(wheel));
  return months.get(name) ?? halves.get(name) ?? numberOn(wheel);
}

/** Undefined unless it has a wheel for each of the three. */
export function dayOnWheels(wheels: Wheels, locale: string): Day | undefined {
  const [year, month, day] = [wheels.year, wheels.month, wheels.day].map((wheel) => wheel && readPart(wheel, locale));
  return year && month && day ? { year, month, day } : undefined;
}
