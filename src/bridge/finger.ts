import type { Point } from '../core/geometry.js';
import type { Session } from './appium/session.js';

/** Long enough for a list to pick a row up, as many do after half a second. */
export const PICK_UP = 600;

/** One of WebDriver's actions for a pointer. */
export type Motion =
  | { type: 'pointerMove'; x: number; y: number; duration: number }
  | { type: 'pointerDown' | 'pointerUp'; button: 0 }
  | { type: 'pause'; duration: number };

export const DOWN: Motion = { type: 'pointerDown', button: 0 };
export const UP: Motion = { type: 'pointerUp', button: 0 };

export const pause = (duration: number): Motion => ({ type: 'pause', duration });
export const move = ({ x, y }: Point, duration = 0): Motion => ({ type: 'pointerMove', x, y, duration });

/** `scale` is how many of the driver's units make one touch unit. */
export function touch(session: Session, motions: Motion[], scale = 1): Promise<void> {
  const actions = motions.map((motion) =>
    motion.type === 'pointerMove'
      ? { ...motion, x: Math.round(motion.x * scale), y: Math.round(motion.y * scale) }
      : motion,
  );
  const finger = { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions };
  return session.post('/actions', { actions: [finger] });
}
