import { ConfigError } from './errors.js';
import { quote } from './text.js';

/** Where a device takes itself to be. An unset zone is this machine's. */
export interface Region {
  locale?: string | undefined;
  timezoneId?: string | undefined;
}

export const DEFAULT_LOCALE = 'en-US';

/** Months and days count from 1. */
export interface Day {
  year: number;
  month: number;
  day: number;
}

/** By the 24-hour clock. */
export interface Time {
  hour: number;
  minute: number;
  second?: number | undefined;
}

/** What a calendar and a clock on the wall say. */
export type Moment = Day & Time;

/** A day that was read off a screen. It is midnight in UTC, and the same day in every zone. */
export class CalendarDay extends Date {}

const FIELDS = Object.fromEntries(
  ['year', 'month', 'day', 'hour', 'minute', 'second'].map((field) => [field, 'numeric']),
);
export const DAY = 86_400_000;

function wallClock(timeZone: string | undefined): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { ...FIELDS, hourCycle: 'h23', timeZone });
  } catch {
    throw new ConfigError(
      `The \`timezoneId\` option is ${quote(timeZone ?? '')}, which is no time zone. Use one such as 'Europe/London'.`,
    );
  }
}

export function momentOf(date: Date, { timezoneId }: Region): Moment {
  const parts = wallClock(date instanceof CalendarDay ? 'UTC' : timezoneId).formatToParts(date);
  const part = (type: string) => Number(parts.find((each) => each.type === type)?.value);
  return {
    year: part('year'),
    month: part('month'),
    day: part('day'),
    hour: part('hour'),
    minute: part('minute'),
    second: part('second'),
  };
}

export function todayIn(region: Region = {}): Day {
  return momentOf(new Date(), region);
}

export const twoDigits = (part: string | number | undefined) => String(part ?? 0).padStart(2, '0');

export function writeDay({ year, month, day }: Day): string {
  return `${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

export function writeTime({ hour, minute }: Time): string {
  return `${twoDigits(hour)}:${twoDigits(minute)}`;
}

/** The day's start in UTC, where every day is as long as the next. */
export function inUtc({ year, month, day }: Day): Date {
  return new Date(Date.UTC(year, month - 1, day));
}

export function isRealDay(day: Day): boolean {
  const date = inUtc(day);
  return date.getUTCMonth() === day.month - 1 && date.getUTCDate() === day.day;
}

export function daysBetween(from: Day, to: Day): number {
  return (inUtc(to).getTime() - inUtc(from).getTime()) / DAY;
}

/** A day, a time, or both. */
export interface Setting {
  day?: Day | undefined;
  time?: Time | undefined;
}

/** Reads `2027-01-02`, `14:30` or `2027-01-02T14:30`. */
export function parseSetting(text: string): Setting | undefined {
  const found = /^(?:(\d{4})-(\d\d)-(\d\d)(?:[T ](?=.)|$))?(?:([01]?\d|2[0-3]):([0-5]\d)(?::\d\d)?)?$/.exec(
    text.trim(),
  );
  const [, year, month, date, hour, minute] = found ?? [];
  const day = year ? { year: Number(year), month: Number(month), day: Number(date) } : undefined;
  const time = hour ? { hour: Number(hour), minute: Number(minute) } : undefined;
  return (day ? isRealDay(day) : time) ? { day, time } : undefined;
}
