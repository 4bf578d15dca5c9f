// Dates, times and durations, compared by what they mean. An answer must be one of them and nothing more.
import { DEFAULT_LOCALE, momentOf, parseSetting, writeDay, writeTime } from '../../core/moment.js';
import type { Region, Setting } from '../../core/moment.js';
import { daysIn, isDay } from '../../screen/values/days.js';
import { timesIn } from '../../screen/values/times.js';
import type { Scalar } from '../state/json.js';
import type { AnswerField } from './definition.js';

export interface Matcher {
  expected: string;
  accepts(answer: string): boolean;
}

const SECONDS = { milliseconds: 0.001, seconds: 1, minutes: 60, hours: 3600, days: 86_400 };
const UNIT_WORDS: [RegExp, number][] = [
  [/^(ms|milliseconds?)$/, SECONDS.milliseconds],
  [/^(s|secs?|seconds?)$/, SECONDS.seconds],
  [/^(m|mins?|minutes?)$/, SECONDS.minutes],
  [/^(h|hrs?|hours?)$/, SECONDS.hours],
  [/^(d|days?)$/, SECONDS.days],
];
const PART = /(\d+(?:\.\d+)?) ?([a-z]+)\.?(?:,? (?:and )?)?/g;
/** A smaller number is as likely to count seconds. It is March 1973. */
const FIRST_TIMESTAMP = 1e11;

/** An instant is taken in the test's time zone, and a local date or time as it is. */
function settingOf(truth: Scalar, region: Region): Setting | undefined {
  const isInstant =
    typeof truth === 'number' ? truth >= FIRST_TIMESTAMP : /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:?\d\d)$/.test(String(truth));
  if (!isInstant) return parseSetting(String(truth).replace(/(?<=:\d\d)\.\d+$/, ''));
  const date = new Date(truth as string | number);
  const moment = Number.isNaN(date.getTime()) ? undefined : momentOf(date, region);
  return { day: moment, time: moment };
}

function whole<Found extends { start: number; end: number }>(found: Found[], text: string): Found | undefined {
  return found.find(({ start, end }) => start === 0 && end >= text.replace(/\.$/, '').length);
}

/** `1:30` is minutes and seconds, unless the truth counts minutes or hours. */
function secondsIn(written: string, unit: number): number | undefined {
  const text = written.toLowerCase().replace(/^p(\d+d)?(?:t(?=\d)|$)/, '$1');
  if (/^\d+(:[0-5]\d){1,2}$/.test(text)) {
    const parts = text.split(':').map(Number);
    return parts.reduce((total, part) => total * 60 + part) * (parts.length === 2 && unit >= 60 ? 60 : 1);
  }
  if (text === '' || text.replace(PART, '') !== '') return undefined;
  const total = [...text.matchAll(PART)]
    .map(([, amount, word = '']) => Number(amount) * (UNIT_WORDS.find(([form]) => form.test(word))?.[1] ?? Number.NaN))
    .reduce((a, b) => a + b);
  return Number.isNaN(total) ? undefined : total;
}

type Make = (truth: Scalar, field: AnswerField, region: Region) => Matcher | undefined;

/** Each gives undefined for a truth that is not of its kind. */
export const MATCHERS: Record<NonNullable<AnswerField['match']>, Make> = {
  date(truth, _, region) {
    const day = settingOf(truth, region)?.day;
    if (!day) return undefined;
    const accepts = (answer: string) => {
      const shown = whole(daysIn(answer, region.locale ?? DEFAULT_LOCALE), answer);
      return answer === writeDay(day) || (shown !== undefined && isDay(shown, day));
    };
    return { expected: writeDay(day), accepts };
  },
  time(truth, _, region) {
    const time = settingOf(truth, region)?.time;
    if (!time) return undefined;
    const accepts = (answer: string) => {
      const shown = whole(timesIn(answer, region.locale ?? DEFAULT_LOCALE), answer);
      return shown !== undefined && writeTime(shown) === writeTime(time);
    };
    return { expected: writeTime(time), accepts };
  },
  duration(truth, { unit: name = 'seconds', within = 0 }) {
    const unit = SECONDS[name];
    const seconds = typeof truth === 'number' ? truth * unit : secondsIn(String(truth), unit);
    if (seconds === undefined) return undefined;
    const accepts = (answer: string) =>
      Math.abs((secondsIn(answer, unit) ?? Number.NaN) - seconds) <= within * unit + 1e-6;
    return { expected: typeof truth === 'number' ? `${truth} ${name}` : String(truth), accepts };
  },
};
