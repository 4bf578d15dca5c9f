// What a locale calls months, weekdays and the halves of the day. English is always known, as many apps are not translated.
import { escapeRegExp, normalize } from '../../core/text.js';

/** By their plain form: months from 1, weekdays from 0 for Sunday, and halves of the day by their first hour. */
export type Names = Record<'months' | 'weekdays' | 'halves', Map<string, number>>;

const FIRSTS = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2026, month, 1)));
const HOURS = Array.from({ length: 24 }, (_, hour) => new Date(Date.UTC(2026, 0, 1, hour)));

/** Keeps what is built for each locale, since a format of Intl takes long to make. */
export function perLocale<T>(build: (locale: string) => T): (locale: string) => T {
  const built = new Map<string, T>();
  return (locale) => {
    const made = built.get(locale) ?? build(locale);
    built.set(locale, made);
    return made;
  };
}

/** Formats a date whose fields in UTC are the ones to show. */
export function formatIn(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale, { calendar: 'gregory', timeZone: 'UTC', ...options });
}

export function partOf(format: Intl.DateTimeFormat, date: Date, type: Intl.DateTimeFormatPartTypes): string {
  return format.formatToParts(date).find((part) => part.type === type)?.value ?? '';
}

export function plain(name: string): string {
  return normalize(name).trim().toLowerCase().replace(/\.$/, '');
}

/** For a regular expression: any of the names, the longest first. */
export function anyOf(names: Iterable<string>): string {
  return [...new Set(names)]
    .sort((a, b) => b.length - a.length)
    .map(escapeRegExp)
    .join('|');
}

export const namesOf = perLocale((locale): Names => {
  const names: Names = { months: new Map([['sept', 9]]), weekdays: new Map(), halves: new Map() };
  for (const language of ['en', locale]) {
    for (const width of ['long', 'short'] as const) {
      // Some languages decline a month's name after a day.
      const months = [formatIn(language, { month: width }), formatIn(language, { month: width, day: 'numeric' })];
      const weekday = formatIn(language, { weekday: width });
      for (const date of FIRSTS) {
        for (const name of months.map((format) => plain(partOf(format, date, 'month'))))
          if (/^\p{L}/u.test(name)) names.months.set(name, date.getUTCMonth() + 1);
        names.weekdays.set(plain(partOf(weekday, date, 'weekday')), date.getUTCDay());
      }
    }
    const clock = formatIn(language, { timeStyle: 'short', hour12: true });
    HOURS.forEach((date, hour) => names.halves.set(plain(partOf(clock, date, 'dayPeriod')), hour < 12 ? 0 : 12));
  }
  names.halves.set('a.m', 0).set('p.m', 12).delete('');
  return names;
});
