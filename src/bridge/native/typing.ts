import { setTimeout as sleep } from 'node:timers/promises';
import { DeviceError } from '../../core/errors.js';
import type { Rect } from '../../core/geometry.js';
import { flatten, type ScreenNode, type ScreenSource } from '../../screen/screen.js';
import { withoutTypedText } from '../appium/endpoint.js';
import type { Touchable } from '../device.js';
import { gestures } from './gestures.js';
import type { NativePhone } from './phone.js';
import { coincide } from './units.js';

/** How long a field may take to get the focus after a tap, and a box of a code to pass it on. */
const FOCUS = { take: 2000, passOn: 600, poll: 50 };
const FEWEST_BOXES = 4;

export async function type(phone: NativePhone, field: Touchable, text: string): Promise<void> {
  try {
    const before = fieldsOf(await phone.reader.latest());
    const element = await focusOn(phone, field, before);
    if (text && isCodeBox(field, before)) await fillBoxes(phone, element, text);
    else await phone.input.write(element, text);
  } catch (error) {
    throw withoutTypedText(error);
  }
}

async function focusOn(phone: NativePhone, field: Touchable, before: ScreenNode[]): Promise<string> {
  const { remote, input, reader } = phone;
  const isAtField = async (element: string) => {
    const bounds = await remote.boundsOf(element);
    return bounds !== undefined && coincide(bounds, field.bounds);
  };
  const kept = await input.focus();
  // A second tap would open the menu for pasting.
  if (kept && (await isAtField(kept))) return kept;
  await remote.touch(gestures.tap(field.point));
  const isMeant = async (element: string) => {
    if (await isAtField(element)) return true;
    const screen = await reader.settle();
    const now = fieldAt(screen, await remote.boundsOf(element));
    // The keyboard may have pushed the field away, or the app has opened a new one, as a search box does.
    return now !== undefined && (areAlike(now, field) || !before.some((other) => areAlike(now, other)));
  };
  const element = await nextFocus(phone, { from: kept, timeout: FOCUS.take }, isMeant);
  if (element) return element;
  // A field that had the focus all along may have been measured while it moved.
  if (kept && (await isAtField(kept))) return kept;
  throw new DeviceError('The field does not take text: it is read-only, disabled or gone.');
}

/** Waits for the focus to leave an element for one that passes the test. */
async function nextFocus(
  { input }: NativePhone,
  { from, timeout }: { from: string | undefined; timeout: number },
  test: (element: string) => Promise<boolean> = async () => true,
): Promise<string | undefined> {
  const deadline = performance.now() + timeout;
  for (let isLate = false; !isLate; await sleep(FOCUS.poll)) {
    isLate = performance.now() >= deadline;
    const element = await input.focus();
    if (element && element !== from && (await test(element))) return element;
  }
  return undefined;
}

/** Each box takes one character and passes the focus on. One that keeps the focus is an ordinary field after all. */
async function fillBoxes(phone: NativePhone, first: string, text: string): Promise<void> {
  const characters = Array.from(text);
  let box = first;
  for (const [index, character] of characters.entries()) {
    await phone.input.write(box, character);
    if (index === characters.length - 1) return;
    const next = await nextFocus(phone, { from: box, timeout: FOCUS.passOn });
    if (!next) return phone.input.write(box, characters.slice(index).join(''));
    box = next;
  }
}

function isCodeBox({ bounds }: ScreenNode, fields: ScreenNode[]): boolean {
  const inRow = fields.filter((other) => coincide({ ...other.bounds, x: bounds.x }, bounds));
  return inRow.length >= FEWEST_BOXES && bounds.width < 2 * bounds.height;
}

function fieldsOf({ nodes }: ScreenSource): ScreenNode[] {
  return flatten(nodes).filter(({ role }) => role === 'field');
}

function fieldAt(screen: ScreenSource, bounds: Rect | undefined): ScreenNode | undefined {
  return bounds && fieldsOf(screen).find((field) => coincide(field.bounds, bounds));
}

function areAlike(a: ScreenNode, b: ScreenNode): boolean {
  return a.id === b.id && (a.name || a.hint) === (b.name || b.hint) && a.secure === b.secure;
}
