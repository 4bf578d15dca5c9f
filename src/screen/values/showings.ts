// Where a text shows a var that is a number or a date, in whichever form its locale has.
import { DEFAULT_LOCALE, inUtc, type Day, type Moment } from '../../core/moment.js';
import { normalize } from '../../core/text.js';
import type { Value } from '../../core/vars.js';
import { daysIn, isDay, type Span } from './days.js';
import { perLocale } from './names.js';
import {
  CURRENCY,
  decimalOf,
  hasDigit,
  LEADING_CURRENCY,
  readingsOf,
  scanNumbers,
  valueWith,
  wholeNumbers,
  type ShownNumber,
} from './numbers.js';
import { isTime, timesIn } from './times.js';

/** With `cut`, the number goes on at that side, as the 5 does in "-5", so it counts only where the rest is spelt out. */
export interface Showing extends Span {
  cut?: { before: boolean; after: boolean };
  /** It takes in the currency sign, if there is one. */
  isPriced?: boolean;
}

const MINUS = String.raw`\u061c?[-−–]`;
const SIGN_AND_CURRENCY = new RegExp(String.raw`(?:${MINUS}|\() ?(?:${LEADING_CURRENCY} ?)?$`, 'u');
const END_OF_DEBT = new RegExp(String.raw`^(?: ?${CURRENCY})?[)−-]$`, 'u');
/** What stands between a day and its time: "T", ", " or " at ". */
const GLUE = /^(?:T|[,،]? ?(?:(?:[\p{L}\p{M}.]{1,5}|a las?|[·•–-]) )?)$/u;

type Placed = ShownNumber & Span & { whole: Span };

/** Each number, with the span of its digits and the `whole` one that has its sign. */
function placedNumbers(text: string): Placed[] {
  let end = 0;
  return scanNumbers(text).numbers.map((number) => {
    const start = text.indexOf(number.digits, end);
    end = start + number.digits.length;
    const lead = number.negative ? (SIGN_AND_CURRENCY.exec(text.slice(0, start))?.[0] ?? '') : '';
    const trails = number.negative && !/[-−–]/.test(lead) && END_OF_DEBT.test(text.slice(end));
    return { ...number, start, end, whole: { start: start - lead.length, end: trails ? text.length : end } };
  });
}

/** With no locale, "1.234" is neither of its values. "007" is a code. */
function isWorth(number: ShownNumber, value: number, locale: string | undefined): boolean {
  const readings = readingsOf(number);
  const decimal = readings.length > 1 ? decimalOf(locale) : undefined;
  const read = readings.length > 1 ? decimal && valueWith(number, decimal) : readings[0];
  // A sum such as 0.1 + 0.2 is off in its seventeenth digit.
  return !/^0\d/.test(number.digits) && (read === value || read === Number(value.toPrecision(15)));
}

function partOf({ start, end }: Span, whole: Span): Showing {
  return { start, end, cut: { before: start !== whole.start, after: end !== whole.end } };
}

function withCurrency({ start, end }: Span, text: string): Span {
  const before = /\p{Sc} ?$/u.exec(text.slice(0, start))?.[0] ?? '';
  const after = before ? '' : (/^ ?\p{Sc}/u.exec(text.slice(end))?.[0] ?? '');
  return { start: start - before.length, end: end + after.length };
}

function ofNumber(value: number, text: string, locale: string | undefined): Showing[] {
  const numbers = placedNumbers(text);
  const equal = numbers.filter((number) => isWorth(number, value, locale)).map(({ whole }) => whole);
  const opposite = numbers.filter((number) => number.negative && isWorth(number, -value, locale));
  // "Page 2 350" may be two numbers, and 1e+21 is none that a locale writes.
  const verbatim = [...text.matchAll(new RegExp(wholeNumbers(String(value)), 'gu'))].flatMap(({ 0: found, index }) => {
    const span = { start: index, end: index + found.length };
    const around = numbers.find(({ start, end }) => start < span.end && span.end <= end);
    const isReadAlready = around?.digits === found.replace('-', '') && readingsOf(around).length > 0;
    // The dash of "UTC-3" is a sign only to a pattern that spells out what is before it.
    return isReadAlready && (value >= 0 || around.negative) ? [] : [partOf(span, around?.whole ?? span)];
  });
  const priced = equal.map((span) => ({ ...withCurrency(span, text), isPriced: true }));
  return [...equal, ...opposite.map((number) => partOf(number, number.whole)), ...verbatim, ...priced];
}

/** "-$5" as "$-5" where that is the value, so that one pattern, `${{amount}}`, serves both signs. */
export function withSignBeside(value: Value | undefined, text: string, locale: string | undefined): string {
  if (value?.kind !== 'number' || value.number >= 0) return text;
  const moved = new RegExp(`^(${MINUS}) ?(${LEADING_CURRENCY} ?)`, 'u');
  return placedNumbers(text)
    .filter((number) => isWorth(number, value.number, locale))
    .reduceRight((all, { whole: { start } }) => all.slice(0, start) + all.slice(start).replace(moved, '$2$1'), text);
}

/** Thai and Persian dates count their years, or their months too, in another way. */
const otherCalendar = perLocale((locale) =>
  (['full', 'long', 'medium', 'short'] as const)
    .map((dateStyle) => new Intl.DateTimeFormat(locale, { dateStyle, timeZone: 'UTC' }))
    .concat(new Intl.DateTimeFormat(locale, { timeZone: 'UTC' }))
    .filter((format) => format.resolvedOptions().calendar !== 'gregory'),
);

function inOtherCalendar(day: Day, text: string, locale: string): Span[] {
  return otherCalendar(locale)
    .flatMap((format) => [...text.matchAll(new RegExp(wholeNumbers(normalize(format.format(inUtc(day)))), 'gu'))])
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

function ofTime(moment: Moment, text: string, locale: string): Span[] {
  return timesIn(text, locale).filter((time) => isTime(time, moment));
}

function ofDay(moment: Moment, text: string, locale: string): Span[] {
  const days = [...daysIn(text, locale).filter((day) => isDay(day, moment)), ...inOtherCalendar(moment, text, locale)];
  const times = days.length ? ofTime(moment, text, locale) : [];
  const timed = days.flatMap((day) =>
    times
      .map((time) => (day.start < time.start ? ([day, time] as const) : ([time, day] as const)))
      .filter(([first, second]) => GLUE.test(text.slice(first.end, second.start)))
      .map(([{ start }, { end }]) => ({ start, end })),
  );
  return [...days, ...timed];
}

/** The bare value first, and then the same with its currency or its time. The text must be normalized. */
export function showingsOf(value: Value, text: string, locale: string | undefined): Showing[] {
  if (!hasDigit(text)) return [];
  if (value.kind === 'number') return ofNumber(value.number, text, locale);
  return (value.kind === 'day' ? ofDay : ofTime)(value.moment, text, locale ?? DEFAULT_LOCALE);
}
