// Dagre aims an edge at the middle of a box, and so through its neighbours. These bend only between the rows of boxes.
import type { NodeLabel, Point } from '@dagrejs/dagre';

const CORNER = 12;

/** The way out of a box towards a point: through its top or bottom, and on to the rim of its row. */
function exit({ x = 0, y = 0, width, height }: NodeLabel, towards: Point, reach: number): Point[] {
  const side = Math.sign(towards.y - y);
  const at = x + (width / 2 - CORNER) * Math.tanh((towards.x - x) / (2 * width));
  return [height / 2, reach].map((distance) => ({ x: at, y: y + side * distance }));
}

/** An SVG path between two boxes, through the points that dagre chose for it. */
export function curveOf(points: Point[], [from, to]: [NodeLabel, NodeLabel], boxes: NodeLabel[]): string {
  const reachAt = (y = 0) => Math.max(0, ...boxes.filter((box) => box.y === y).map(({ height }) => height / 2));
  const side = Math.sign((to.y ?? 0) - (from.y ?? 0));
  const inner = points
    .slice(1, -1)
    .flatMap(({ x, y }) => [-side, side].map((sign) => ({ x, y: y + sign * reachAt(y) })));
  const [first, last] = [inner[0], inner.at(-1)];
  const all =
    first && last
      ? [...exit(from, first, reachAt(from.y)), ...inner, ...exit(to, last, reachAt(to.y)).reverse()]
      : points;
  const write = (x: number, y: number) => `${Math.round(x)} ${Math.round(y)}`;
  const segments = all.map(({ x, y }, at) => {
    const before = all[at - 1];
    if (!before) return `M${write(x, y)}`;
    const middle = (before.y + y) / 2;
    return before.y === y ? '' : `C${write(before.x, middle)} ${write(x, middle)} ${write(x, y)}`;
  });
  return segments.join('');
}
