// Keeps the day of the recording out of a flow. An offset would be right for "tomorrow" and wrong for "next Friday" or
// "the end of the month", so such a route is refused, and the author is told of vars.
import { paramOf, subjectsOf, textParams, type Action } from '../../core/actions.js';
import { daysBetween, todayIn, writeDay, writeTime, type Day } from '../../core/moment.js';
import { asciiDigits, hasLetter, normalize, quote } from '../../core/text.js';
import { spoken, type Wording } from '../../core/vars.js';
import { patternsOf, witnesses } from '../../screen/check.js';
import { labelOf } from '../../screen/context.js';
import { contains, hasWildcard, isNamed } from '../../screen/pattern.js';
import { calendarParts, calendarsOn, cellOf } from '../../screen/pickers/calendar.js';
import { dayOnWheels, wheelsOn } from '../../screen/pickers/wheels.js';
import type { Element, Screen } from '../../screen/screen.js';
import { daysIn, monthsIn, nearestDay } from '../../screen/values/days.js';
import { namesOf } from '../../screen/values/names.js';
import {
  clockWords,
  countsPeriods,
  givesDay,
  IN_DIGITS,
  isGiven,
  localeOf,
  offsetIn,
  relativeWords,
  weekdayIn,
} from '../../screen/values/relative.js';
import { timesIn } from '../../screen/values/times.js';
import { digestIn, type Route } from '../flow.js';
import type { Move } from './move.js';

/** Days from today within which a date is taken to be counted from it, whatever the sentence's words. */
const NEAR = { entered: { from: -366, to: 366 }, shown: { from: 1, to: 14 } };
/** Such as "26/12", "26122026" or "26": a date's digits in any order, or one of its parts. */
const DIGITS = /^(?:\p{Nd}{1,2}|\p{Nd}{6}|\p{Nd}{8}|\p{Nd}{1,2}\/\p{Nd}{1,2})$/u;

/** A word, or a number with all its marks, so that the 2026 of "2026.50" is no year. */
const WORD = /\bQ\d\b|[\p{L}\p{M}]+|\d+(?:[.,]\d+)*/gu;
/** Years from today within which a number of four digits is taken for one. */
const NEAR_YEARS = 10;

function advice(what: string, wording: Wording): string {
  const words = relativeWords(wording);
  const cause = words ? `which ${quote(words)} will not mean on another day` : 'which the sentence does not give';
  return `It rests on ${what}, ${cause}. Write {{day}} in the sentence, and pass a Date as { vars: { day } }.`;
}

function strayDays(texts: string[], wording: Wording): Day[] {
  // An app may write its dates in another order than the locale does.
  const locales = [localeOf(wording), ...(relativeWords(wording) ? IN_DIGITS : [])];
  const daysOf = (text: string) => locales.map((locale) => daysIn(text, locale)).find((days) => days.length) ?? [];
  const days = texts.map(normalize).flatMap(daysOf);
  return days.map((shown) => nearestDay(shown, todayIn(wording.region))).filter((day) => !givesDay(wording, day));
}

function isNear(day: Day, { from, to }: typeof NEAR.shown, { region }: Wording): boolean {
  const offset = daysBetween(todayIn(region), day);
  return from <= offset && offset <= to;
}

const givenTo = (action: Action<unknown>) => textParams(action.do).map((key) => String(paramOf(action, key)));
const textsOf = (elements: Element[]) => elements.flatMap((element) => [labelOf(element), element.value ?? '']);

/** The days that the move put into a field, a calendar or wheels, other than through a var. */
function enteredBy({ action, before, after }: Move, wording: Wording): Day[] {
  const locale = localeOf(wording);
  const texts = givenTo(action);
  if (action.on?.isWheel && !texts.some((text) => text.includes('{{'))) {
    const days = wheelsOn(after, locale).flatMap((wheels) => dayOnWheels(wheels, locale) ?? []);
    if (days.length) return days;
  }
  const cell = action.on && cellOf(action.on, calendarsOn(before, locale));
  if (!cell) return strayDays(texts, wording);
  // "Pick day 15" means that button in any month.
  return isNamed(cell.element.name, wording) && !relativeWords(wording) ? [] : [cell.day];
}

/** Why the moves would enter the wrong day on another. A date that they copy from the app is its own data. */
export function whyMovesAreDated(moves: Iterable<Move>, wording: Wording): string | undefined {
  const shown = new Set<string>();
  let entered: Day[] = [];
  let wasWheel = false;
  for (const move of moves) {
    const parts = calendarParts(move.before, localeOf(wording));
    const read = move.before.elements.filter((element) => element.role === 'text' && !parts.has(element));
    const isWheel = move.action.on?.isWheel === true;
    // Only where the last of several wheels leaves them is the day that was meant.
    if (isWheel && wasWheel) entered = entered.slice(0, -1);
    const isTyped = move.action.do === 'type' && !relativeWords(wording);
    for (const day of strayDays(textsOf(read), wording)) shown.add(writeDay(day));
    const days = enteredBy(move, wording).filter((day) => !(isTyped && shown.has(writeDay(day))));
    entered.push(...days);
    wasWheel = isWheel && days.length > 0;
  }
  const stray = entered.find(
    (day) => !givesDay(wording, day) && (isNear(day, NEAR.entered, wording) || relativeWords(wording)),
  );
  return stray && advice(`the date ${writeDay(stray)}`, wording);
}

