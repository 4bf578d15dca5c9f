import { area as areaOf, type Direction, intersect, type Point, type Rect } from '../core/geometry.js';
import { contains } from '../screen/native/rects.js';
import { flatten, type ScreenNode } from '../screen/screen.js';

/** The way that the finger moves to reveal what lies in a direction. */
export const STROKES: Record<Direction, Point> = {
  up: { x: 0, y: 1 },
  down: { x: 0, y: -1 },
  left: { x: 1, y: 0 },
  right: { x: -1, y: 0 },
};

/** Where a stroke may start, as parts of the area's length and breadth, best first. */
const ALONG = [0.8, 0.65, 0.5, 0.35, 0.2, 0.92, 0.08];
const ACROSS = [0.5, 0.25, 0.75, 0.02, 0.98];

/** A point in the area where the stroke will not be taken by something else, if the screen has one. */
export function scrollStart(area: Rect, direction: Direction, nodes: ScreenNode[]): Point {
  const stroke = STROKES[direction];
  const at = (along: number, across: number): Point => {
    const part = (sign: number) => (sign === 0 ? across : sign < 0 ? along : 1 - along);
    return { x: area.x + area.width * part(stroke.x), y: area.y + area.height * part(stroke.y) };
  };
  const obstacles = flatten(nodes).filter((node) => takesStroke(node, direction) && !fills(node.bounds, area));
  const candidates = ACROSS.flatMap((across) => ALONG.map((along) => at(along, across)));
  return candidates.find((point) => !obstacles.some(({ bounds }) => contains(bounds, point))) ?? at(0.8, 0.5);
}

function takesStroke({ role, scroll, isWheel }: ScreenNode, direction: Direction): boolean {
  if (isWheel) return true;
  return scroll ? scroll.more.includes(direction) : ['slider', 'field', 'canvas', 'toast'].includes(role);
}

/** True of the area itself, and of those around it. */
function fills(bounds: Rect, area: Rect): boolean {
  return areaOf(intersect(bounds, area)) > 0.95 * areaOf(area);
}
