import { isDrawn, isHidden } from '../dom/boxes.js';
import { findInside, inside, isElement, isTag, isText, lineage, parentOf, shadowOf } from '../dom/tree.js';
import { ariaRole, attribute, named, oneLine } from '../dom/words.js';
import type { Draft } from './draft.js';
import { labelOf, textOf } from './labels.js';

const namedLabel = named('label|label-text');
const namedNote = named('(helper|error|supporting)-text');
const namedPlaceholder = named('placeholder');

/** A picker that has to be opened by a tap, unlike a native select. */
export function isCustomPicker(element: Element): boolean {
  if (ariaRole(element) === 'combobox' || element.getAttribute('aria-haspopup') === 'listbox') {
    return !findInside(element, (part) => isTag(part, 'input') && !part.readOnly && isDrawn(part));
  }
  return /-(select|dropdown)$/.test(element.localName) && triggerOf(element) !== undefined;
}

/** Ionic's wheel calls itself a slider, with a text for its value and no range. */
export function isWheel(element: Element): boolean {
  const hasRange = attribute(element, 'aria-valuemin') !== attribute(element, 'aria-valuemax');
  return ariaRole(element) === 'slider' && element.matches('[aria-valuetext][aria-valuemax]') && !hasRange;
}

/** Ionic leaves a wheel's value empty once its rows are replaced, as the hours are when the day's half changes. */
function shownOnWheel(wheel: Element): string {
  const { top, height } = wheel.getBoundingClientRect();
  const isMiddleRow = (row: Element) => {
    const box = row.getBoundingClientRect();
    return box.height < height / 2 && box.top <= top + height / 2 && top + height / 2 < box.bottom;
  };
  const stated = attribute(wheel, 'aria-valuetext');
  return stated || oneLine(findInside(wheel, isMiddleRow)?.textContent ?? '');
}

/** The button by which a component tells assistive technology about itself. */
function triggerOf(element: Element): Element | undefined {
  return (shadowOf(element) ?? element).querySelector('button[aria-haspopup]') ?? undefined;
}

/** The help and the error that a component draws under itself. */
export function notesOf(picker: Element): Element[] {
  return [...inside(picker)].filter(isElement).filter(namedNote);
}

export function describePicker(element: Element): Partial<Draft> {
  if (isWheel(element)) return { ...labelOf(element), value: shownOnWheel(element), isWheel: true };
  if (isTag(element, 'input')) return { ...labelOf(element), value: element.value };
  if (!isTag(element, 'select')) return describeCustom(element);
  const options = [...element.options].filter((option) => !option.disabled && !option.hidden);
  return {
    ...labelOf(element),
    value: [...element.selectedOptions].map(({ label }) => oneLine(label)).join(', '),
    options: options.map(({ label }) => oneLine(label)),
  };
}

function describeCustom(element: Element): Partial<Draft> {
  const label = labelOf(element);
  const caption = findInside(element, (part) => namedLabel(part) && !isTag(part, 'label') && textOf(part) !== '');
  const name = label.name || (caption ? textOf(caption) : '');
  const [shown, placeholders]: [string[], string[]] = [[], []];
  for (const node of inside(element, (part) => !isHidden(part) && ariaRole(part) !== 'listbox')) {
    const text = isText(node) ? oneLine(node.data) : '';
    if (!isText(node) || !/[\p{L}\p{N}]/u.test(text) || text === name) continue;
    const around = lineage(parentOf(node) ?? element);
    const own = around.slice(0, around.indexOf(element));
    if (own.some((part) => part === caption || namedNote(part))) continue;
    (own.some(namedPlaceholder) || element.hasAttribute('data-placeholder') ? placeholders : shown).push(text);
  }
  return { ...label, name, value: shown.join(' '), hint: placeholders[0] };
}
