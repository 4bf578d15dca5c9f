import { onOneLine, type Direction } from '../../../core/geometry.js';
import type { ScreenNode } from '../../screen.js';
import { areSideBySide } from '../rects.js';
import type { View } from '../view.js';

function isSideways({ kind, id, children, bounds }: View, parentKind: string): boolean {
  if (/Horizontal|Pager|Gallery/.test(kind) || id === 'workspace' || parentKind.includes('Pager')) return true;
  if (/(Scroll|List|Web)View$/.test(kind)) return false;
  const [first, second] = children;
  if (!first || !second || !areSideBySide(first.bounds, second.bounds)) return false;
  // One line of a grid can be all that shows, but it does not fill a view that is wider than it is tall.
  const isStrip = bounds.width > bounds.height || first.bounds.height > bounds.height * 0.9;
  return isStrip && children.every((child) => onOneLine(child.bounds, first.bounds));
}

/** `actions` is there under the setting `includeA11yActionsInPageSource`. A view offers only the scrolls that it can do. */
export function scrollOf(view: View, actions: string | undefined, parentKind: string): ScreenNode['scroll'] {
  const offers = (way: string) => actions?.includes(`ACTION_SCROLL_${way.toUpperCase()}`);
  const named = (['up', 'down', 'left', 'right'] as const).filter(offers);
  if (named.length) return { more: named };
  // Forward is to the left in a right-to-left layout, of which the source says nothing.
  if (isSideways(view, parentKind)) return { more: ['left', 'right'], isGuess: true };
  const more: Direction[] = [];
  if (offers('backward')) more.push('up');
  if (offers('forward')) more.push('down');
  return more.length ? { more } : { more: ['up', 'down'], isGuess: true };
}
