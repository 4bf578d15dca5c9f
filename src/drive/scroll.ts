import { LimitError } from '../core/errors.js';
import { area as sizeOf, intersect, UNIT, type Direction, type Point, type Rect } from '../core/geometry.js';
import { holdsMonth } from '../screen/pickers/calendar.js';
import { isProblem } from '../screen/problems.js';
import { ancestors, descendants, enclosing, type Element, type Screen } from '../screen/screen.js';
import type { Operator } from './operator.js';

/** Each look overlaps the last by a quarter, so that every row is seen whole once. */
const STRIDE = 0.75;
const MOST_SCROLLS = 200;
/** How far ahead a search goes before it looks behind. A feed has no end, but it has a start. */
const NEARBY = 5;

export interface Scrolled {
  was: Element;
  now: Element;
  /** How far the content should have moved. */
  expected: Point;
}

export function hasMore(area: Element, direction: Direction): boolean {
  return area.scroll?.more.includes(direction) ?? false;
}

/** Towards the end of the area, and towards its start. */
export function directionsOf(area: Element): [Direction, Direction] {
  return hasMore(area, 'down') || hasMore(area, 'up') ? ['down', 'up'] : ['right', 'left'];
}

/** The part of an element that is on the screen, and above the keyboard. */
export function visiblePart(element: Element, { size, keyboard }: Screen): Rect {
  const areas = ancestors(element).filter(({ scroll }) => scroll);
  return areas.reduce(
    (part, { bounds }) => intersect(part, bounds),
    intersect(element.bounds, { x: 0, y: 0, width: size.width, height: keyboard?.y ?? size.height }),
  );
}

/** Whether scrolling it only shows more. A tall area or a calendar that moves sideways turns pages, an action. */
export function isBrowsable(element: Element, screen: Screen): boolean {
  if (!element.scroll?.more.length || !element.point) return false;
  if (directionsOf(element)[0] === 'down') return true;
  return element.bounds.height <= screen.size.height / 2 && !holdsMonth(element);
}

/** The areas directly in `outer`, or on the screen, the largest first. */
export function areasOf(screen: Screen, outer?: Element): Element[] {
  return screen.elements
    .filter((element) => isBrowsable(element, screen) && enclosing(element, 'area') === outer)
    .sort((a, b) => sizeOf(b.bounds) - sizeOf(a.bounds));
}

/** The area round an element, or else the main one, that has more in this direction. */
export function areaToScroll(screen: Screen, on: Element | undefined, direction: Direction): Element | undefined {
  const areas = on ? [on, ...ancestors(on)] : [...areasOf(screen), ...screen.elements];
  return areas.find((each) => hasMore(each, direction));
}

/** The same area on a later screen. */
export function sameArea(area: Element, screen: Screen): Element | undefined {
  const likeness = ({ bounds }: Element) =>
    sizeOf(intersect(bounds, area.bounds)) / Math.max(sizeOf(bounds), sizeOf(area.bounds));
  const depth = (element: Element) => ancestors(element).filter(({ scroll }) => scroll).length;
  const areas = screen.elements.filter(
    (other) => other.scroll && depth(other) === depth(area) && likeness(other) > 0.5,
  );
  return areas.sort((a, b) => likeness(b) - likeness(a))[0];
}

/** Rows of one height can scroll exactly into each other's places, and a clock ticks in an area that has not moved. */
function standsStill(was: Element, now: Element): boolean {
  const [before, after] = [descendants(was), descendants(now)];
  const corners = (elements: Element[]) => elements.map(({ bounds: { x, y } }) => [x, y]).join(' ');
  const reworded = before.filter(({ name }, at) => name !== after[at]?.name);
  return corners(before) === corners(after) && reworded.length <= 1;
}

/** Scrolls an area by most of its size. Undefined when it did not move. */
export async function scrollOnce(
  operator: Operator,
  was: Element,
  direction: Direction,
): Promise<Scrolled | undefined> {
  const before = operator.screen;
  const part = visiblePart(was, before);
  const unit = UNIT[direction];
  const distance = Math.round((unit.y ? part.height : part.width) * STRIDE);
  const heard = operator.messages.length;
  await operator.send((device) => device.scroll(part, direction, distance));
  const after = await operator.settle();
  // What scrolls into view was there all along, and is news only if it is an alert about a fault.
  const isNews = ({ role, name }: Element) => role === 'toast' || (role === 'alert' && isProblem(name));
  operator.forget(({ element }, at) => at >= heard && !isNews(element));

  const now = sameArea(was, after);
  const [from, to] = [was.scroll?.offset, now?.scroll?.offset];
  if (!now) return undefined;
  if (from && to)
    return from.x === to.x && from.y === to.y
      ? undefined
      : { was, now, expected: { x: from.x - to.x, y: from.y - to.y } };
  if (standsStill(was, now)) return undefined;
  return { was, now, expected: { x: -unit.x * distance, y: -unit.y * distance } };
}

/** Scrolls an area to its end, yielding after each move. */
export async function* scrollThrough(
  operator: Operator,
  start: Element,
  direction: Direction,
): AsyncGenerator<Scrolled> {
  for (let scrolls = 0, area = start; hasMore(area, direction); scrolls++) {
    if (scrolls === MOST_SCROLLS) {
      throw new LimitError(
        `The screen still had more after ${MOST_SCROLLS} scrolls. Narrow the list first, with a search or a filter.`,
      );
    }
    const scrolled = await scrollOnce(operator, area, direction);
    if (!scrolled) return;
    yield scrolled;
    area = scrolled.now;
  }
}

/** Scrolls an area back to its start, and returns it as it is then. */
export async function rewind(operator: Operator, area: Element): Promise<Element> {
  let current = area;
  for await (const { now } of scrollThrough(operator, area, directionsOf(area)[1])) current = now;
  return current;
}

/** Every position of an area: a little way ahead, back to its start, and then on to its end. */
async function* roam(operator: Operator, start: Element): AsyncGenerator<Element> {
  const [forward, backward] = directionsOf(start);
  let area = start;
  let scrolls = 0;
  for await (const { now } of scrollThrough(operator, start, forward)) {
    yield (area = now);
    if (++scrolls === NEARBY && hasMore(start, backward)) break;
  }
  if (!hasMore(start, backward)) return;
  const isUnfinished = hasMore(area, forward);
  for await (const { now } of scrollThrough(operator, area, backward)) yield (area = now);
  if (isUnfinished) for await (const { now } of scrollThrough(operator, area, forward)) yield now;
}

/** Scrolls through every area until the test holds. */
export async function seek(operator: Operator, test: (screen: Screen) => boolean, outer?: Element): Promise<boolean> {
  if (test(operator.screen)) return true;
  const current = (area: Element) => sameArea(area, operator.screen) ?? area;
  for (const first of areasOf(operator.screen, outer)) {
    if (await seek(operator, test, current(first))) return true;
    for await (const area of roam(operator, current(first))) if (await seek(operator, test, area)) return true;
  }
  return false;
}
