import type { Role } from '../../../../screen/screen.js';
import { boxOf, isDrawn, isPageSized } from '../dom/boxes.js';
import { seemsTappable } from '../dom/handlers.js';
import { isTag, lineage, styleOf } from '../dom/tree.js';
import { ariaRole, attribute, named } from '../dom/words.js';
import { isControlRole } from './draft.js';
import { isIcon } from './icons.js';
import { isAlert, isDialog, isSpinner, isToast } from './messages.js';
import { isCustomPicker, isWheel } from './pickers.js';
import { hiddenToggleIn, looksLikeSwitch, namedCheckbox } from './toggles.js';

interface Kind {
  role: Role;
  control?: Element;
  guessed?: boolean;
}

function table(selectors: Partial<Record<Role, string>>): Map<string, Role> {
  const entries = Object.entries(selectors) as [Role, string][];
  return new Map(entries.flatMap(([role, keys]) => keys.split(' ').map((key) => [key, role] as const)));
}

const BY_ARIA = table({
  button: 'button menuitem treeitem',
  link: 'link',
  tab: 'tab',
  checkbox: 'checkbox menuitemcheckbox',
  radio: 'radio menuitemradio',
  switch: 'switch',
  slider: 'slider',
  option: 'option',
  field: 'textbox searchbox',
  heading: 'heading',
});
const BY_TAG = table({
  button: 'button summary',
  field: 'textarea',
  picker: 'select',
  heading: 'h1 h2 h3 h4 h5 h6',
  canvas: 'canvas video embed object',
});
const BY_INPUT_TYPE = table({
  button: 'button submit reset image file color',
  checkbox: 'checkbox',
  radio: 'radio',
  slider: 'range',
});

const MESSAGES = new Set<Role | undefined>(['toast', 'alert', 'spinner', 'heading']);
const TOGGLES = new Set<Role | undefined>(['checkbox', 'radio', 'switch']);

const namedTitle = named('title|list-header|item-divider');
const namedBar = named('toolbar|navbar|app-bar|header');

/** What the element is to a person, if it is more than a wrapper. */
export function kindOf(element: Element): Kind | undefined {
  const declared = declaredRole(element);
  if (declared) return { role: declared };
  if (isTag(element, 'label') && element.control) return standIn(element, element.control);
  const guess = guessedControl(element);
  if (guess) return guess;
  if (isImage(element)) return { role: 'image' };
  return isTitle(element) ? { role: 'heading' } : undefined;
}

/** The parts of a control or a message often look like one themselves. */
export function kindWithin(element: Element, within: Role | undefined): Kind | undefined {
  const kind = kindOf(element);
  if (!kind || styleOf(element).visibility !== 'visible') return undefined;
  if (kind.role !== 'dialog' && !isDrawn(element)) return undefined;
  if (kind.role === 'field' && isStowedAway(element)) return undefined;
  if (MESSAGES.has(within) && MESSAGES.has(kind.role)) return undefined;
  if (TOGGLES.has(within) && (TOGGLES.has(kind.role) || kind.guessed)) return undefined;
  return isControlRole(within) && kind.role === 'image' ? undefined : kind;
}

/** Pickers keep an input for the keyboard or the form's sake, hidden from eyes, screen readers and the Tab key alike. */
function isStowedAway(element: Element): boolean {
  return element.matches('[aria-hidden=true][tabindex="-1"]') && styleOf(element).opacity === '0';
}

function declaredRole(element: Element): Role | undefined {
  if (isTag(element, 'input')) return inputRole(element, element);
  if (isTag(element, 'select')) return 'picker';
  if (isCustomPicker(element) || isWheel(element)) return 'picker';
  const role = BY_ARIA.get(ariaRole(element)) ?? BY_TAG.get(element.localName);
  if (role === 'button' && looksLikeSwitch(element)) return 'switch';
  if (role && role !== 'heading') return role;
  if (isTag(element, 'a') && element.hasAttribute('href')) return 'link';
  if (['', 'true', 'plaintext-only'].includes(element.getAttribute('contenteditable') ?? 'false')) return 'field';
  if (isDialog(element)) return 'dialog';
  if (isSpinner(element)) return 'spinner';
  if (isToast(element)) return 'toast';
  return isAlert(element) ? 'alert' : role;
}

function inputRole(input: HTMLInputElement, drawing: Element): Role {
  const role = BY_INPUT_TYPE.get(input.type) ?? 'field';
  if (role === 'field' && input.readOnly && ariaRole(input) === 'combobox') return 'picker';
  if (role !== 'checkbox') return role;
  const declared = ariaRole(input) === 'switch' || input.hasAttribute('switch');
  return declared || looksLikeSwitch(drawing, input) ? 'switch' : role;
}

/** A label is the control when the input itself is hidden for the sake of styling. */
function standIn(label: HTMLLabelElement, control: Element): Kind | undefined {
  if (!isTag(control, 'input') || !['checkbox', 'radio', 'file'].includes(control.type)) return undefined;
  if (isDrawn(control)) return undefined;
  const labels = [...(control.labels ?? [])];
  const drawing = labels.find((each) => each.contains(control) || !each.textContent.trim()) ?? labels[0];
  return drawing === label ? { role: inputRole(control, label), control } : undefined;
}

function guessedControl(element: Element): Kind | undefined {
  if (element.matches('html, body, form, main, #app, #root')) return undefined;
  if (looksLikeSwitch(element) && !element.querySelector('input, button, [role]')) return { role: 'switch' };
  if (!seemsTappable(element) || isPageSized(boxOf(element))) return undefined;
  const control = hiddenToggleIn(element);
  if (control) return { role: inputRole(control, element), control };
  if (namedCheckbox(element) && !element.querySelector('input, [role]')) return { role: 'checkbox' };
  return { role: 'button', guessed: true };
}

function isImage(element: Element): boolean {
  if (element.getAttribute('aria-hidden') === 'true' || isIcon(element)) return false;
  if (isTag(element, 'img'))
    return attribute(element, 'alt') !== '' && !/^(none|presentation)$/.test(ariaRole(element));
  return ariaRole(element) === 'img' && attribute(element, 'aria-label') !== '';
}

function isTitle(element: Element): boolean {
  if (isTag(element, 'legend', 'caption')) return true;
  if (!namedTitle(element)) return false;
  // A component that calls itself a title is one. A class says so of too many things, unless it is in a bar.
  return /-(title|header|divider)$/.test(element.localName) || lineage(element).slice(1, 3).some(namedBar);
}
