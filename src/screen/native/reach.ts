// The last pass: finds where a finger reaches each view, and makes the nodes.
import { area, intersect, type Point, type Rect } from '../../core/geometry.js';
import { isControl, type ScreenNode } from '../screen.js';
import { gridOf, type Grid } from './grid.js';
import { bottom, contains, encloses, right } from './rects.js';
import type { Scene, View } from './view.js';

interface Placed {
  view: View;
  node: ScreenNode;
  shown: Rect;
  layer: number;
  /** How many areas it is in. */
  depth: number;
  /** Its number in reading order, and that of its last descendant. */
  first: number;
  last: number;
}

/** The thinnest strip that a finger can be trusted to hit, as a share of the screen's shorter side. */
const FINGER = 10 / 390;
/** From the middle outwards. */
const SPOTS = [0.5, 0.2, 0.8, 0.06, 0.94].flatMap((y) => [0.5, 0.25, 0.75, 0.04, 0.96].map((x) => ({ x, y })));

export function nodesOf(views: View[], { size, covers, keyboard }: Scene): ScreenNode[] {
  const all: Placed[] = [];
  const nodes = place(views, { layer: 0, depth: 0 }, all);
  const obstaclesAt = gridOf(all.filter(({ view }) => isControl(view) || view.layer > 0));
  const finger = Math.min(size.width, size.height) * FINGER;
  const blocked = keyboard ? [...covers, keyboard] : covers;
  for (const each of all) {
    const point = isSliver(each, finger) ? undefined : pointOn(each, blocked, obstaclesAt);
    if (point) each.node.point = point;
  }
  return nodes;
}

function place(views: View[], outer: Pick<Placed, 'layer' | 'depth'>, all: Placed[]): ScreenNode[] {
  const nodes: ScreenNode[] = [];
  for (const view of views) {
    const { role, name, id, bounds, clip } = view;
    const node: ScreenNode = Object.assign({ role, name, bounds }, view.state);
    if (id) node.id = id;
    const layer = outer.layer + view.layer;
    const first = all.length;
    const placed = { view, node, shown: intersect(bounds, clip), layer, depth: outer.depth, first, last: first };
    all.push(placed);
    const depth = outer.depth + Number(role === 'area');
    const children = view.children.length ? place(view.children, { layer, depth }, all) : [];
    placed.last = all.length - 1;
    if (children.length) node.children = children;
    // A bar was kept this far only for what it covers.
    if (role === 'group' && !name && (children.length < 2 || view.layer > 0)) nodes.push(...children);
    else nodes.push(node);
  }
  return nodes;
}

/** Android cuts bounds off at the edge, so that whatever is thin and touches one may be the rim of something larger. */
function isSliver({ shown, view: { clip } }: Placed, finger: number): boolean {
  if (shown.height < finger && (shown.y <= clip.y || bottom(shown) >= bottom(clip))) return true;
  return shown.width < finger && (shown.x <= clip.x || right(shown) >= right(clip));
}

/** A point that touches no other control if there is one, or else one where the others lie beneath. */
function pointOn(target: Placed, blocked: Rect[], obstaclesAt: Grid<Placed>): Point | undefined {
  const { x, y, width, height } = target.shown;
  const matters = (other: Placed) => !holds(other, target) && other.layer >= target.layer && !isFaceOf(target, other);
  let crowded: Point | undefined;
  for (const spot of SPOTS) {
    const point = { x: Math.floor(x + width * spot.x), y: Math.floor(y + height * spot.y) };
    if (blocked.some((cover) => contains(cover, point))) continue;
    const others = obstaclesAt(point, matters);
    if (others.length === 0) return point;
    if (others.every((other) => other.depth > target.depth && !holds(target, other))) return point;
    const cover = others.find((other) => liesOver(other, target));
    if (cover && encloses(cover.shown, target.shown)) return undefined;
    if (cover) continue;
    // No other spot is any freer.
    if (others.every((other) => encloses(other.shown, target.shown))) return point;
    if (target.view.role === 'area' || target.view.role === 'list') return point;
    crowded ??= point;
  }
  return crowded;
}

function holds(outer: Placed, inner: Placed): boolean {
  return outer.first <= inner.first && inner.first <= outer.last;
}

/** A row that is all one button is tapped on that. */
function isFaceOf(row: Placed, other: Placed): boolean {
  return row.view.role === 'row' && holds(row, other) && encloses(other.shown, row.shown);
}

/** Neither platform says what is on top. What stays put lies over what scrolls, and the smaller over the larger. */
function liesOver(other: Placed, target: Placed): boolean {
  if (holds(target, other)) return target.view.role === 'row' || isControl(target.view);
  if (other.layer !== target.layer) return true;
  if (other.depth !== target.depth) return other.depth < target.depth && area(other.shown) < area(target.view.clip) / 2;
  if (!isControl(target.view)) return false;
  const larger = area(target.shown) - area(other.shown);
  return larger === 0 ? other.first > target.first : larger > 0;
}
