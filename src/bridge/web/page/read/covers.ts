// What lies on top at a point of the screen.
import { area, intersect, type Point, type Rect } from '../../../../core/geometry.js';
import { boxOf, isPainted, originOf, viewport } from '../dom/boxes.js';
import { isTag, lineage, shadowOf, styleOf } from '../dom/tree.js';
import { isDialog } from './messages.js';

export interface Cover {
  box: Rect;
  /** A backdrop, a sheet or a page. What is under a toast or a bar is still there for a person. */
  hides: boolean;
  /** It draws nothing, as a link stretched over its card. */
  sheer: boolean;
}

const SHEET_SHARE = 1 / 3;

export function topmostAt(point: Point, root: Document | ShadowRoot = document): Element | undefined {
  const origin = originOf(root.ownerDocument ?? root);
  const hit = root.elementFromPoint(point.x - origin.x, point.y - origin.y);
  if (!hit || hit.getRootNode() !== root) return hit ?? undefined;
  const inner = isTag(hit, 'iframe') ? hit.contentDocument : shadowOf(hit);
  return (inner && topmostAt(point, inner)) ?? hit;
}

/** What keeps a finger from `element` when it meets `hit`, if anything does. */
export function coverOf(element: Element, hit: Element): Cover | undefined {
  const [ours, theirs] = [lineage(element), lineage(hit)];
  const shared = theirs.findIndex((each) => ours.includes(each));
  const branch = theirs.slice(0, shared);
  const ownBranch = ours.slice(0, ours.length - (theirs.length - shared));
  if (branch.length === 0) return undefined;
  // What is fixed is no part of the area or the page that it is written in.
  if (ownBranch.length === 0 && !(isTag(element, 'html') && branch.some(isFixed))) return undefined;
  if (styleOf(element).pointerEvents === 'none' && isAbove(ownBranch, branch)) return undefined;
  const painted = branch.filter(isPainted);
  const boxes = [hit, ...painted].map((each) =>
    each.matches(':modal') ? viewport() : intersect(boxOf(each), viewport()),
  );
  const box = boxes.reduce((largest, each) => (area(each) > area(largest) ? each : largest));
  const sheer = painted.length === 0;
  // A pane of glass takes every tap and hides nothing. A page with no background still has something on it.
  const isGlass = sheer && branch.every((each) => !each.textContent.trim() && !shadowOf(each));
  const hides = (area(box) > area(viewport()) * SHEET_SHARE && !isGlass) || branch.some(isDialog);
  return { box, hides, sheer };
}

function isFixed(element: Element): boolean {
  return styleOf(element).position === 'fixed';
}

/** Hit tests pass through what takes no pointer events, so the order of painting has to be worked out. */
function isAbove(ours: Element[], theirs: Element[]): boolean {
  const [ourLevel, theirLevel] = [levelOf(ours), levelOf(theirs)];
  if (ourLevel !== theirLevel) return ourLevel > theirLevel;
  const [our, their] = [ours.at(-1), theirs.at(-1)];
  return !our || !their || !(our.compareDocumentPosition(their) & Node.DOCUMENT_POSITION_FOLLOWING);
}

function levelOf(branch: Element[]): number {
  if (branch.some((element) => element.matches(':modal'))) return Infinity;
  const styles = branch.map(styleOf);
  const stacked = styles.findLast(({ zIndex }) => zIndex !== 'auto');
  if (stacked) return Number(stacked.zIndex);
  return styles.some(({ position }) => position !== 'static') ? 0 : -0.5;
}
