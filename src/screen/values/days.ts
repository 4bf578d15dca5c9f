// Finds the days that a text speaks of, with or without their year. `dates.ts` reads full dates for bindings.
import { DEFAULT_LOCALE, inUtc, isRealDay, type Day } from '../../core/moment.js';
import { asciiDigits, escapeRegExp, normalize } from '../../core/text.js';
import { anyOf, formatIn, namesOf, perLocale, plain } from './names.js';
import { hasDigit } from './numbers.js';

/** A stretch of a normalized text. */
export interface Span {
  start: number;
  end: number;
}

export interface ShownDay extends Span {
  /** Under 100 where only two digits are shown. */
  year: number | undefined;
  month: number;
  day: number;
  weekday: number | undefined;
}

export type ShownMonth = Span & Pick<Day, 'year' | 'month'>;

/** A letter of a script that puts spaces between its words. */
export const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{Script=Arabic}]`;

const SAMPLE = new Date(Date.UTC(2026, 10, 25));
const LEAP_YEAR = 2024;
const DAY = String.raw`(?<d>\d\d?)(?!\d|:\d)`;
const YEAR = String.raw`(?<y>\d{4})`;
const ERA = String.raw`\p{L}\.\p{L}\.`;
const START = String.raw`(?<!\d|\d[:./])(?:(?<!${LETTER})|(?!${LETTER}))`;
const END = String.raw`(?!\d|[:/]\d)(?:(?<!${LETTER})|(?!${LETTER}))`;

function monthName(locale: string): string {
  return String.raw`(?<name>${anyOf(namesOf(locale).months.keys())})(?!\p{Script=Latin})\.?`;
}

/** The locale's own way to write these fields. Only it says which comes first in 01/02. */
function ownForm(locale: string, options: Intl.DateTimeFormatOptions): string {
  const isPadded = options.day === '2-digit';
  const pieces = formatIn(locale, options)
    .formatToParts(SAMPLE)
    .map(({ type, value }) => {
      if (type === 'day') return isPadded ? String.raw`(?<d>\d\d)` : DAY;
      if (type === 'year')
        return options.month === 'numeric' || options.dateStyle ? String.raw`(?<y>\d{4}|\d\d)` : YEAR;
      if (type !== 'month') return escapeRegExp(normalize(value)).replaceAll(' ', ' ?');
      if (/^\p{L}/u.test(value)) return monthName(locale);
      return value.replace(/\p{Nd}+/u, String.raw`(?<m>\d\d${isPadded ? '' : '?'})`);
    });
  return pieces.join('');
}

const dayForms = perLocale((locale) => {
  const month = monthName(locale);
  const day = String.raw`${DAY}(?:st|nd|rd|th|er|\.)?`;
  const year = String.raw`(?:[,. (/-]{1,3}(?:de |of |${ERA} )?${YEAR}|,? '(?<yy>\d\d))`;
  const forms = [
    ...(['long', 'short', 'numeric'] as const).map((width) =>
      ownForm(locale, { year: 'numeric', month: width, day: 'numeric' }),
    ),
    ...(['long', 'short'] as const).map((width) => ownForm(locale, { month: width, day: 'numeric' })),
    ownForm(locale, { dateStyle: 'short' }),
    // "1/2" is more often a step or a fraction.
    `${ownForm(locale, { month: '2-digit', day: '2-digit' })}(?![./-]\\d)`,
    String.raw`${YEAR}[-/.] ?(?<m>\d\d?)[-/.] ?${DAY}`,
    String.raw`${YEAR}[,.]? ${month} ${day}`,
    String.raw`${month} ${DAY}(?:st|nd|rd|th)?${year}?`,
    String.raw`${day}[ -](?:de |of )?${month}${year}?`,
    String.raw`${day}[ -]${month}[ -](?<yy>\d\d)`,
  ];
  // A name of one letter is also the end of other words, so it counts only in brackets.
  const all = [...namesOf(locale).weekdays.keys()];
  const weekday = anyOf(all.filter((name) => name.length > 1));
  const before = String.raw`(?:(?<first>${weekday})\.?[,،]? ?(?:den |der |the )?)?`;
  const after = String.raw`(?:,? ?(?:(?<last>${weekday})|\((?<inner>${anyOf(all)})\)))?`;
  return forms.map((form) => new RegExp(`${START}${before}${form}${after}${END}`, 'giu'));
});