/** "Sat", "December" or a bare "26", as on a chip or in a list of days. */
function isPartOfDate(text: string, wording: Wording): boolean {
  const { weekdays, months } = namesOf(localeOf(wording));
  const plain = normalize(text).replace(/(?<=\d)(?:st|nd|rd|th)\b/, '');
  const words = plain
    .toLowerCase()
    .split(/[^\p{L}\p{M}-]+/u)
    .filter(Boolean);
  const isName = (word: string) => weekdays.has(word) || months.has(word);
  const isBare = DIGITS.test(plain) || (words.length > 0 && words.every(isName));
  return isBare && !isNamed(text, wording) && !daysIn(normalize(text), localeOf(wording)).length;
}

/** What a sentence that counts from today is settled by, though the route does not spell it out. */
function hiddenTexts(route: Route, screen: Screen, wording: Wording): string[] {
  if (digestIn(route) ?? route.read) return textsOf(screen.elements);
  // Where the app itself says "Tomorrow", the date beside it may vary.
  const isOpen = (pattern: string) => hasWildcard(pattern) && !offsetIn(pattern, localeOf(wording));
  const open = route.proof.filter((check) => patternsOf(check).some(isOpen));
  return textsOf(open.flatMap((check) => witnesses(check, { screen, wording })));
}

/** A month with its year, or a weekday, that the sentence does not give. */
function strayName(text: string, wording: Wording): string | undefined {
  const [plain, locale] = [normalize(text), localeOf(wording)];
  const month = monthsIn(plain, locale).find((shown) => !isGiven(shown, wording));
  if (month) return plain.slice(month.start, month.end);
  const isCounted = offsetIn(spoken(wording), locale) && !daysIn(plain, locale).length;
  const weekday = isCounted ? weekdayIn(plain, locale) : undefined;
  return weekday && !isNamed(weekday, wording) ? weekday : undefined;
}

/** A year, a quarter or a month by itself, as in "Statement 2025", that a sentence about "last year" does not give. */
function strayPeriod(texts: string[], wording: Wording): string | undefined {
  if (!countsPeriods(wording)) return undefined;
  const { months } = namesOf(localeOf(wording));
  const { year } = todayIn(wording.region);
  const isYear = (word: string) => Math.abs(Number(/^(?:\d\d?\.)?(\d{4})$/.exec(word)?.[1]) - year) <= NEAR_YEARS;
  // A short name in small letters is more likely a word, as "may" is.
  const isMonth = (word: string) => months.has(word.toLowerCase()) && !/^\p{Ll}{1,3}$/u.test(word);
  return texts
    .flatMap((text) => asciiDigits(normalize(text)).match(WORD) ?? [])
    .find((word) => (isYear(word) || isMonth(word) || /^Q[1-4]$/.test(word)) && !isNamed(word, wording));
}

function whyClockIsDated(given: string[], wording: Wording): string | undefined {
  const timesOf = (text: string) => timesIn(normalize(text), localeOf(wording)).map(writeTime);
  const time = given.flatMap(timesOf).find((each) => !timesOf(spoken(wording)).includes(each));
  const words = time && clockWords(wording);
  return (
    words &&
    `It rests on the time ${time}, which ${quote(words)} will not mean on another run. ` +
      'Write {{at.time}} in the sentence, and pass a Date as { vars: { at } }.'
  );
}

/**
 * A sentence may count from today in words that no list has, so a day just ahead is not chosen or claimed by name. One
 * that is past, or that the app answers with, is its own data: spelt out, it fails the replay if it moves.
 */
function whyDayIsNear({ steps, proof }: Route, targets: string[], wording: Wording): string | undefined {
  const spelt = steps.length ? targets : proof.flatMap(patternsOf);
  const stray = strayDays(spelt, wording).find((day) => isNear(day, NEAR.shown, wording));
  return stray && advice(`the date ${writeDay(stray)}`, wording);
}

/** Why the route's targets or its proof hold for today only. `screens` are those that the proof was seen on. */
export function whyRouteIsDated(route: Route, screens: Screen[], wording: Wording): string | undefined {
  const actions = route.steps.map(({ action }) => action);
  const [targets, given] = [actions.flatMap(subjectsOf).flatMap(patternsOf), actions.flatMap(givenTo)];
  const words = relativeWords(wording);
  const clock = whyClockIsDated(given, wording);
  if (clock || !words) return clock ?? whyDayIsNear(route, targets, wording);
  const hidden = screens.flatMap((screen) => hiddenTexts(route, screen, wording));
  const spelt = [...targets, ...given, ...route.proof.flatMap(patternsOf)];
  const texts = [...spelt, ...hidden];
  const [stray] = strayDays(texts, wording);
  if (stray) return advice(`the date ${writeDay(stray)}`, wording);
  // "Repeat every Monday" may well tap "Mon".
  const isSameWord = (text: string) => contains(words.slice(0, text.length), text);
  // A bare number in a proof is a count, unless it is what was chosen.
  const chosen = route.proof.filter((check) => 'role' in check && (check.selected ?? hasLetter(check.name)));
  const bound = route.read && 'binding' in route.read ? JSON.stringify(route.read.binding) : '';
  const part =
    [...targets, ...given, ...chosen.flatMap(patternsOf)].find(
      (text) => isPartOfDate(text, wording) && !isSameWord(text),
    ) ??
    texts.map((text) => strayName(text, wording)).find(Boolean) ??
    strayPeriod([...spelt, bound], wording);
  return part && advice(quote(part), wording);
}
