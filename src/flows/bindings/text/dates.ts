import { escapeRegExp, normalize } from '../../../core/text.js';
import { asciiDigits } from './numbers.js';

export type DateOrder = 'dmy' | 'mdy';

export interface ShownDate {
  /** The date as written, with its weekday and time. */
  text: string;
  /** `YYYY-MM-DD` in each order that it can be read in. They differ only for the like of 3/4/2026. */
  days: Partial<Record<DateOrder, string>>;
  /** `HH:MM:SS` */
  time?: string | undefined;
}

interface Calendar {
  months: Map<string, number>;
  forms: RegExp[];
}

const TIME = String.raw`(?:(?:T|,? (?:\p{L}{1,3} |[·•-] )?)(?<h>\d\d?):(?<min>\d\d)(?::(?<s>\d\d))?(?: ?(?<half>[ap])\.? ?m\b\.?)?)?`;
const calendars = new Map<string, Calendar>();

function namesIn(locale: string, options: Intl.DateTimeFormatOptions, dates: Date[]): string[] {
  const format = new Intl.DateTimeFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' });
  const type = options.weekday ? 'weekday' : 'month';
  const name = (date: Date) => format.formatToParts(date).find((part) => part.type === type)?.value ?? '';
  return dates.map((date) => normalize(name(date)).toLowerCase().replace(/\.$/, ''));
}

/** English is always known, as many apps are not translated. */
function buildCalendar(locale: string): Calendar {
  const firsts = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2026, month, 1)));
  const months = new Map([['sept', 9]]);
  const weekdays: string[] = [];
  for (const language of ['en', locale]) {
    for (const width of ['long', 'short'] as const) {
      // Some languages decline a month's name after a day.
      for (const options of [{ month: width }, { month: width, day: 'numeric' } as const]) {
        namesIn(language, options, firsts).forEach((name, at) => /^\p{L}/u.test(name) && months.set(name, at + 1));
      }
      weekdays.push(...namesIn(language, { weekday: width }, firsts));
    }
  }
  const anyOf = (names: Iterable<string>) => [...new Set(names)].map(escapeRegExp).join('|');
  const month = String.raw`(?<name>${anyOf(months.keys())})\.?`;
  const day = String.raw`(?<d>\d\d?)(?:st|nd|rd|th|er|\.)?`;
  const forms = [
    String.raw`(?<y>\d{4})(?:[-/.年년] ?)(?<m>\d\d?)(?:[-/.月월] ?)(?<d>\d\d?)[日일]?`,
    String.raw`${month} ${day},? (?<y>\d{4})`,
    String.raw`${day}[ -](?:de |of )?${month},?[ -](?:de )?(?<y>\d{4})`,
    String.raw`(?<a>\d\d?)(?<mark>[-/.])(?<b>\d\d?)\k<mark>(?<y>\d{4}|\d\d)`,
  ];
  const start = String.raw`(?<![\d\p{Script=Latin}])(?:(?:${anyOf(weekdays)})\.?,? )?`;
  return { months, forms: forms.map((form) => new RegExp(String.raw`${start}${form}${TIME}(?!\d)`, 'giu')) };
}

/** The full dates in a text. "Yesterday" and "Mar 3" are none, as they depend on the day of the run. */
export function datesIn(shown: string, locale = 'en'): ShownDate[] {
  const calendar = calendars.get(locale) ?? buildCalendar(locale);
  calendars.set(locale, calendar);
  const text = normalize(shown);
  const found = calendar.forms.flatMap((form) => [...asciiDigits(text).matchAll(form)]);
  return found.flatMap(({ 0: written, index, groups = {} }) => {
    const { y = '', m, d, a, b, name = '' } = groups;
    const month = m ?? calendar.months.get(name.toLowerCase());
    const days = { dmy: isoDay(y, month ?? b, d ?? a), mdy: isoDay(y, month ?? a, d ?? b) };
    if (!days.dmy && !days.mdy) return [];
    return [{ text: text.slice(index, index + written.length), days, time: isoTime(groups) }];
  });
}

/** Undefined for a date that can be read two ways when the order is not known. */
export function dayOf({ days }: ShownDate, order: DateOrder | undefined): string | undefined {
  if (order) return days[order];
  return days.dmy && days.mdy && days.dmy !== days.mdy ? undefined : (days.dmy ?? days.mdy);
}

export function orderOf(locale: string | undefined): DateOrder | undefined {
  if (!locale) return undefined;
  const first = new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type !== 'literal')?.type;
  if (first === 'day') return 'dmy';
  return first === 'month' ? 'mdy' : undefined;
}

const pad = (part: string | number | undefined) => String(part ?? 0).padStart(2, '0');

function isoDay(year: string, month: string | number | undefined, day: string | undefined): string | undefined {
  // A year of two digits is taken for this century only where that is plain, which a date of birth is not.
  if (year.length === 2 && Number(year) > 45) return undefined;
  const iso = `${year.padStart(4, '20')}-${pad(month)}-${pad(day)}`;
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

function isoTime({ h, min, s, half }: Record<string, string | undefined>): string | undefined {
  if (h === undefined) return undefined;
  const hour = half ? (Number(h) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(h);
  return hour < 24 ? `${pad(hour)}:${pad(min)}:${pad(s)}` : undefined;
}
