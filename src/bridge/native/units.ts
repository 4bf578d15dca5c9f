import { area, intersect, type Point, type Rect } from '../../core/geometry.js';
import type { NativeSource } from '../../screen/native/index.js';
import type { ScreenNode } from '../../screen/screen.js';

/** A source in pixels as one in touch units. */
export function inUnits(source: NativeSource, scale: number): NativeSource {
  if (scale === 1) return source;
  const convert = (node: ScreenNode): ScreenNode => ({
    ...node,
    bounds: shrink(node.bounds, scale),
    ...(node.point && { point: shrinkPoint(node.point, scale) }),
    ...(node.children && { children: node.children.map(convert) }),
  });
  const { width, height } = shrink({ x: 0, y: 0, ...source.size }, scale);
  return {
    ...source,
    size: { width, height },
    nodes: source.nodes.map(convert),
    ...(source.keyboard && { keyboard: shrink(source.keyboard, scale) }),
  };
}

/** Edges are rounded, not lengths, so that boxes which touch in pixels still do. */
export function shrink(box: Rect, scale: number): Rect {
  const start = shrinkPoint(box, scale);
  const end = shrinkPoint({ x: box.x + box.width, y: box.y + box.height }, scale);
  return { ...start, width: end.x - start.x, height: end.y - start.y };
}

function shrinkPoint({ x, y }: Point, scale: number): Point {
  return { x: Math.round(x / scale), y: Math.round(y / scale) };
}

/** Whether two boxes are one, though either may be rounded or have an edge cut off. */
export function coincide(a: Rect, b: Rect): boolean {
  return area(intersect(a, b)) > 0.8 * Math.max(area(a), area(b));
}