const monthForms = perLocale((locale) =>
  [ownForm(locale, { year: 'numeric', month: 'long' }), `${monthName(locale)},? ${YEAR}`].map(
    (form) => new RegExp(START + form + END, 'giu'),
  ),
);

type Groups = Record<string, string | undefined>;

/** Where forms overlap, the longest is what the text says: "Jan 2, 2028" is not "Jan 2". */
export function longestMatches(forms: RegExp[], text: string): (Span & { groups: Groups })[] {
  const ascii = asciiDigits(text);
  const all = forms
    .flatMap((form) => [...ascii.matchAll(form)])
    .map(({ 0: found, index, groups = {} }) => ({ start: index, end: index + found.trimEnd().length, groups }));
  return apart(all.sort((a, b) => b.end - b.start - (a.end - a.start)));
}

/** The spans that no earlier one overlaps, in the order of the text. */
export function apart<T extends Span>(spans: T[]): T[] {
  const kept: T[] = [];
  for (const span of spans) if (kept.every(({ start, end }) => span.end <= start || end <= span.start)) kept.push(span);
  return kept.sort((a, b) => a.start - b.start);
}

function monthOf({ m, name = '' }: Groups, locale: string): number {
  return Number(m ?? namesOf(locale).months.get(plain(name)));
}

/** The text must be normalized. */
export function daysIn(text: string, locale: string): ShownDay[] {
  if (!hasDigit(text)) return [];
  return longestMatches(dayForms(locale), text)
    .map(({ start, end, groups }) => {
      const { y, yy, d, first, last, inner } = groups;
      const year = (y ?? yy) === undefined ? undefined : Number(y ?? yy);
      const weekday = namesOf(locale).weekdays.get(plain(first ?? last ?? inner ?? ''));
      return { start, end, year, month: monthOf(groups, locale), day: Number(d), weekday };
    })
    .filter((shown) => isRealDay({ ...shown, year: LEAP_YEAR }));
}

/** Such as "January 2027", where no day goes with it. */
export function monthsIn(text: string, locale: string): ShownMonth[] {
  if (!/\p{Nd}{4}/u.test(text)) return [];
  const days = daysIn(text, locale);
  return longestMatches(monthForms(locale), text)
    .filter(({ start, end }) => days.every((day) => day.end <= start || end <= day.start))
    .map(({ start, end, groups }) => ({ start, end, year: Number(groups.y), month: monthOf(groups, locale) }));
}

/** Every day and every month with its year. */
export function datesShownIn(text: string, locale = DEFAULT_LOCALE): (ShownDay | ShownMonth)[] {
  return [...daysIn(text, locale), ...monthsIn(text, locale)];
}

/** Whether all that is shown agrees with the day. */
export function isDay({ year, month, day, weekday }: Omit<ShownDay, keyof Span>, wanted: Day): boolean {
  return (
    month === wanted.month &&
    day === wanted.day &&
    [undefined, wanted.year, wanted.year % 100].includes(year) &&
    (weekday === undefined || weekday === inUtc(wanted).getUTCDay())
  );
}

/** The day nearest to a known one that the text can mean. */
export function nearestDay(shown: Omit<ShownDay, keyof Span>, { year, month }: Pick<Day, 'year' | 'month'>): Day {
  const inYear = (each: number) => ({ year: each, month: shown.month, day: shown.day });
  if (shown.year !== undefined) return inYear(shown.year < 100 ? 2000 + shown.year : shown.year);
  const near = year + Math.round((month - shown.month) / 12);
  return [0, 1, -1].map((off) => inYear(near + off)).find((day) => isDay(shown, day)) ?? inYear(near);
}
