import { elementAt, lineage } from './dom.js';
import { isRightToLeft } from './system.js';

/** What follows a finger by itself, and the axes on which it does. */
const DRAGGABLE = { x: 'ion-range, [type=range], ion-item-sliding, ion-toggle, [data-drag]', y: '[data-drag]' };
const MODAL = 'ion-modal, ion-alert, ion-action-sheet, dialog, [data-sheet]';

export function scrolls(element, { overflowX, overflowY } = getComputedStyle(element)) {
  if (!/auto|scroll/.test(overflowX + overflowY)) return false;
  const { x, y } = scrollOf(element);
  return x.max > 0 || y.max > 0;
}

export function scrollOf(element) {
  const max = element.scrollWidth - element.clientWidth;
  return {
    // From right to left, scrollLeft runs from -max to 0.
    x: { at: element.scrollLeft + (isRightToLeft(element) ? max : 0), max },
    y: { at: element.scrollTop, max: element.scrollHeight - element.clientHeight },
  };
}

/** What a finger that starts on this element scrolls. Undefined when the drag is the app's own to handle. */
export function scrollerOf(start, axis) {
  for (const element of lineage(start)) {
    if (element.matches(DRAGGABLE[axis])) return undefined;
    const isPage = element === document.documentElement;
    if ((isPage || scrolls(element)) && scrollOf(element)[axis].max > 0) return element;
    if (element.matches(MODAL)) return undefined;
  }
  return undefined;
}

/**
 * Scrolls as a drag does, and then glides on by `fling`. Chromium's own gestures take real time, and where they end
 * depends on the machine's load.
 */
export function drag({ from, axis, distance, fling }) {
  const scroller = scrollerOf(elementAt(from), axis);
  if (!scroller) return undefined;
  const side = axis === 'x' ? 'left' : 'top';
  const before = scrollOf(scroller)[axis].at;
  scroller.scrollBy({ [side]: distance, behavior: 'instant' });
  const { at, max } = scrollOf(scroller)[axis];
  if (fling) scroller.scrollBy({ [side]: fling, behavior: 'smooth' });
  return { hasMoved: at !== before, hasMore: distance > 0 ? at < max - 1 : at > 0 };
}
