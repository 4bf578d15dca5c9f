import { DeviceError } from '../../core/errors.js';
import type { Point } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import { touch } from '../finger.js';
import type { Chrome } from './chrome.js';
import { press } from './keyboard.js';
import type { ReaderGlobal } from './reader.js';
import { gestures } from './touch.js';

/** Chrome does not report a shorter move, which the keys make instead. */
const SHORTEST_STROKE = 20;
const MOST_ROUNDS = 6;
const MOST_PRESSES = 200;

interface Slider {
  value: number;
  min: number;
  max: number;
  /** Known beforehand only for a native slider. */
  step?: number;
  /** Where the thumb is at `min`, and at `max`. */
  ends: [Point, Point];
  keys: { less: Key; more: Key };
}

/** A finger takes the thumb near the value, and the arrow keys the rest of the way. */
export async function slide(chrome: Chrome, point: Point, wanted: number): Promise<void> {
  const inspect = async (afterInput: boolean) => {
    const slider = await chrome.call(inspectInPage, [point, afterInput], [endsOf, trackOf]);
    if (!slider) throw new DeviceError('The slider is gone.');
    return slider;
  };
  let slider = await inspect(false);
  const goal = Math.min(slider.max, Math.max(slider.min, wanted));
  const [from, to] = [placeOf(slider, slider.value), placeOf(slider, goal)];
  if (Math.hypot(to.x - from.x, to.y - from.y) >= SHORTEST_STROKE) {
    await touch(chrome.session, gestures.slide(from, to));
    slider = await inspect(true);
  }
  let { step } = slider;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const gap = goal - slider.value;
    // Rounding down a tie keeps the thumb from going to and fro around a value between two steps.
    const presses = step ? Math.min(MOST_PRESSES, Math.ceil(Math.abs(gap) / step - 0.5001)) : Number(gap !== 0);
    if (presses <= 0) return;
    await press(chrome, gap > 0 ? slider.keys.more : slider.keys.less, presses);
    const before = slider.value;
    slider = await inspect(true);
    if (slider.value === before) return;
    step = Math.abs(slider.value - before) / presses;
  }
}

function placeOf({ min, max, ends: [start, end] }: Slider, value: number): Point {
  const part = (value - min) / (max - min || 1);
  return { x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part };
}

/** Also gives it the focus, for the keys. */
async function inspectInPage(point: Point, afterInput: boolean): Promise<Slider | undefined> {
  const found = (globalThis as ReaderGlobal).__mobileAgent?.elementAt(point);
  if (!found?.isConnected) return undefined;
  const selector = 'input[type=range], [role=slider]';
  const inner = found.matches(selector) ? found : (found.shadowRoot ?? found).querySelector(selector);
  const slider = (inner ?? found) as HTMLElement;
  const input = slider.localName === 'input' ? (slider as HTMLInputElement) : undefined;
  // A component writes its new value to the DOM in the next frame.
  if (afterInput && !input) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  slider.focus({ preventScroll: true });
  const number = (name: string, fallback: number) => {
    const parsed = parseFloat(slider.getAttribute(input ? name : `aria-value${name}`) ?? '');
    return Number.isNaN(parsed) ? fallback : parsed;
  };
  const ends = endsOf(slider);
  const across: Slider['keys'] =
    ends[0].x < ends[1].x ? { less: 'left', more: 'right' } : { less: 'right', more: 'left' };
  return {
    value: input?.valueAsNumber ?? number('now', 0),
    min: number('min', 0),
    max: number('max', 100),
    step: input && input.step !== 'any' ? number('step', 1) : undefined,
    ends,
    keys: ends[0].x === ends[1].x ? { less: 'down', more: 'up' } : across,
  };
}

function endsOf(slider: Element): [Point, Point] {
  const box = trackOf(slider);
  for (
    let frame = slider.ownerDocument.defaultView?.frameElement;
    frame;
    frame = frame.ownerDocument.defaultView?.frameElement
  ) {
    const { x, y } = frame.getBoundingClientRect();
    box.x += x + frame.clientLeft;
    box.y += y + frame.clientTop;
  }
  // A native thumb stays inside the track, so its middle stops short of the ends.
  const inset = slider.localName === 'input' ? 8 : 0;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const ends: [Point, Point] =
    box.height > box.width
      ? [
          { x, y: box.bottom - inset },
          { x, y: box.top + inset },
        ]
      : [
          { x: box.left + inset, y },
          { x: box.right - inset, y },
        ];
  return box.height <= box.width && getComputedStyle(slider).direction === 'rtl' ? [ends[1], ends[0]] : ends;
}

/** The role is often on the thumb. The track is then the nearest box around it that is much longer. */
function trackOf(slider: Element): DOMRect {
  const own = slider.getBoundingClientRect();
  const [long, short] = [Math.max(own.width, own.height), Math.min(own.width, own.height)];
  if (slider.localName === 'input' || long > 2.5 * short) return own;
  const outside = (inner: Element) => inner.parentElement ?? (inner.getRootNode() as Partial<ShadowRoot>).host;
  for (let outer = outside(slider); outer; outer = outside(outer)) {
    const box = outer.getBoundingClientRect();
    if (box.width > 2.5 * long && box.width > box.height) return new DOMRect(box.x, own.y, box.width, own.height);
    if (box.height > 2.5 * long) return new DOMRect(own.x, box.y, own.width, box.height);
  }
  return own;
}
