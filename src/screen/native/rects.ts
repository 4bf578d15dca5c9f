import { onOneLine, union, type Point, type Rect, type Size } from '../../core/geometry.js';

export const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };
/** Rounding to whole units moves an edge by this much. */
export const SLACK = 2;

export const right = ({ x, width }: Rect): number => x + width;
export const bottom = ({ y, height }: Rect): number => y + height;

export function whole({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < right(rect) && y >= rect.y && y < bottom(rect);
}

export function encloses(outer: Rect, inner: Rect): boolean {
  const startsIn = inner.x >= outer.x - SLACK && inner.y >= outer.y - SLACK;
  return startsIn && right(inner) <= right(outer) + SLACK && bottom(inner) <= bottom(outer) + SLACK;
}

export function overlap(a: Rect, b: Rect): boolean {
  return inOneColumn(a, b) && Math.min(bottom(a), bottom(b)) > Math.max(a.y, b.y);
}

export function inOneColumn(a: Rect, b: Rect): boolean {
  return Math.min(right(a), right(b)) > Math.max(a.x, b.x);
}

export function areSideBySide(a: Rect, b: Rect): boolean {
  return onOneLine(a, b) && Math.min(right(a), right(b)) - Math.max(a.x, b.x) < Math.min(a.width, b.width) / 4;
}

export function around(things: { bounds: Rect }[]): Rect {
  return union(things.map(({ bounds }) => bounds));
}
