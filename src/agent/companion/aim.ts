// What a person means by a touch on the picture of a screen.
import type { Action } from '../../core/actions.js';
import { area, centre, type Direction, type Point, type Rect } from '../../core/geometry.js';
import { areaToScroll, visiblePart } from '../../drive/scroll.js';
import { labelOf } from '../../screen/context.js';
import { ancestors, descendants, isContainer, isControl, type Element, type Screen } from '../../screen/screen.js';

const OPPOSITE: Record<Direction, Direction> = { up: 'down', down: 'up', left: 'right', right: 'left' };

export function isWithin({ x, y }: Point, box: Rect | undefined): boolean {
  return box !== undefined && x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/** What a finger can reach at the point, the smallest first. */
export function elementsUnder(point: Point, screen: Screen): Element[] {
  return screen.elements
    .filter((element) => element.point && isWithin(point, visiblePart(element, screen)))
    .sort((a, b) => area(a.bounds) - area(b.bounds) || b.ref - a.ref);
}

function isWords(element: Element): boolean {
  return labelOf(element) !== '' && !isContainer(element) && !isControl(element) && element.point !== undefined;
}

/** The control at the point, or else its text, or else the text that leads its row. */
export function elementUnder(point: Point, screen: Screen): Element | undefined {
  const under = elementsUnder(point, screen);
  const row = under.find(({ role }) => role === 'row');
  return under.find(isControl) ?? under.find(isWords) ?? (row && descendants(row).find(isWords));
}

/** On a canvas or a slider, the very point matters. */
export function tapOn(point: Point, screen: Screen): Action<Element> {
  const on = elementUnder(point, screen);
  if (on && on.role !== 'canvas' && on.role !== 'slider') return { do: 'tap', on };
  return { do: 'tapAt', x: Math.round(point.x), y: Math.round(point.y) };
}

function directionOf(from: Point, to: Point): Direction {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}

/** A scroll where the finger moves an area, and otherwise a swipe on what it began on. */
export function strokeOn({ from, to }: { from: Point; to: Point }, screen: Screen): Action<Element> {
  const direction = directionOf(from, to);
  const [innermost] = elementsUnder(from, screen);
  const scrolled = innermost && innermost.role !== 'slider' && areaToScroll(screen, innermost, OPPOSITE[direction]);
  if (scrolled) return { do: 'scroll', on: scrolled, direction: OPPOSITE[direction] };
  const on = elementUnder(from, screen);
  // A row is swiped sideways. Pulling a list down is the same whichever row it is held by.
  const isOfRow = on && ancestors(on).some(({ role }) => role === 'row');
  return { do: 'swipe', on: isOfRow && (direction === 'up' || direction === 'down') ? undefined : on, direction };
}

/** A stroke on a slider is told by where it left the thumb. */
export function asSlide({ do: name, on }: Action<Element>, after: Screen): Action<Element> | undefined {
  if (name !== 'swipe' || on?.role !== 'slider') return undefined;
  const now = after.elements.find(({ role, bounds }) => role === 'slider' && isWithin(centre(on.bounds), bounds));
  const [value] = /-?\d+(\.\d+)?/.exec(now?.value ?? '') ?? [];
  return value === undefined ? undefined : { do: 'slide', on, value };
}
