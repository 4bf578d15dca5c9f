import { intersect, type Direction, type Rect } from '../../../../core/geometry.js';
import type { ScreenNode } from '../../../../screen/screen.js';
import { styleOf } from '../dom/tree.js';

type Scroll = ScreenNode['scroll'];

/** Where things can show, by how they are positioned: an ancestor clips only what it is the containing block of. */
export interface Clips {
  flow: Rect;
  absolute: Rect;
  fixed: Rect;
}

/** Layout rounds, which leaves a pixel or two to scroll in boxes that are meant to fit. */
const SLACK = 2;
const ENDLESS = 1e7;

export function clipsOf(view: Rect): Clips {
  return { flow: view, absolute: view, fixed: view };
}

export function clipFor(element: Element, clips: Clips): Rect {
  const { position } = styleOf(element);
  return position === 'fixed' || position === 'absolute' ? clips[position] : clips.flow;
}

export function clipsWithin(element: Element, box: Rect, clips: Clips): Clips {
  const style = styleOf(element);
  const own = clipFor(element, clips);
  const flow =
    style.display === 'inline' || givesOverflowToPage(element) ? own : intersect(own, overflowClip(style, box));
  const holdsFixed = style.transform !== 'none' || /paint|layout|strict|content/.test(style.contain);
  const holdsAbsolute = holdsFixed || style.position !== 'static';
  return { flow, absolute: holdsAbsolute ? flow : clips.absolute, fixed: holdsFixed ? flow : clips.fixed };
}

function overflowClip({ overflowX, overflowY, contain }: CSSStyleDeclaration, box: Rect): Rect {
  if (/paint|strict|content/.test(contain)) return box;
  const across = overflowX === 'visible' ? { x: -ENDLESS, width: 2 * ENDLESS } : {};
  const along = overflowY === 'visible' ? { y: -ENDLESS, height: 2 * ENDLESS } : {};
  return { ...box, ...across, ...along };
}

/** The overflow of the root applies to the viewport, and so does the body's if the root sets none. */
function givesOverflowToPage(element: Element): boolean {
  const { documentElement, body } = element.ownerDocument;
  return element === documentElement || (element === body && styleOf(documentElement).overflow === 'visible');
}

export function scrollOf(element: Element): Scroll {
  const { overflowX, overflowY } = styleOf(element);
  const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';
  if (!(scrolls(overflowX) || scrolls(overflowY)) || givesOverflowToPage(element)) return undefined;
  const shown = {
    x: element.scrollLeft,
    y: element.scrollTop,
    width: element.clientWidth,
    height: element.clientHeight,
  };
  return scrollState(element, shown, { across: scrolls(overflowX), along: scrolls(overflowY) });
}

export function scrollOfPage({ documentElement, body, scrollingElement, defaultView }: Document): Scroll {
  const view = defaultView?.visualViewport;
  if (!view) return undefined;
  const { overflowX, overflowY } = styleOf(body && givesOverflowToPage(body) ? body : documentElement);
  const scrolls = (overflow: string) => overflow !== 'hidden' && overflow !== 'clip';
  const shown = { x: view.pageLeft, y: view.pageTop, width: view.width, height: view.height };
  return scrollState(scrollingElement ?? documentElement, shown, {
    across: scrolls(overflowX),
    along: scrolls(overflowY),
  });
}

function scrollState(element: Element, shown: Rect, { across, along }: { across: boolean; along: boolean }): Scroll {
  const { direction, flexDirection } = styleOf(element);
  const spareX = across ? element.scrollWidth - shown.width : 0;
  const spareY = along ? element.scrollHeight - shown.height : 0;
  // Content that starts at the right or the bottom has offsets from zero downwards.
  const left = direction === 'rtl' || flexDirection === 'row-reverse' ? spareX + shown.x : shown.x;
  const up = flexDirection === 'column-reverse' ? spareY + shown.y : shown.y;
  const room: [Direction, number][] = [
    ['up', along ? up : 0],
    ['down', spareY - up],
    ['left', across ? left : 0],
    ['right', spareX - left],
  ];
  const more = room.filter(([, distance]) => distance > SLACK).map(([side]) => side);
  return more.length > 0 ? { more, offset: { x: Math.round(left), y: Math.round(up) } } : undefined;
}
