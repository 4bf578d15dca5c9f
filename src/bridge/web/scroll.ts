import type { Direction, Point } from '../../core/geometry.js';
import { STROKES } from '../stroke.js';
import type { Chrome } from './chrome.js';

/** A finger moves this far before Chrome starts to scroll. Any stroke is longer, so none is taken for a tap. */
const SLOP = 15;

/**
 * Chrome works out a fling from the times on the touch events. W3C actions would have to wait for the finger to rest;
 * these events say that it has rested, which halves the time. Input.synthesizeScrollGesture is slower still, and does
 * not scroll under mobile emulation.
 */
export async function scroll(chrome: Chrome, from: Point, by: { direction: Direction; distance: number }) {
  const { x, y } = STROKES[by.direction];
  const length = Math.max(by.distance, 1) + SLOP;
  const now = Date.now() / 1000;
  const events = [
    { type: 'touchStart', touchPoints: [from], timestamp: now - 0.25 },
    { type: 'touchMove', touchPoints: [{ x: from.x + x * length, y: from.y + y * length }], timestamp: now - 0.15 },
    { type: 'touchEnd', touchPoints: [], timestamp: now },
  ];
  for (const event of events) await chrome.send('Input.dispatchTouchEvent', event);
}
