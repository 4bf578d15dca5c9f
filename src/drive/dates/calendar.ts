import { centre } from '../../core/geometry.js';
import { daysBetween, twoDigits, writeDay, type Day } from '../../core/moment.js';
import { fingerprint } from '../../screen/describe.js';
import {
  arrowsOf,
  calendarsOn,
  monthsBetween,
  type Calendar,
  type Cell,
  type Month,
} from '../../screen/pickers/calendar.js';
import { ancestors, descendants, type Screen } from '../../screen/screen.js';
import { Refusal, touchable, WAIT } from '../refusal.js';
import { seek } from '../scroll.js';
import type { Picking } from './set-date.js';

const MOST_PAGES = 120;

const writeMonth = ({ year, month }: Month) => `${year}-${twoDigits(month)}`;

function calendarOn(screen: Screen, { locale, index }: Picking): Calendar | undefined {
  return calendarsOn(screen, locale)[index];
}

function cellFor(calendar: Calendar | undefined, day: Day): Cell | undefined {
  return calendar?.cells.find((cell) => daysBetween(cell.day, day) === 0);
}

function isChosen({ element }: Cell): boolean {
  return [element, ...descendants(element)].some(({ selected, checked }) => selected || checked);
}

/** Taps the arrow at that end, or swipes where there is none. False if the arrow is disabled. */
async function push({ operator }: Picking, calendar: Calendar, isOnward: boolean): Promise<boolean> {
  const arrows = arrowsOf(calendar, operator.screen);
  const arrow = arrows.at(isOnward ? -1 : 0);
  if (arrow?.disabled) return false;
  if (arrow) await operator.send((device) => device.tap(touchable(arrow).point));
  else {
    const points = calendar.cells.map(({ element }) => centre(element.bounds));
    const [xs, y] = [points.map(({ x }) => x), points[Math.floor(points.length / 2)]?.y ?? 0];
    const [left, right] = [
      { x: Math.min(...xs), y },
      { x: Math.max(...xs), y },
    ];
    await operator.send((device) => (isOnward ? device.swipe(right, left) : device.swipe(left, right)));
  }
  return true;
}

/** The calendar once it shows another month, and its heading and its days agree on which. */
async function turned(picking: Picking, { month }: Calendar): Promise<Calendar | undefined> {
  const { operator } = picking;
  const hasTurned = (screen: Screen) => monthsBetween(month, calendarOn(screen, picking)?.month ?? month) !== 0;
  await operator.look();
  return (await operator.until(hasTurned, WAIT)) ? calendarOn(operator.screen, picking) : undefined;
}

/** Which arrow leads on is a guess from the layout, which the first page bears out or not. */
async function pageTo(picking: Picking, start: Calendar, day: Day): Promise<void> {
  const distance = Math.abs(monthsBetween(start.month, day));
  if (distance > MOST_PAGES)
    throw new Refusal(
      `${writeDay(day)} is ${distance} months from the calendar's ${writeMonth(start.month)}, and it is paged ` +
        `${MOST_PAGES} at most. Choose the year first, or type the date`,
    );
  let isMirrored = false;
  for (let calendar = start, pages = 0; monthsBetween(calendar.month, day) !== 0; pages++) {
    const gap = monthsBetween(calendar.month, day);
    const isPushed = pages < distance + 2 && (await push(picking, calendar, gap > 0 !== isMirrored));
    const next = isPushed ? await turned(picking, calendar) : undefined;
    if (!next)
      throw new Refusal(
        `The calendar does not page ${gap > 0 ? 'on' : 'back'} from ${writeMonth(calendar.month)} to ${writeDay(day)}`,
      );
    if (monthsBetween(calendar.month, next.month) * gap < 0) isMirrored = !isMirrored;
    calendar = next;
  }
}

/** A calendar that closes, or that marks no day, leaves it to the goal's proof to show which was taken. */
async function expectChosen(picking: Picking, day: Day, before: Screen): Promise<void> {
  const { operator } = picking;
  const chosenOn = (screen: Screen) => calendarOn(screen, picking)?.cells.filter(isChosen) ?? [];
  const isTaken = (screen: Screen) => {
    const chosen = chosenOn(screen);
    if (chosen.length) return chosen.some((cell) => daysBetween(cell.day, day) === 0);
    return fingerprint(screen) !== fingerprint(before);
  };
  await operator.look();
  if (await operator.until(isTaken, WAIT)) return;
  const [other] = chosenOn(operator.screen);
  throw new Refusal(
    `${writeDay(day)} was tapped, but the calendar has ${other ? writeDay(other.day) : 'no day'} chosen`,
  );
}

export async function pickDay(picking: Picking, day: Day): Promise<void> {
  const { operator } = picking;
  const start = calendarOn(operator.screen, picking);
  const inView = cellFor(start, day)?.element;
  if (start && (!inView?.point || inView.disabled)) await pageTo(picking, start, day);
  await seek(operator, (screen) => cellFor(calendarOn(screen, picking), day)?.element.point !== undefined);
  const before = operator.screen;
  const cell = cellFor(calendarOn(before, picking), day);
  if (!cell) throw new Refusal(`The calendar does not offer ${writeDay(day)}`);
  if ([cell.element, ...ancestors(cell.element)].some(({ disabled }) => disabled))
    throw new Refusal(`${writeDay(day)} is disabled on the calendar`);
  // A second tap would take the day away again.
  if (isChosen(cell)) return;
  await operator.send((device) => device.tap(touchable(cell.element).point));
  await expectChosen(picking, day, before);
}
