// Recognises a calendar by its dates and its layout, never by the words on its buttons.
import type { Day } from '../../core/moment.js';
import { asciiDigits, normalize } from '../../core/text.js';
import { onOneLine } from '../context.js';
import { ancestors, descendants, isControl, type Element, type Screen } from '../screen.js';
import { daysIn, monthsIn, nearestDay, type ShownMonth } from '../values/days.js';
import { hasDigit } from '../values/numbers.js';

export type Month = Pick<Day, 'year' | 'month'>;

export interface Cell {
  element: Element;
  day: Day;
}

export interface Calendar {
  cells: Cell[];
  /** The one that most of its cells are in. */
  month: Month;
  /** What says the month and the year. Android's own calendar only draws it. */
  heading: Element | undefined;
}

/** A week in view is enough to know it by. */
const FEWEST_CELLS = 7;
const MOST_FILLERS = 14;
/** How far above the days the arrows of a calendar with no heading may be, in rows. */
const HEADER_ROWS = 3;

function textsOf({ name, hint, value }: Element): string[] {
  return [name, hint, value].flatMap((text) => (text ? normalize(text) : []));
}

function bareNumber({ name }: Element): number | undefined {
  return /^\p{Nd}{1,2}$/u.test(name) ? Number(asciiDigits(name)) : undefined;
}

/** No wider than a seventh of the screen or so, which tells a day's cell from a row that has a date. */
function mayBeCell(element: Element, { size }: Screen): boolean {
  return element.bounds.width < size.width / 5 && textsOf(element).some(hasDigit);
}

/** The element to tap for a text that only labels it. */
function holderOf(element: Element, screen: Screen): Element {
  const outer = ancestors(element).find(isControl);
  return outer && outer.bounds.width < screen.size.width / 5 ? outer : element;
}

type Heading = { element: Element; month: ShownMonth };

function headingsOn(screen: Screen, locale: string): Heading[] {
  return screen.elements.flatMap((element) => {
    const [month] = textsOf(element).flatMap((text) => monthsIn(text, locale));
    return month ? [{ element, month }] : [];
  });
}

/** A label that has no year takes its heading's, and one with no heading is of about now. */
function dayOf(element: Element, heading: Month | undefined, locale: string): Day | undefined {
  const [shown] = textsOf(element).flatMap((text) => daysIn(text, locale));
  const now = new Date();
  if (shown) return nearestDay(shown, heading ?? { year: now.getFullYear(), month: now.getMonth() + 1 });
  const day = bareNumber(element);
  return heading && day && day <= 31 ? { year: heading.year, month: heading.month, day } : undefined;
}

export function monthsBetween(from: Month, to: Month): number {
  return (to.year - from.year) * 12 + to.month - from.month;
}

/** The next month's first days, which fill up six weeks. As bare numbers, they seem to be this month's again. */
function isFiller(run: Cell[], before: Cell[] | undefined): boolean {
  const [first, last] = [run[0]?.day, before?.at(-1)?.day];
  return Boolean(first && last && run.length <= MOST_FILLERS && monthsBetween(last, first) === 0);
}

/** Splits the cells where the days start again: at another calendar, or at bare days of the months beside this one. */
function runsOf(cells: Cell[]): Cell[][] {
  const runs: Cell[][] = [];
  for (const cell of cells) {
    const last = runs.at(-1)?.at(-1)?.day;
    if (last && (monthsBetween(last, cell.day) || cell.day.day - last.day) > 0) runs.at(-1)?.push(cell);
    else runs.push([cell]);
  }
  // A strip of days is one line, and pages by other rules.
  const isGrid = (run: Cell[]) => run.some(({ element }) => !onOneLine(element, run[0]?.element ?? element));
  const isWide = (run: Cell[]) => new Set(run.map(({ element }) => Math.round(element.bounds.x / 10))).size >= 5;
  const grids = runs.filter((run) => run.length >= FEWEST_CELLS && isGrid(run) && isWide(run));
  return grids.filter((run, at) => !isFiller(run, grids[at - 1]));
}

export function calendarsOn(screen: Screen, locale: string): Calendar[] {
  const small = screen.elements.filter((element) => mayBeCell(element, screen));
  if (small.length < FEWEST_CELLS) return [];
  const headings = headingsOn(screen, locale);
  const headingOver = ({ ref }: Element) => headings.findLast(({ element }) => element.ref < ref);
  const days = new Map<Element, Day>();
  for (const element of small) {
    const day = dayOf(element, headingOver(element)?.month, locale);
    const holder = holderOf(element, screen);
    const isRepeat = ancestors(element).some((outer) => days.has(outer));
    if (day && !isRepeat) days.set(holder, day);
  }
  return runsOf([...days].map(([element, day]) => ({ element, day }))).flatMap((cells) => {
    const middle = cells[Math.floor(cells.length / 2)];
    return middle ? [{ cells, month: middle.day, heading: headingOver(middle.element)?.element }] : [];
  });
}

/** The cell that the element is, or is in. */
export function cellOf(element: Element, calendars: Calendar[]): Cell | undefined {
  const lineage = [element, ...ancestors(element)];
  return calendars.flatMap(({ cells }) => cells).find((cell) => lineage.includes(cell.element));
}

/** The elements that depend on which month is showing. */
export function calendarParts(screen: Screen, locale: string): Set<Element> {
  const parts = calendarsOn(screen, locale).flatMap(({ cells, heading }) => [
    ...cells.map(({ element }) => element),
    ...(heading ? [heading] : []),
  ]);
  return new Set(parts.flatMap((element) => [element, ...descendants(element)]));
}

/** Whether the area holds the days of a month, so that moving it sideways turns to another. */
export function holdsMonth(area: Element): boolean {
  const numbers = descendants(area).flatMap(({ name }) => asciiDigits(name).match(/(?<!\d)\d\d?(?!\d)/g) ?? []);
  const days = new Set(numbers.map(Number));
  return Array.from({ length: 28 }, (_, at) => at + 1).every((day) => days.has(day));
}

/** The small buttons over the days that turn the month, from the side where its weeks start: back, then on. */
export function arrowsOf({ cells, heading }: Calendar, screen: Screen): Element[] {
  const boxes = cells.map(({ element }) => element.bounds);
  const top = Math.min(...boxes.map(({ y }) => y));
  const { width = 0, height = 0 } = boxes[0] ?? {};
  const holders = heading ? [heading, ...ancestors(heading)] : [];
  const isInHeader = (button: Element) =>
    heading ? onOneLine(button, heading) : button.bounds.y < top && button.bounds.y > top - HEADER_ROWS * height;
  const buttons = screen.elements.filter(
    (element) =>
      element.role === 'button' &&
      element.bounds.width < 2 * width &&
      !holders.includes(element) &&
      isInHeader(element),
  );
  const steps = boxes.slice(1).map(({ x }, at) => Math.sign(x - (boxes[at]?.x ?? x)));
  const way = Math.sign(steps.reduce((sum, step) => sum + step, 0)) || 1;
  const inOrder = buttons.sort((a, b) => way * (a.bounds.x - b.bounds.x));
  // Where there are arrows for years too, they are the outer ones. A third button opens the list of years.
  return inOrder.length === 4 ? inOrder.slice(1, 3) : inOrder.slice(-2);
}
