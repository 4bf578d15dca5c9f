// What a sentence says about days, in whichever language it is written. The words come from Intl.
import { DEFAULT_LOCALE, inUtc, todayIn, type Day } from '../../core/moment.js';
import { asciiDigits, escapeRegExp, normalize } from '../../core/text.js';
import { spoken, type Wording } from '../../core/vars.js';
import { daysIn, isDay, LETTER, monthsIn, nearestDay, type ShownDay, type ShownMonth } from './days.js';
import { formatIn, partOf, perLocale, plain } from './names.js';

/** A spec need not be in the language of its app, so these are tried beside the locale. */
const LANGUAGES = (
  'en en-GB ar bg bn ca cs da de el es fa fi fr he hi hr hu id it ja ko ms nb nl pl pt ro ru sk sv ta th tr uk ur vi ' +
  'zh zh-Hant'
).split(' ');
/** Intl has one wording for each offset, and most specs are in English. */
const MORE_ENGLISH = [
  'tonight|weekend|fortnight|from now|(?:end|start|beginning) of (?:the )?(?:week|month|year)',
  '(?:day|week|month|year)s? (?:ago|later|ahead)|(?:next|following|previous|current) (?:\\S+ )?(?:day|date|week|month|year)s?',
  '(?:in|within|last|past) (?:\\S+ )?(?:business |working |calendar )?(?:day|week|month|year)s|past (?:week|month|year)',
];
const MORE_PERIODS = [
  '(?:month|quarter|year)s? (?:ago|later|ahead)',
  '(?:this|next|following|last|past|previous|current) (?:\\S+ )?(?:month|quarter|year)s?',
];
/** Between them, they have the usual ways to write a date in digits. */
export const IN_DIGITS = ['en', 'en-GB', 'de', 'ja'];
/** Enough for each plural form of a language. */
const COUNTS = [1, 2, 3, 5, 11].flatMap((count) => [count, -count]);
const WEEK = Array.from({ length: 7 }, (_, day) => new Date(Date.UTC(2026, 0, day + 1)));

function wordsPattern(sources: string[]): RegExp {
  const edge = `(?:(?<!${LETTER})|(?!${LETTER}))`;
  return new RegExp(`${edge}(?:${[...new Set(sources)].join('|')})${edge}`, 'iu');
}

/** "Tomorrow", "next week" and "in 3 days", with any word for the 3. */
function offsetsIn(language: string, units: Intl.RelativeTimeFormatUnit[]): string[] {
  const [auto, counted] = (['auto', 'always'] as const).map(
    (numeric) => new Intl.RelativeTimeFormat(language, { numeric }),
  );
  const phrases = units.flatMap((unit) => [
    ...[-2, -1, 0, 1, 2].map((count) => auto?.format(count, unit)),
    ...COUNTS.map((count) => counted?.format(count, unit)),
  ]);
  return phrases.map((phrase = '') => escapeRegExp(normalize(phrase)).replace(/ ?\p{Nd}+ ?/u, ' ?\\S+ ?'));
}

/** Slavic languages decline a weekday's last letter. */
function weekdaysIn(language: string): string[] {
  const format = formatIn(language, { weekday: 'long' });
  return WEEK.map((date) => escapeRegExp(plain(format.format(date))).replace(/(?<=.{4})[aая]$/u, '\\p{L}'));
}

const offsetsOf = (units: Intl.RelativeTimeFormatUnit[], more: string[]) =>
  perLocale((locale) => wordsPattern([...[locale, ...LANGUAGES].flatMap((each) => offsetsIn(each, units)), ...more]));
const offsets = offsetsOf(['day', 'week', 'month', 'quarter', 'year'], [...MORE_ENGLISH, ...MORE_PERIODS]);
const periods = offsetsOf(['month', 'quarter', 'year'], MORE_PERIODS);
const clockOffsets = offsetsOf(['hour', 'minute'], ['from now|current time|(?:hour|minute)s? (?:ago|later|ahead)']);
const weekdays = perLocale((locale) => wordsPattern([locale, ...LANGUAGES].flatMap(weekdaysIn)));

export function localeOf({ region }: Wording): string {
  return region?.locale ?? DEFAULT_LOCALE;
}

/** The words by which a text counts from today. */
export function offsetIn(text: string, locale: string): string | undefined {
  return offsets(locale).exec(normalize(text))?.[0].trim();
}

/** Whether the goal counts months, quarters or years from today. */
export function countsPeriods(wording: Wording): boolean {
  return periods(localeOf(wording)).test(normalize(spoken(wording)));
}

/** The words by which the goal means another time on every run, such as "in two hours". */
export function clockWords(wording: Wording): string | undefined {
  return clockOffsets(localeOf(wording))
    .exec(normalize(spoken(wording)))?.[0]
    .trim();
}

/** The weekday that a text names in full. */
export function weekdayIn(text: string, locale: string): string | undefined {
  return weekdays(locale).exec(normalize(text))?.[0];
}

/** The words by which the goal means another day on every run: "tomorrow", or a weekday that has no date. */
export function relativeWords(wording: Wording): string | undefined {
  const locale = localeOf(wording);
  const text = normalize(spoken(wording));
  const dateless = daysIn(text, locale).reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + rest.slice(end),
    text,
  );
  return offsetIn(text, locale) ?? weekdayIn(dateless, locale);
}

/** Whether the goal gives this day, in its words or through a var. */
export function givesDay(wording: Wording, day: Day): boolean {
  const text = normalize(spoken(wording));
  if (!asciiDigits(text).match(/\d+/g)?.map(Number).includes(day.day)) return false;
  const gives = (language: string) => daysIn(text, language).some((shown) => isDay(shown, day));
  // A language's forms take long to build, so only one whose name for the month is there is tried.
  const hasMonth = (language: string) => {
    const name = partOf(formatIn(language, { month: 'long', day: 'numeric' }), inUtc(day), 'month');
    return text.toLowerCase().includes(plain(name).slice(0, 3));
  };
  return [localeOf(wording), ...IN_DIGITS].some(gives) || LANGUAGES.filter(hasMonth).some(gives);
}

/** Whether the goal gives a date that a screen shows. */
export function isGiven(date: ShownDay | ShownMonth, wording: Wording): boolean {
  if ('day' in date) return givesDay(wording, nearestDay(date, todayIn(wording.region)));
  const months = monthsIn(normalize(spoken(wording)), localeOf(wording));
  return months.some(({ year, month }) => year === date.year && month === date.month);
}
