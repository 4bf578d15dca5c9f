// Text, keys and the `mobile:` gestures.
import { swipe, tap } from '../device/finger.js';
import { centreOf } from '../device/geometry.js';
import { notSimulated, oneOf, refusal } from '../refusal.js';
import { lineAcross } from '../session/commands.js';
import { neighbourOf } from '../session/widgets.js';

const KEYBOARD_PAGE = 7;
const HID_KEYS = {
  0x29: 'Escape',
  0x2a: 'Backspace',
  0x2b: 'Tab',
  0x4f: 'ArrowRight',
  0x50: 'ArrowLeft',
  0x51: 'ArrowDown',
  0x52: 'ArrowUp',
};

async function type({ phone }, { key }, text) {
  const { front, keyboard } = phone;
  await front.call('focus', key);
  for (const piece of text.split(/([\n\b])/).filter(Boolean)) {
    if (piece === '\n') await keyboard.enter();
    else await (piece === '\b' ? front.keyboard.press('Backspace') : front.keyboard.insertText(piece));
  }
  await phone.glance();
}

function slide({ phone }, { key, min, max }, text) {
  const share = Number(text);
  if (!(share >= 0 && share <= 1)) throw refusal('InvalidArgumentError', 'Value of slider should be in 0..1 range');
  return phone.front.call('setValue', { key, value: min + share * (max - min) });
}

function turn({ phone }, { key, options }, value) {
  if (options.includes(value)) return phone.front.call('setValue', { key, value });
  throw refusal(
    'InvalidElementStateError',
    `Requested adjust to value '${value}' which is not one of the possible values ${options.join(', ')} for the picker wheel`,
  );
}

/** What send-keys does, by kind of widget. */
const SETTERS = { field: type, slider: slide, wheel: turn };

export async function setValue(session, text, id) {
  const { widget } = await session.node(id);
  const set = session.phone.prompts.length === 0 && !widget?.isDisabled && SETTERS[widget?.kind];
  if (!set) throw refusal('InvalidElementStateError', 'Neither element nor any descendant has keyboard focus.');
  await set(session, widget, [text].flat().join(''));
}

export async function clear(session, id) {
  const { widget } = await session.node(id);
  if (widget?.kind !== 'field') throw refusal('InvalidElementStateError', `'${id}' cannot be cleared of its text`);
  if (!widget.value) return;
  await session.phone.front.call('focus', id);
  await session.phone.front.call('setValue', { key: id, value: '' });
}

async function frameOf(session, elementId) {
  return elementId ? (await session.node(elementId)).rect : session.phone.frame.window;
}

async function pointOf(session, { elementId, x, y }) {
  const frame = await frameOf(session, elementId);
  return x === undefined ? centreOf(frame) : { x: frame.x + x, y: frame.y + y };
}

async function press(session, target, hold) {
  const point = await pointOf(session, target);
  await session.gesture(() => tap(session.phone, point, hold));
}

export const INPUT_METHODS = {
  tap: (session, target) => press(session, target),
  touchAndHold: (session, { duration, ...target }) => press(session, target, duration * 1000),
  async doubleTap(session, target) {
    const point = await pointOf(session, target);
    await session.gesture(() => tap(session.phone, point).then(() => tap(session.phone, point)));
  },
  async swipe(session, { direction, velocity = 1500, elementId }) {
    const line = lineAcross(await frameOf(session, elementId), direction, 0.4);
    const duration = (1000 * Math.hypot(line[1].x - line[0].x, line[1].y - line[0].y)) / velocity;
    await session.gesture(() => swipe(session.phone, line, { duration }));
  },
  async scroll(session, { direction, distance = 0.5, elementId }) {
    if (!direction) throw notSimulated('a scroll to an element');
    const line = lineAcross(await frameOf(session, elementId), direction, -Math.min(distance, 0.75));
    await session.gesture(() => swipe(session.phone, line, { duration: 500, rest: 200 }));
  },
  async dragFromToForDuration(session, { fromX, fromY, toX, toY, elementId }) {
    const line = [
      await pointOf(session, { elementId, x: fromX, y: fromY }),
      await pointOf(session, { elementId, x: toX, y: toY }),
    ];
    await session.gesture(() => swipe(session.phone, line, { duration: 500, rest: 200 }));
  },
  async selectPickerWheelValue(session, { elementId, order }) {
    const { widget } = await session.node(elementId);
    if (widget?.kind !== 'wheel')
      throw refusal('InvalidArgumentError', 'The element is expected to be a valid Picker Wheel control');
    const value = neighbourOf(widget, oneOf(['next', 'previous'], order, 'order') === 'next' ? 1 : -1);
    if (!value)
      throw refusal('InvalidElementStateError', 'Picker wheel value has not been changed after 2 seconds timeout');
    await turn(session, widget, value);
  },
  /** It can only tap a key that has one of these names. */
  async hideKeyboard({ phone }, { keys = [] }) {
    const { keyboard } = await phone.glance();
    await keyboard?.buttons.find(({ text, isAction }) => isAction && [...keys, 'done'].includes(text))?.press();
    const after = (await phone.glance()).keyboard;
    if (!after || after.isClosing) return;
    throw refusal(
      'InvalidElementStateError',
      'Did not know how to dismiss the keyboard. Try to dismiss it in the way supported by your application under test.',
    );
  },
  pressButton({ phone }, { name }) {
    return oneOf(['home', 'volumeup', 'volumedown'], name.toLowerCase(), 'button') === 'home'
      ? phone.goHome()
      : undefined;
  },
  performIoHidEvent({ phone }, { page, usage }) {
    if (page !== KEYBOARD_PAGE || !HID_KEYS[usage]) throw notSimulated(`the HID event ${page}/${usage}`);
    return phone.front?.keyboard.press(HID_KEYS[usage]);
  },
  /** It affects only iPads. */
  keys: () => {},
};
