import type { Point } from '../../core/geometry.js';
import { DOWN, type Motion, move, pause, PICK_UP, UP } from '../finger.js';

/** A finger that has rested this long has no speed left, so lifting it does not fling. */
const REST = 100;
/** Chrome takes two touches that are less than 40 ms apart for a bounce. */
const BETWEEN_TAPS = 50;

/** Chromedriver sends one event for a move however long it lasts, so a path is spelled out. Each takes a frame. */
function path(from: Point, to: Point, steps: number): Motion[] {
  return Array.from({ length: steps }, (_, index) => {
    const part = (index + 1) / steps;
    return move({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  });
}

export const gestures = {
  tap: (point: Point) => [move(point), DOWN, UP],
  doubleTap: (point: Point) => [move(point), DOWN, UP, pause(BETWEEN_TAPS), DOWN, UP],
  swipe: (from: Point, to: Point) => [move(from), DOWN, ...path(from, to, 5), UP],
  drag: (from: Point, to: Point) => [move(from), DOWN, pause(PICK_UP), ...path(from, to, 12), pause(REST), UP],
  slide: (from: Point, to: Point) => [move(from), DOWN, ...path(from, to, 3), UP],
};
