import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../core/geometry.js';
import type { Chrome } from './chrome.js';
import { unlessDialog } from './dialog.js';

/** Chrome calls it a long press after about 700 ms. */
const HOLD = 900;

/**
 * Chrome never takes a touch from W3C actions for a long press, and ends even a long one with a click. It does for
 * the touches that it makes out of a mouse, as in the device mode of DevTools.
 */
export async function longPress(chrome: Chrome, point: Point): Promise<void> {
  const scale = (await chrome.call(prepareInPage, [HOLD * 3])) ?? 1;
  const finger = { x: Math.round(point.x * scale), y: Math.round(point.y * scale), button: 'left', clickCount: 1 };
  await chrome.send('Emulation.setEmitTouchEventsForMouse', { enabled: true, configuration: 'mobile' });
  await chrome.send('Input.emulateTouchFromMouseEvent', { type: 'mousePressed', ...finger });
  await sleep(HOLD);
  await chrome.send('Input.emulateTouchFromMouseEvent', { type: 'mouseReleased', ...finger }).catch(unlessDialog(null));
  await chrome.send('Emulation.setEmitTouchEventsForMouse', { enabled: false }).catch(unlessDialog(null));
}

/** Once the app has had the event, the browser's own menu is kept away, since no touch could close it. */
function prepareInPage(duration: number): number {
  addEventListener('contextmenu', (event) => event.preventDefault(), { signal: AbortSignal.timeout(duration) });
  return visualViewport?.scale ?? 1;
}
