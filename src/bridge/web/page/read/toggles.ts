import { centre } from '../../../../core/geometry.js';
import { boxOf, isDrawn, isPainted } from '../dom/boxes.js';
import { seemsTappable } from '../dom/handlers.js';
import { elementsOf, findInside, isTag, parentOf, styleOf } from '../dom/tree.js';
import { named } from '../dom/words.js';

export const namedCheckbox = named('checkbox');
const namedSwitch = named('switch|toggle');
const namedOn = named('on|checked|active|enabled|selected');
const namedOff = named('off|unchecked|inactive');

const STATE_ATTRIBUTES = ['aria-checked', 'aria-pressed', 'data-state', 'data-checked', 'data-on', 'checked'];
const ON = new Set(['', 'true', 'on', 'checked', 'active']);
const TALLEST_TRACK = 48;

/** `input` is the checkbox that the element draws, if there is one. */
export function looksLikeSwitch(element: Element, input?: Element): boolean {
  if (input) {
    const near = [element, parentOf(input) ?? element];
    return (
      near.some(namedSwitch) ||
      isTrack(element) ||
      Boolean(findInside(element, (part) => namedSwitch(part) || isTrack(part)))
    );
  }
  // "Toggle" is also what the button of a menu is called, so the name alone is not enough.
  if (element.childElementCount > 2 || !isTrack(element)) return false;
  return namedSwitch(element) || (knobSide(element) !== undefined && isTappedNearby(element));
}

function isTappedNearby(element: Element): boolean {
  const parent = parentOf(element);
  return isTag(element, 'button') || seemsTappable(element) || (parent !== undefined && seemsTappable(parent));
}

function isTrack(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const shaped = height >= 10 && height <= TALLEST_TRACK && width >= 1.4 * height && width <= 3 * height;
  if (!shaped || !/^(on|off|on\s*off)?$/i.test(element.textContent.trim())) return false;
  return namedSwitch(element) || parseFloat(styleOf(element).borderTopLeftRadius) >= height / 3;
}

/** Where the knob sits, be it an element or drawn by ::before or ::after. */
function knobSide(track: Element): 'left' | 'right' | undefined {
  const box = boxOf(track);
  const isKnob = (width: number) => width >= box.height / 2 && width <= box.width * 0.65;
  const knob = findInside(track, (part) => isPainted(part) && isKnob(boxOf(part).width));
  const drawn = ['::before', '::after']
    .map((pseudo) => getComputedStyle(track, pseudo))
    .find(({ content, width }) => content !== 'none' && isKnob(parseFloat(width)));
  const middle = knob ? centre(boxOf(knob)).x - box.x : drawn && middleOf(drawn);
  if (middle === undefined || Math.abs(middle - box.width / 2) < box.width / 10) return undefined;
  return middle > box.width / 2 ? 'right' : 'left';
}

function middleOf({ left, marginLeft, translate, transform, width }: CSSStyleDeclaration): number {
  const shifts = [left, marginLeft, translate].map((length) => parseFloat(length) || 0);
  return shifts.reduce((sum, shift) => sum + shift, new DOMMatrix(transform).e + parseFloat(width) / 2);
}

/** The checkbox or radio that a tappable wrapper keeps out of sight, with no label to stand for it. */
export function hiddenToggleIn(element: Element): HTMLInputElement | undefined {
  const [input, another] = elementsOf(element).filter((child) => isTag(child, 'input'));
  if (!input || another || !['checkbox', 'radio'].includes(input.type)) return undefined;
  return isDrawn(input) || input.labels?.length ? undefined : input;
}

export function isChecked(element: Element): boolean {
  if (isTag(element, 'input')) return element.checked;
  const stated = STATE_ATTRIBUTES.map((name) => element.getAttribute(name)).find((value) => value !== null);
  if (stated !== undefined) return ON.has(stated);
  const input = findInside(element, (part) => isTag(part, 'input'));
  if (input) return isChecked(input);
  if (namedOn(element) || namedOff(element)) return namedOn(element);
  return knobSide(element) === (styleOf(element).direction === 'rtl' ? 'left' : 'right');
}
