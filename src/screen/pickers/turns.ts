// What each wheel has to show for a date or a time.
import { daysBetween, inUtc, twoDigits, type Day, type Setting, type Time } from '../../core/moment.js';
import { asciiDigits } from '../../core/text.js';
import type { Element } from '../screen.js';
import { daysIn, isDay } from '../values/days.js';
import { formatIn, namesOf, partOf, plain } from '../values/names.js';
import { numberOn, readPart, shownOn, todayNames, type Part, type Wheels } from './wheels.js';

/** What one wheel has to come to. */
export interface Turn {
  isDone: boolean;
  /** The texts that its row may have, the likeliest first, since a wheel does not list them. */
  texts: string[];
}

/** `today` is the phone's, for which a wheel has a word in place of the date. */
type Wanted = Setting & { locale: string; today?: Day };

/** One way to name a month or a half of the day. */
type Namer = (value: number) => string;

function toNumber(wheel: Element, wanted: number, isPadded = false): Turn {
  const shown = shownOn(wheel);
  const [digits = ''] = /\p{Nd}+/u.exec(shown) ?? [];
  const zero = (digits.codePointAt(0) ?? 0) - Number(asciiDigits(digits)[0]);
  const forms = [String(wanted), twoDigits(wanted)].map((text) =>
    text.replace(/\d/g, (digit) => String.fromCodePoint(zero + Number(digit))),
  );
  if (isPadded || /^0\d/.test(asciiDigits(digits))) forms.reverse();
  // "2027年" is the row's text, but the last word of "30 minutes" is only spoken.
  const withUnit = forms.map((form) => shown.replace(digits, form));
  const texts = shown.includes(`${digits} `) ? [...forms, ...withUnit] : withUnit;
  return { isDone: numberOn(wheel) === wanted, texts: [...new Set(texts)] };
}

/** The name in the same language and length as the one that is showing. */
function toName(wheel: Element, { now = 0, wanted }: { now?: number; wanted: number }, namers: Namer[]): Turn {
  const fitting = namers.filter((name) => plain(name(now)) === plain(shownOn(wheel)));
  const names = (fitting.length ? fitting : namers).map((name) => name(wanted));
  return { isDone: now === wanted, texts: [...new Set(names.flatMap((name) => [name, name.replace(/\.$/, '')]))] };
}

function withMonthNames(locale: string, ...others: Intl.DateTimeFormatOptions[]): Intl.DateTimeFormat[] {
  const widths = ['short', 'long'] as const;
  const all = others.flatMap((options) => widths.map((month) => ({ ...options, month })));
  return [locale, 'en'].flatMap((language) => all.map((options) => formatIn(language, options)));
}

function toMonth(wheel: Element, day: Day, locale: string): Turn {
  const now = namesOf(locale).months.get(plain(shownOn(wheel)));
  if (!now) return toNumber(wheel, day.month);
  const namers = withMonthNames(locale, {}, { day: 'numeric' }).map(
    (format): Namer =>
      (month) =>
        partOf(format, inUtc({ ...day, month, day: 1 }), 'month'),
  );
  return toName(wheel, { now, wanted: day.month }, namers);
}

function toDate(wheel: Element, day: Day, { locale, today }: Wanted): Turn {
  const names = today && daysBetween(today, day) === 0 ? todayNames(locale) : [];
  const formats = withMonthNames(locale, { day: 'numeric' }, { day: 'numeric', weekday: 'short' });
  return {
    isDone:
      names.map(plain).includes(plain(shownOn(wheel))) ||
      daysIn(shownOn(wheel), locale).some((shown) => isDay(shown, day)),
    texts: [...new Set([...names, ...formats.map((format) => format.format(inUtc(day)))])],
  };
}

function toHalf(wheel: Element, { hour }: Time, locale: string): Turn {
  const namers = [locale, 'en'].map((language): Namer => {
    const clock = formatIn(language, { hour: 'numeric', hour12: true });
    return (from) => partOf(clock, new Date(Date.UTC(2026, 0, 1, from ? 15 : 9)), 'dayPeriod');
  });
  return toName(wheel, { now: readPart(wheel, locale), wanted: hour < 12 ? 0 : 12 }, namers);
}

/** Undefined where the picker has no such wheel, or the setting no such part. */
export function turnFor(part: Part, wheels: Wheels, wanted: Wanted): Turn | undefined {
  const { day, time, locale } = wanted;
  const turns: Record<Part, (wheel: Element) => Turn | undefined> = {
    year: (wheel) => day && toNumber(wheel, day.year),
    month: (wheel) => day && toMonth(wheel, day, locale),
    day: (wheel) => day && toNumber(wheel, day.day),
    date: (wheel) => day && toDate(wheel, day, wanted),
    hour: (wheel) => time && toNumber(wheel, wheels.half ? time.hour % 12 || 12 : time.hour, !wheels.half),
    minute: (wheel) => time && toNumber(wheel, time.minute, true),
    half: (wheel) => time && toHalf(wheel, time, locale),
  };
  const wheel = wheels[part];
  return wheel && turns[part](wheel);
}
