import { area, intersect, union, type Point, type Rect } from '../core/geometry.js';
import type { ScreenNode } from './screen.js';

/** Rounding, and borders that collapse, move an element by this much. */
const SLACK = 2;

function named(node: ScreenNode): ScreenNode[] {
  const inner = node.children?.flatMap((child) => [
    ...(child.name ? [child] : []),
    ...(child.scroll ? [] : named(child)),
  ]);
  return inner ?? [];
}

function moved(bounds: Rect, by: Point): Rect {
  return { ...bounds, x: bounds.x + by.x, y: bounds.y + by.y };
}

function saysTheSame(a: ScreenNode, b: ScreenNode): boolean {
  return a.role === b.role && a.name === b.name;
}

function isAt(a: Rect, b: Rect): boolean {
  return Math.abs(a.x - b.x) <= SLACK && Math.abs(a.y - b.y) <= SLACK;
}

/**
 * How far an area's content moved between two looks: the shift under which what both show agrees best. Rows that
 * are all alike fit several shifts, so the expected one breaks ties. Undefined when the looks share nothing.
 */
export function shiftBetween(was: ScreenNode, now: ScreenNode, expected: Point): Point | undefined {
  const [before, after] = [named(was), named(now)];
  const axis = Math.abs(expected.y) >= Math.abs(expected.x) ? 'y' : 'x';
  const distances = before.flatMap((a) =>
    after.filter((b) => saysTheSame(a, b)).map((b) => b.bounds[axis] - a.bounds[axis]),
  );
  const agreement = (shift: Point) => {
    const inBoth = before.filter(({ bounds }) => area(intersect(moved(bounds, shift), now.bounds)) > area(bounds) / 2);
    const agreeing = inBoth.filter((a) =>
      after.some((b) => saysTheSame(a, b) && isAt(moved(a.bounds, shift), b.bounds)),
    );
    return inBoth.length ? agreeing.length / inBoth.length : 0;
  };
  const scored = [...new Set(distances)]
    .filter((distance) => distance * expected[axis] > 0)
    .map((distance) => ({ x: 0, y: 0, [axis]: distance }))
    .map((shift) => ({ shift, score: agreement(shift), error: Math.abs(shift[axis] - expected[axis]) }))
    .filter(({ score }) => score > 0.5);
  const asExpected = scored.find(({ error }) => error <= SLACK);
  return (asExpected ?? scored.sort((a, b) => b.score - a.score || a.error - b.error)[0])?.shift;
}

function shifted(node: ScreenNode, by: Point): ScreenNode {
  return { ...node, bounds: moved(node.bounds, by), children: node.children?.map((child) => shifted(child, by)) };
}

function overlaps(a: ScreenNode, b: ScreenNode): boolean {
  const shared = intersect(a.bounds, b.bounds);
  // A list that renders only the rows in view is as tall as those, so two looks at it share just a few.
  if (a.role === 'list' && b.role === 'list') return Math.min(shared.width, shared.height) > 4 * SLACK;
  const smaller = Math.min(area(a.bounds), area(b.bounds));
  return a.role === b.role && (smaller ? area(shared) > smaller / 2 : isAt(a.bounds, b.bounds));
}

function mergeTwins(first: ScreenNode, second: ScreenNode): ScreenNode {
  // An inner area is scrolled through on its own, so take the look that did that.
  if (first.scroll && second.scroll) return first.scroll.more.length ? second : first;
  // Android cuts a row off at its area's edge, and with that the text that named it.
  const isSecondCut =
    second.bounds.height < first.bounds.height - SLACK || second.bounds.width < first.bounds.width - SLACK;
  const clearer = isSecondCut || (first.point && !second.point) ? first : second;
  return { ...clearer, bounds: union([first.bounds, second.bounds]), children: merge(first.children, second.children) };
}

/** Joins two runs of siblings that overlap. `later` lies further down, or further right. */
function merge(earlier: ScreenNode[] = [], later: ScreenNode[] = []): ScreenNode[] {
  const all = [...earlier];
  const free = new Set(earlier);
  let waiting: ScreenNode[] = [];
  for (const node of later) {
    const twins = earlier.filter((other) => free.has(other) && overlaps(other, node));
    const twin = twins.find((other) => saysTheSame(other, node)) ?? twins[0];
    if (!twin) {
      waiting.push(node);
      continue;
    }
    free.delete(twin);
    all.splice(all.indexOf(twin), 1, ...waiting, mergeTwins(twin, node));
    waiting = [];
  }
  return [...all, ...waiting];
}

/** Leaves out what stayed put while the rest scrolled, such as a sticky header. A row may only look as if it did. */
function withoutSticky(node: ScreenNode, before: ScreenNode[]): ScreenNode {
  const stayed = (child: ScreenNode) =>
    before.some((other) => saysTheSame(other, child) && isAt(other.bounds, child.bounds));
  const children = node.children
    ?.filter((child) => child.role !== 'heading' || !stayed(child))
    .map((child) => (child.role === 'row' ? child : withoutSticky(child, before)));
  return { ...node, children };
}

/**
 * Adds the next look at an area to all that was seen of it so far. An element is the same one when it lies at the same
 * place on the page, so two rows that read alike are both kept. The result has the coordinates of the new look.
 */
export function stitch(page: ScreenNode, looks: { was: ScreenNode; now: ScreenNode }, shift: Point): ScreenNode {
  const seen = shifted(page, shift).children;
  const fresh = withoutSticky(looks.now, named(looks.was)).children;
  return { ...looks.now, children: merge(seen, fresh) };
}
