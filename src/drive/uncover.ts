import { area as sizeOf, centre, intersect } from '../core/geometry.js';
import { ancestors, type Element, type Screen } from '../screen/screen.js';
import type { Operator } from './operator.js';
import { hasMore, scrollOnce, visiblePart } from './scroll.js';

/** Milliseconds that a keyboard may take to slide away. Until it has, it swallows taps. */
const CLOSING = 3000;

/** Resolves to whether there was a keyboard, and it has gone. */
export async function hideKeyboard(operator: Operator): Promise<boolean> {
  if (!operator.screen.keyboard || !(await operator.send((device) => device.hideKeyboard()))) return false;
  return operator.until(({ keyboard }) => !keyboard, CLOSING);
}

export function isUnderKeyboard({ point, bounds }: Element, { keyboard }: Screen): boolean {
  return !point && keyboard !== undefined && sizeOf(intersect(bounds, keyboard)) > 0;
}

/** Frees an element that no finger can reach: closes the keyboard over it, or scrolls it towards the middle. */
export async function uncover(operator: Operator, element: Element): Promise<void> {
  const wasUnderKeyboard = isUnderKeyboard(element, operator.screen);
  if (wasUnderKeyboard && (await hideKeyboard(operator))) return;
  const area = ancestors(element).find(({ scroll }) => scroll);
  if (!area) return;
  const direction = element.bounds.y < centre(visiblePart(area, operator.screen)).y ? 'up' : 'down';
  // An area that was at its end gets room to scroll further while the keyboard is up.
  if (wasUnderKeyboard || hasMore(area, direction)) await scrollOnce(operator, area, direction);
}
