import { hasStandIn } from '../core/stand-in.js';
import { quote, shorten } from '../core/text.js';
import { labelOf } from './context.js';
import { ancestors, isControl, type Element, type Screen } from './screen.js';

const MORE = { up: 'above', down: 'below', left: 'to the left', right: 'to the right' };
const MOST_OPTIONS = 30;
const STAND_INS =
  '(each [#…] stands for a private value, and equal ones for the same. Its digits tell nothing of it. To read it, copy it, or as a number give those digits)';

/** What an element holds and how it is set. */
export function stateOf(element: Element): string[] {
  const { value, checked, selected, disabled, invalid } = element;
  return [
    value !== undefined && `value ${quote(value)}`,
    checked !== undefined && (checked ? 'on' : 'off'),
    selected && 'selected',
    disabled && 'disabled',
    invalid && 'invalid',
  ].filter((word) => typeof word === 'string');
}

/** `switch "Dark mode" (on)` */
export function describeElement(element: Element, remarks: string[] = []): string {
  const label = labelOf(element);
  const words = [...stateOf(element), ...remarks];
  return `${element.role}${label ? ` ${quote(label)}` : ''}${words.length ? ` (${words.join(', ')})` : ''}`;
}

function remarksOn(element: Element): string[] {
  const { name, hint, id, secure, options, range, scroll, point } = element;
  const unlisted = options && options.length > MOST_OPTIONS ? '…' : '';
  return [
    !name && !hint && id && `id ${quote(id)}`,
    name && hint && hint !== name && `hint ${quote(hint)}`,
    secure && 'password',
    element.type !== 'number' && element.type,
    options && `options ${JSON.stringify(options.slice(0, MOST_OPTIONS))}${unlisted}`,
    range && `from ${range.min} to ${range.max}`,
    scroll?.more.length && `more ${scroll.more.map((direction) => MORE[direction]).join(' and ')}`,
    isControl(element) && !point && 'partly hidden',
  ].filter((word) => typeof word === 'string' && word !== '') as string[];
}

/** What the model is told: one line an element, led by its ref and indented by its depth. */
export function describeScreen(screen: Screen): string {
  const line = (element: Element) =>
    `${' '.repeat(ancestors(element).length)}${element.ref} ${describeElement(element, remarksOn(element))}`;
  const lines = screen.elements.map(line).join('\n');
  const remarks = [
    hasStandIn(lines) && STAND_INS,
    screen.keyboard && '(the keyboard is open, and may hide more)',
    screen.cut && `(there may be more, which cannot be read because ${screen.cut})`,
  ];
  return [lines || '(nothing)', ...remarks.filter(Boolean)].join('\n');
}

/** A few of the elements, for a sentence. */
export function describeSome(elements: Element[], most: number): string {
  const shown = elements.slice(0, most).map((element) => shorten(describeElement(element), 100));
  return shown.join(', ') + (elements.length > most ? ` and ${elements.length - most} more` : '');
}

/** The screen in one line, for an error. */
export function summarize(screen: Screen): string {
  return isBlank(screen) ? 'a blank screen' : describeSome(screen.elements.filter(labelOf), 12);
}

export function isBlank(screen: Screen): boolean {
  return !screen.elements.some((element) => labelOf(element) || isControl(element) || element.role === 'canvas');
}

/** Equal for two screens that say the same, wherever their elements lie. */
export function fingerprint(screen: Screen): string {
  return screen.elements.map((element) => describeElement(element)).join('\n');
}
