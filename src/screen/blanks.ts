// Which parts of a picture are blanked, beyond the boxes that hold a secret.
import type { Rect, Size } from '../core/geometry.js';
import type { ScreenNode } from './screen.js';

/** Letters reach a little beyond their box, and a JPEG smears them. */
const MARGIN = 3;
/** Android does not say where a toast is. This many of its heights, above and below, hold it. */
const TOAST_REACH = 1.5;

export function blankFor({ role, bounds: { x, y, width, height } }: ScreenNode, screen: Size): Rect {
  if (role === 'toast')
    return { x: 0, y: y - height * TOAST_REACH, width: screen.width, height: height * (1 + 2 * TOAST_REACH) };
  return { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

/** A picture may be taller than the app's window. */
export function everything({ width, height }: Size): Rect {
  return { x: 0, y: 0, width: 2 * width, height: 2 * height };
}

export function allAround({ x, y, width, height }: Rect, screen: Size): Rect[] {
  const all = everything(screen);
  return [
    { ...all, height: y },
    { ...all, width: x },
    { ...all, x: x + width },
    { ...all, y: y + height },
  ].filter((side) => side.width > 0 && side.height > 0);
}
