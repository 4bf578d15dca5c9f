// Keys, text and the `mobile:` gestures.
import { setTimeout as sleep } from 'node:timers/promises';
import { swipe, tap } from '../device/finger.js';
import { centreOf, rect } from '../device/geometry.js';
import { notSimulated, refusal } from '../refusal.js';
import { lineAcross } from '../session/commands.js';

const [BACK, ESCAPE, KEYCODE_A] = [4, 111, 29];
const KEYS = {
  19: 'ArrowUp',
  20: 'ArrowDown',
  21: 'ArrowLeft',
  22: 'ArrowRight',
  61: 'Tab',
  62: 'Space',
  67: 'Backspace',
};
const SYSTEM_KEYS = {
  3: (phone) => phone.goHome(),
  66: (phone) => phone.keyboard.enter(),
  [BACK]: (phone) => phone.back(),
  async [ESCAPE](phone) {
    const { keyboard } = await phone.glance();
    await (keyboard && !keyboard.isClosing ? phone.keyboard.close() : phone.front?.keyboard.press('Escape'));
  },
};

export async function pressKey({ phone }, { keycode }) {
  if (SYSTEM_KEYS[keycode]) return SYSTEM_KEYS[keycode](phone);
  const key = KEYS[keycode] ?? 'abcdefghijklmnopqrstuvwxyz'[keycode - KEYCODE_A];
  if (!key) throw notSimulated(`the key code ${keycode}`);
  return phone.front?.keyboard.press(key);
}

/** A keyboard that is slow to obey Escape gets a Back as well, which by then goes to the app. */
export async function hideKeyboard(session) {
  const isShown = async () => !!(await session.phone.glance()).keyboard;
  if (!(await isShown())) return false;
  for (const keycode of [ESCAPE, BACK]) {
    await pressKey(session, { keycode });
    for (const wait of [0, 500, 500]) if (!(await sleep(wait).then(isShown))) return true;
  }
  throw new Error('The software keyboard cannot be hidden');
}

/** Rewrites the whole value through accessibility. A literal backslash and n at its end press Enter, and stay. */
export async function setText(session, { id, text, replaces }) {
  const { widget } = await session.node(id);
  const { front, keyboard } = session.phone;
  if (widget?.kind === 'slider' && !Number.isNaN(Number(text)))
    return front.call('setValue', { key: id, value: Number(text) });
  if (widget?.kind !== 'field' || widget.isDisabled)
    throw refusal(
      'InvalidElementStateError',
      `Cannot set the element to '${text}'. Did you interact with the correct element?`,
    );
  // What is appended to is what the field shows.
  const shown = widget.type === 'password' ? '•'.repeat(widget.value.length) : widget.value;
  await front.call('setValue', { key: id, value: replaces ? text : shown + text });
  return text.endsWith('\\n') ? keyboard.enter() : undefined;
}

async function pointOf(session, { elementId, x, y }) {
  if (!elementId) return session.toPoints({ x, y });
  const { rect: bounds } = await session.node(elementId);
  if (x === undefined) return centreOf(bounds);
  const offset = session.toPoints({ x, y });
  return { x: bounds.x + offset.x, y: bounds.y + offset.y };
}

async function areaOf(session, { elementId, left, top, width, height }) {
  if (elementId) return (await session.node(elementId)).rect;
  if ([left, top, width, height].includes(undefined))
    throw refusal('InvalidArgumentError', 'The gesture area coordinates must be provided if element id is not set');
  const [corner, size] = [session.toPoints({ x: left, y: top }), session.toPoints({ x: width, y: height })];
  return rect(corner.x, corner.y, [size.x, size.y]);
}

/** @param speed In pixels a second. */
function timeFor(session, [from, to], speed = 13_125) {
  return (1000 * Math.hypot(to.x - from.x, to.y - from.y)) / session.toPoints({ x: speed, y: 0 }).x;
}

export const GESTURES = {
  clickGesture: async (session, target) => tap(session.phone, await pointOf(session, target)),
  async longClickGesture(session, { duration = 500, ...target }) {
    await tap(session.phone, await pointOf(session, target), duration);
  },
  async doubleClickGesture(session, target) {
    const point = await pointOf(session, target);
    await tap(session.phone, point);
    await tap(session.phone, point);
  },
  async swipeGesture(session, { direction, percent, speed, ...area }) {
    const line = lineAcross(await areaOf(session, area), direction, percent);
    await swipe(session.phone, line, { duration: timeFor(session, line, speed) });
  },
  /** @returns Whether it can scroll further. Without a scroll event the server cannot tell, and says no. */
  async scrollGesture(session, { direction, percent, speed, ...area }) {
    const line = lineAcross(await areaOf(session, area), direction, -percent);
    const result = await swipe(session.phone, line, { duration: timeFor(session, line, speed), rest: 250 });
    return session.settings.trackScrollEvents && !!result?.hasMoved && result.hasMore;
  },
};
