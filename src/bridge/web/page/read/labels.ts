import { isHidden } from '../dom/boxes.js';
import { childrenOf, hostOf, isElement, isTag, isText, referredBy, styleOf } from '../dom/tree.js';
import { attribute, oneLine } from '../dom/words.js';
import { isIcon } from './icons.js';

interface Label {
  name: string;
  labels?: Element[];
}

/** The name that the markup gives an element, leaving aside what it holds. */
export function labelOf(element: Element): Label {
  const host = hostOf(element);
  const candidates = [
    () => fromElements(referredBy(element, 'aria-labelledby').filter((label) => label !== element)),
    () => ({ name: attribute(element, 'aria-label') }),
    () => fromElements(isTag(element, 'input', 'select', 'textarea', 'button') ? [...(element.labels ?? [])] : []),
    () => ({ name: host && isSoleControl(element) ? attribute(host, 'aria-label') : '' }),
  ];
  for (const candidate of candidates) {
    const label = candidate();
    if (label.name) return label;
  }
  return { name: '' };
}

function isSoleControl(element: Element): boolean {
  const root = hostOf(element)?.shadowRoot;
  return root?.querySelectorAll('button, a, input, select, textarea, [tabindex]').length === 1;
}

/** Only a label's first text is the name. What follows it, such as a price or an error, is read as text. */
function fromElements(labels: Element[]): Label {
  const names = labels.map((label) => textsOf(label)[0] ?? attribute(label, 'aria-label'));
  return { name: oneLine([...new Set(names)].join(' ')), labels };
}

export function textOf(element: Element): string {
  return textsOf(element).join(' ');
}

/** The blocks of text in an element, even one that is kept for screen readers, without what its controls hold. */
function textsOf(element: Element): string[] {
  return rawText(element).split('\0').map(oneLine).filter(Boolean);
}

function rawText(element: Element): string {
  const pieces = childrenOf(element).map((child) => {
    if (isText(child)) return child.data;
    if (!isElement(child) || isHidden(child) || isIcon(child)) return '';
    if (isTag(child, 'input', 'select', 'textarea', 'button', 'br')) return '\0';
    return ['inline', 'contents'].includes(styleOf(child).display) ? rawText(child) : `\0${rawText(child)}\0`;
  });
  return pieces.join('');
}
