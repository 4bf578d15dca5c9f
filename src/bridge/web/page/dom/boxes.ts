import { area, intersect, type Point, type Rect } from '../../../../core/geometry.js';
import { isTag, styleOf } from './tree.js';

const FAINTEST = 0.05;
/** Smaller than this, a box is a trick to hide something from all but screen readers. */
const SPECK = 2;
const PAGE_SHARE = 0.7;

/** The part of a page that shows. A phone lays a page that is too wide out in full, and pans over it. */
export function viewport(): Rect {
  return { x: 0, y: 0, width: visualViewport?.width ?? innerWidth, height: visualViewport?.height ?? innerHeight };
}

/** Where a document's own coordinates start in the top frame. */
export function originOf(page: Document): Point {
  const frame = page === document ? undefined : page.defaultView?.frameElement;
  if (!frame) return { x: -(visualViewport?.offsetLeft ?? 0), y: -(visualViewport?.offsetTop ?? 0) };
  const [{ x, y }, { paddingLeft, paddingTop }] = [boxOf(frame), styleOf(frame)];
  return { x: x + frame.clientLeft + parseFloat(paddingLeft), y: y + frame.clientTop + parseFloat(paddingTop) };
}

export function inTopFrame({ x, y, width, height }: DOMRect, page: Document): Rect {
  const origin = originOf(page);
  return { x: x + origin.x, y: y + origin.y, width, height };
}

export function boxOf(element: Element): Rect {
  return inTopFrame(element.getBoundingClientRect(), element.ownerDocument);
}

/** One box for each line of an inline element, whose overall box takes in its neighbours too. */
export function linesOf(element: Element): Rect[] {
  return [...element.getClientRects()].map((line) => inTopFrame(line, element.ownerDocument));
}

export function overlaps(a: Rect, b: Rect): boolean {
  const { width, height } = intersect(a, b);
  return width >= 1 && height >= 1;
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return area(intersect(outer, inner)) >= area(inner) - 1;
}

export function isSpeck({ width, height }: Rect): boolean {
  return width < SPECK || height < SPECK;
}

export function isPageSized({ height }: Rect): boolean {
  return height > viewport().height * PAGE_SHARE;
}

export function isOutOfFlow(element: Element): boolean {
  return ['fixed', 'absolute'].includes(styleOf(element).position);
}

function isTransparent(element: Element): boolean {
  return Number(styleOf(element).opacity) < FAINTEST;
}

export function isPainted(element: Element): boolean {
  const { backgroundColor, backgroundImage } = styleOf(element);
  const filled = !/^rgba\(.*, 0\)$/.test(backgroundColor) || backgroundImage !== 'none';
  return (filled || isTag(element, 'img', 'canvas', 'video', 'iframe')) && !isTransparent(element);
}

/** Whether the element and all inside it are kept from sight, wherever the page is scrolled to. */
export function isHidden(element: Element): boolean {
  const style = styleOf(element);
  if (style.display === 'none') return true;
  if (style.display === 'contents') return false;
  // A see-through input laid over a drawing of one is what the finger really meets.
  if (isTransparent(element)) return !isTag(element, 'input', 'select') || isSpeck(boxOf(element));
  if (/^inset\((50|100)%/.test(style.clipPath) || /^rect\(([01]px,? ?){4}\)/.test(style.clip)) return true;
  return style.overflow !== 'visible' && isOutOfFlow(element) && isSpeck(boxOf(element));
}

/** Whether the element itself takes up room that a person could see or touch. */
export function isDrawn(element: Element): boolean {
  if (isHidden(element) || styleOf(element).visibility !== 'visible') return false;
  const box = boxOf(element);
  const exiled = isOutOfFlow(element) && box.x + box.width < -innerWidth;
  return !isSpeck(box) && !exiled;
}
