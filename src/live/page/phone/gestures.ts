// What the mouse, the wheel and the keys mean on a phone's screen. Points are in the screen's own units.
import type { Gesture } from '../../../agent/companion/companion.js';
import type { Point, Size } from '../../../core/geometry.js';

const LONG_PRESS_MS = 500;

/** As shares of the screen's width. */
const SLOP = 0.03;
const POINTER_STEP = 0.04;

/** As shares of the screen's extent. A swipe from the very edge would be the system's. */
const SWIPE = { margin: 0.15, shortest: 0.1, byKey: 0.4 };

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAGES: Record<string, Point> = { PageUp: { x: 0, y: 1 }, PageDown: { x: 0, y: -1 } };

function clamp(value: number, least: number, most: number): number {
  return Math.round(Math.min(most, Math.max(least, value)));
}

export function onScreen({ x, y }: Point, { width, height }: Size): Point {
  return { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
}

export function ofStroke(stroke: { from: Point; to: Point; took: number }, size: Size): Gesture {
  const { from, to, took } = stroke;
  if (Math.hypot(to.x - from.x, to.y - from.y) > SLOP * size.width) return { do: 'swipe', from, to };
  return { do: took < LONG_PRESS_MS ? 'tap' : 'longPress', at: from };
}

/** The ends of a swipe along one axis, which starts as near to `start` as its length allows. */
function span(start: number, distance: number, extent: number): [number, number] {
  const [low, high] = [SWIPE.margin * extent, (1 - SWIPE.margin) * extent];
  const length = clamp(Math.abs(distance), SWIPE.shortest * extent, high - low);
  const from = distance > 0 ? clamp(start, low, high - length) : clamp(start, low + length, high);
  return [from, from + Math.sign(distance) * length];
}

/** Along the axis on which `by` is longer. */
export function swipe(at: Point, by: Point, size: Size): Gesture {
  const [axis, extent] = Math.abs(by.x) > Math.abs(by.y) ? (['x', size.width] as const) : (['y', size.height] as const);
  const [from, to] = span(at[axis], by[axis], extent);
  return { do: 'swipe', from: { ...at, [axis]: from }, to: { ...at, [axis]: to } };
}

/** A gesture at the pointer, or the pointer's next place. */
export function ofKey({ key, shiftKey }: KeyboardEvent, at: Point, size: Size): Gesture | Point | undefined {
  if (key === 'Enter' || key === ' ') return { do: shiftKey ? 'longPress' : 'tap', at };
  const way = PAGES[key] ?? ARROWS[key];
  if (!way) return undefined;
  if (shiftKey || key in PAGES) {
    return swipe(at, { x: way.x * SWIPE.byKey * size.width, y: way.y * SWIPE.byKey * size.height }, size);
  }
  const step = POINTER_STEP * size.width;
  return onScreen({ x: at.x + way.x * step, y: at.y + way.y * step }, size);
}
