import type { Time } from '../../core/moment.js';
import { LETTER, longestMatches, type Span } from './days.js';
import { anyOf, formatIn, namesOf, perLocale, plain } from './names.js';

export type ShownTime = Span & Time;

const timeForms = perLocale((locale) => {
  const half = `(?<half>${anyOf(namesOf(locale).halves.keys())})`;
  const own = plain(formatIn(locale, { timeStyle: 'short' }).format(0));
  // Finland writes 14.30, and Quebec 14 h 30.
  const mark = /\p{Nd}\.\p{Nd}/u.test(own) ? '[:.]' : own.includes(' h ') ? '(?::| ?h ?)' : ':';
  const hour = String.raw`(?<!\d|\d[:.])(?<h>\d\d?)`;
  const clock = String.raw`${hour}${mark}(?<min>[0-5]\d)(?:${mark}(?<s>[0-5]\d))?(?![:.]?\d)`;
  const after = String.raw` ?${half}(?!${LETTER})(?:(?<=\.\s?\p{L})\.)?`;
  // German has "am 14:30", so a half of the day comes first only where the locale puts it there.
  const leads = formatIn(locale, { timeStyle: 'short', hour12: true }).formatToParts(0)[0]?.type === 'dayPeriod';
  const forms = [clock, clock + after, hour + after, ...(leads ? [`${half} ?${clock}`] : [])];
  return forms.map((form) => new RegExp(form, 'giu'));
});

/** The text must be normalized. */
export function timesIn(text: string, locale: string): ShownTime[] {
  return longestMatches(timeForms(locale), text).map(({ start, end, groups: { h, min = 0, s, half = '' } }) => {
    const from = namesOf(locale).halves.get(plain(half));
    const hour = from === undefined || Number(h) > 12 ? Number(h) : from + (Number(h) % 12);
    return { start, end, hour, minute: Number(min), second: s === undefined ? undefined : Number(s) };
  });
}

export function isTime({ hour, minute, second }: Time, wanted: Time): boolean {
  return hour === wanted.hour && minute === wanted.minute && [undefined, wanted.second ?? 0].includes(second);
}
