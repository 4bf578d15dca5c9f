import type { Touchable } from '../bridge/device.js';
import { describeElement } from '../screen/describe.js';
import type { Element } from '../screen/screen.js';

/** Milliseconds that an action waits for a control to answer, before it gives up. */
export const WAIT = 5000;

/** The screen does not allow the action. The device is fine. */
export class Refusal extends Error {}

export function touchable(element: Element | undefined): Element & Touchable {
  if (!element?.point) throw new Refusal(`${element ? describeElement(element) : 'The element'} cannot be reached`);
  return { ...element, point: element.point };
}
