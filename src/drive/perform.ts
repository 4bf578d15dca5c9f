import type { Touchable } from '../bridge/device.js';
import { subjectsOf, type Action } from '../core/actions.js';
import { centre, UNIT, type Direction, type Point, type Rect } from '../core/geometry.js';
import type { Marks } from '../core/record.js';
import { normalize, quote } from '../core/text.js';
import { labelOf } from '../screen/context.js';
import { describeElement, describeSome, fingerprint } from '../screen/describe.js';
import { diff } from '../screen/diff.js';
import { contains } from '../screen/pattern.js';
import { ancestors, type Element, type Screen } from '../screen/screen.js';
import { attach, type Tray } from './attach.js';
import { codeInputOn, enterCode } from './code.js';
import { setDate } from './dates/set-date.js';
import type { Operator } from './operator.js';
import { Refusal, touchable, WAIT } from './refusal.js';
import { areaToScroll, scrollOnce, seek, visiblePart } from './scroll.js';
import { hideKeyboard } from './uncover.js';

/** A stroke over most of a box, clear of the screen's edges, where the system has gestures of its own. */
function stroke(box: Rect, direction: Direction): [Point, Point] {
  const { x, y } = centre(box);
  const end = { x: UNIT[direction].x * box.width * 0.35, y: UNIT[direction].y * box.height * 0.3 };
  return [
    { x: x - end.x, y: y - end.y },
    { x: x + end.x, y: y + end.y },
  ];
}

/** A swipe on a text means the row that it is in. */
function swipeOf({ on, direction }: { on?: Element; direction: Direction }, screen: Screen): [Point, Point] {
  const row = on && [on, ...ancestors(on)].find(({ role }) => role === 'row');
  const element = on?.role === 'text' || on?.role === 'heading' ? (row ?? on) : on;
  return stroke(element ? visiblePart(element, screen) : { x: 0, y: 0, ...screen.size }, direction);
}

/** What to draw on the picture that is taken before the action. */
export function marksOf(action: Action<Element>, screen: Screen): Marks {
  const elements = subjectsOf(action);
  const boxes = elements.map((element) => visiblePart(element, screen));
  // All of it and no point, which would tell a digit.
  if (action.do === 'enterCode') return { boxes: [codeInputOn(screen)?.bounds ?? []].flat(), path: [] };
  if (action.do === 'swipe') return { boxes, path: swipeOf(action, screen) };
  if (action.do === 'tapAt') return { boxes, path: [{ x: action.x, y: action.y }] };
  return { boxes, path: action.do === 'scroll' ? [] : elements.flatMap(({ point }) => point ?? []) };
}

function sameWords(a: string, b: string): boolean {
  return normalize(a).trim().toLowerCase() === normalize(b).trim().toLowerCase();
}

async function choose(operator: Operator, picker: Element & Touchable, wanted: string): Promise<void> {
  const set = (option: string) =>
    operator.send((device) => device.choose(picker, operator.mask.secrets.privacy.reveal(option)));
  if (picker.isWheel) return set(wanted);
  if (picker.options) {
    const option = picker.options.find((each) => sameWords(each, wanted));
    if (option === undefined)
      throw new Refusal(`It has no option ${quote(wanted)}, only ${JSON.stringify(picker.options)}`);
    return set(option);
  }
  const closed = operator.screen;
  const offered = (screen: Screen) => diff(closed, screen).appeared.filter((element) => element.point);
  const isWanted = (element: Element) =>
    sameWords(element.name, wanted) && element.role !== 'heading' && element.role !== 'dialog';
  await operator.send((device) => device.tap(picker.point));
  if (!(await operator.until((screen) => offered(screen).length > 0, WAIT))) throw new Refusal('It did not open');
  await seek(operator, (screen) => offered(screen).some(isWanted));
  const option = offered(operator.screen).find(isWanted);
  if (!option)
    throw new Refusal(`It opened with no option ${quote(wanted)}: ${describeSome(offered(operator.screen), 12)}`);
  await operator.send((device) => device.tap(touchable(option).point));
}

async function slide(operator: Operator, slider: Element & Touchable, text: string): Promise<void> {
  const value = text.trim() === '' ? Number.NaN : Number(text);
  const { range } = slider;
  if (slider.role !== 'slider') throw new Refusal(`${describeElement(slider)} is not a slider`);
  if (!Number.isFinite(value) || (range && (value < range.min || value > range.max)))
    throw new Refusal(`${quote(text)} is not a number${range ? ` from ${range.min} to ${range.max}` : ''}`);
  await operator.send((device) => device.slide(slider, value));
}

async function scroll(operator: Operator, on: Element | undefined, direction: Direction): Promise<void> {
  const area = areaToScroll(operator.screen, on, direction);
  if (!area) throw new Refusal(`There is nothing more to scroll ${direction} to`);
  await scrollOnce(operator, area, direction);
}

async function scrollTo(operator: Operator, text: string): Promise<void> {
  const shows = (screen: Screen) =>
    screen.elements.some((element) => element.point && contains(labelOf(element), text));
  if (!(await seek(operator, shows))) throw new Refusal('No such text is anywhere on this page');
}

function type(operator: Operator, field: Element & Touchable, text: string): Promise<void> {
  if (field.role !== 'field') throw new Refusal(`${describeElement(field)} is not a field`);
  return operator.send((device) => device.type(field, text));
}

function tapAt(operator: Operator, { x, y }: Point): Promise<void> {
  const { width, height } = operator.screen.size;
  if (x < 0 || y < 0 || x >= width || y >= height)
    throw new Refusal(`That is outside the screen, which is ${width} by ${height}`);
  return operator.send((device) => device.tap({ x, y }));
}

/** Does one action, whose texts have their vars filled in. It does not wait for the effect. */
export async function perform(operator: Operator, action: Action<Element>, tray?: Tray): Promise<void> {
  const { screen } = operator;
  switch (action.do) {
    case 'tap':
    case 'doubleTap':
    case 'longPress': {
      const { point } = touchable(action.on);
      return operator.send((device) => device[action.do](point));
    }
    case 'type':
      return type(operator, touchable(action.on), action.text);
    case 'clear':
      return type(operator, touchable(action.on), '');
    case 'choose':
      return choose(operator, touchable(action.on), action.option);
    case 'slide':
      return slide(operator, touchable(action.on), action.value);
    case 'enterCode':
      return enterCode(operator, action.text);
    case 'setDate':
      return setDate(operator, action.on, action.value);
    case 'attach':
      return attach(operator, touchable(action.on), { names: action.file, tray });
    case 'press':
      return operator.send((device) => device.press(action.key));
    case 'scroll':
      return scroll(operator, action.on, action.direction);
    case 'scrollTo':
      return scrollTo(operator, action.text);
    case 'swipe':
      return operator.send((device) => device.swipe(...swipeOf(action, screen)));
    case 'drag': {
      const [from, to] = [touchable(action.on), touchable(action.to)];
      return operator.send((device) => device.drag(from.point, to.point));
    }
    case 'hideKeyboard':
      if (screen.keyboard && !(await hideKeyboard(operator))) throw new Refusal('This keyboard cannot be closed');
      return;
    case 'back':
    case 'home':
      return operator.send((device) => device[action.do]());
    case 'open':
      return operator.send((device) => (action.address ? device.open(action.address) : device.launch()));
    case 'wait':
      await operator.until((now) => fingerprint(now) !== fingerprint(screen), WAIT);
      return;
    case 'call':
      // The agent runs the tool. The device has no part in it.
      return;
    case 'tapAt':
      return tapAt(operator, action);
  }
}
