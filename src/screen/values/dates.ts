import { twoDigits } from '../../core/moment.js';
import { asciiDigits, normalize } from '../../core/text.js';
import { anyOf, namesOf, perLocale } from './names.js';

export type DateOrder = 'dmy' | 'mdy';

export interface ShownDate {
  /** The date as written, with its weekday and time. */
  text: string;
  /** `YYYY-MM-DD` in each order that it can be read in. They differ only for the like of 3/4/2026. */
  days: Partial<Record<DateOrder, string>>;
  /** `HH:MM:SS` */
  time?: string | undefined;
}

const TIME = String.raw`(?:(?:T|,? (?:\p{L}{1,3} |[·•-] )?)(?<h>\d\d?):(?<min>\d\d)(?::(?<s>\d\d))?(?: ?(?<half>[ap])\.? ?m\b\.?)?)?`;

const formsOf = perLocale((locale) => {
  const { months, weekdays } = namesOf(locale);
  const month = String.raw`(?<name>${anyOf(months.keys())})\.?`;
  const day = String.raw`(?<d>\d\d?)(?:st|nd|rd|th|er|\.)?`;
  const forms = [
    String.raw`(?<y>\d{4})(?:[-/.年년] ?)(?<m>\d\d?)(?:[-/.月월] ?)(?<d>\d\d?)[日일]?`,
    String.raw`${month} ${day},? (?<y>\d{4})`,
    String.raw`${day}[ -](?:de |of )?${month},?[ -](?:de )?(?<y>\d{4})`,
    String.raw`(?<a>\d\d?)(?<mark>[-/.])(?<b>\d\d?)\k<mark>(?<y>\d{4}|\d\d)`,
  ];
  const start = String.raw`(?<![\d\p{Script=Latin}])(?:(?:${anyOf(weekdays.keys())})\.?,? )?`;
  return forms.map((form) => new RegExp(String.raw`${start}${form}${TIME}(?!\d)`, 'giu'));
});

/** The full dates in a text. "Yesterday" and "Mar 3" are none, as they depend on the day of the run. */
export function datesIn(shown: string, locale = 'en'): ShownDate[] {
  const text = normalize(shown);
  const found = formsOf(locale).flatMap((form) => [...asciiDigits(text).matchAll(form)]);
  return found.flatMap(({ 0: written, index, groups = {} }) => {
    const { y = '', m, d, a, b, name = '' } = groups;
    const month = m ?? namesOf(locale).months.get(name.toLowerCase());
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

function isoDay(year: string, month: string | number | undefined, day: string | undefined): string | undefined {
  // A year of two digits is taken for this century only where that is plain, which a date of birth is not.
  if (year.length === 2 && Number(year) > 45) return undefined;
  const iso = `${year.padStart(4, '20')}-${twoDigits(month)}-${twoDigits(day)}`;
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

function isoTime({ h, min, s, half }: Record<string, string | undefined>): string | undefined {
  if (h === undefined) return undefined;
  const hour = half ? (Number(h) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(h);
  return hour < 24 ? `${twoDigits(hour)}:${twoDigits(min)}:${twoDigits(s)}` : undefined;
}
