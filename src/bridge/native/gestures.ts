import { type Direction, intersect, type Point, type Rect } from '../../core/geometry.js';
import type { ScreenSource } from '../../screen/screen.js';
import { DOWN, type Motion, move, pause, PICK_UP, UP } from '../finger.js';
import { scrollStart, STROKES } from '../stroke.js';

const TAP = [DOWN, pause(50), UP];
/** Android's default is 400 ms, and a user can raise it to a second. */
const LONG_PRESS = 1100;
/** A finger moves this far before anything scrolls. Any stroke is longer, so none is taken for a tap. */
const SLOP = 10;
/** A stroke that starts this near an edge belongs to the system: the shade, Home or Back. */
const EDGES = { top: 56, bottom: 48, side: 32 };
/** Of the part of an area that shows, so that no row passes unseen. */
const LONGEST_SCROLL = 0.8;

/**
 * Before Android 13 a fling takes its speed from the last moves, however long the finger has rested since. So the
 * finger crawls the last of its way.
 */
function glide(from: Point, to: Point, duration: number): Motion[] {
  const part = Math.min(1, 2 / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  const nearly = { x: to.x + (from.x - to.x) * part, y: to.y + (from.y - to.y) * part };
  return [move(nearly, duration), move(to, 120), pause(60)];
}

export const gestures = {
  tap: (point: Point) => [move(point), ...TAP],
  // WebDriverAgent would add a move between the taps to the first touch, which has ended.
  doubleTap: (point: Point) => [move(point), ...TAP, pause(80), ...TAP],
  longPress: (point: Point) => [move(point), DOWN, pause(LONG_PRESS), UP],
  swipe: (from: Point, to: Point) => [move(from), DOWN, move(to, 180), UP],
  drag: (from: Point, to: Point) => [move(from), DOWN, pause(PICK_UP), ...glide(from, to, 600), UP],
  pull: (from: Point, to: Point) => [move(from), DOWN, ...glide(from, to, 250), UP],
};

/** Where a finger starts and ends to scroll an area. */
export function scrollStroke(
  screen: ScreenSource,
  area: Rect,
  { direction, distance }: { direction: Direction; distance: number },
): [Point, Point] {
  const { width, height } = screen.size;
  const floor = Math.min(height, screen.keyboard?.y ?? height);
  const shown = orElse(intersect(area, { x: 0, y: 0, width, height: floor }), area);
  const bottom = Math.min(floor, height - EDGES.bottom);
  const clear = { x: EDGES.side, y: EDGES.top, width: width - 2 * EDGES.side, height: bottom - EDGES.top };
  const start = orElse(intersect(shown, clear), shown);
  const from = scrollStart(start, direction, screen.nodes);
  const { x, y } = STROKES[direction];
  const length = Math.max(1, Math.min(distance, LONGEST_SCROLL * (y ? shown.height : shown.width))) + SLOP;
  const inside = (value: number, end: number) => Math.max(1, Math.min(value, end - 1));
  return [from, { x: inside(from.x + x * length, width), y: inside(from.y + y * length, height) }];
}

function orElse(box: Rect, fallback: Rect): Rect {
  return box.width > 0 && box.height > 0 ? box : fallback;
}
