// Focus and values as native controls have them.
import { TEXT_INPUT } from './controls.js';
import { addStyle, elementOf, focusedElement, lineage } from './dom.js';
import { scrolls } from './scrolling.js';

const MARGIN = 16;
const insets = addStyle('');
/** The field that keeps the focus although its keyboard was closed. */
let closedFor;
/** The field that was last brought clear of the keyboard. After that, the user may scroll it away. */
let revealed;
let inset = 0;

export function keepFocusInFields() {
  addEventListener(
    'mousedown',
    (event) => {
      const path = event.composedPath().filter((node) => node instanceof Element);
      if (path.some((node) => node.matches(`${TEXT_INPUT}, ion-input, ion-textarea`))) closedFor = undefined;
      // A native button does not take the focus, so the keyboard stays up.
      else if (!path[0]?.matches('[type=range]')) event.preventDefault();
    },
    true,
  );
}

/** The keyboard that the focused field asks for. */
export function wantedKeyboard() {
  const field = focusedElement();
  if (!field?.matches(TEXT_INPUT) || field.readOnly || field === closedFor || !field.checkVisibility())
    return undefined;
  return {
    isNumeric: /numeric|decimal|tel/.test(field.inputMode || field.type),
    isMultiline: field.localName === 'textarea',
    action: field.enterKeyHint || (field.type === 'search' ? 'search' : 'return'),
  };
}

/** Lets content scroll clear of the keyboard, and brings the field there, as a well-made app does. */
export function makeRoomForKeyboard(height) {
  if (height !== inset) {
    inset = height;
    insets.replaceSync(`ion-content { --keyboard-offset: ${height}px !important }
      html:not(:has(ion-app)) { padding-bottom: ${height}px }`);
  }
  const field = height ? focusedElement() : undefined;
  if (field && field !== revealed) {
    const hidden = field.getBoundingClientRect().bottom + MARGIN - (innerHeight - height);
    const scroller = lineage(field.parentElement).find((element) => scrolls(element)) ?? document.documentElement;
    if (hidden > 0) scroller.scrollBy({ top: hidden, behavior: 'instant' });
  }
  revealed = field;
}

export function closeKeyboard({ keepsFocus }) {
  if (keepsFocus) closedFor = focusedElement();
  else focusedElement()?.blur();
}

export function focus(key) {
  const field = elementOf(key);
  closedFor = undefined;
  if (field === focusedElement()) return;
  field.focus();
  // A field for an email address or a number has no API for its caret.
  getSelection().modify('move', 'forward', 'documentboundary');
}

/** Sets a value at once and with no keystroke, as an accessibility service does. */
export function setValue({ key, value }) {
  const element = elementOf(key);
  if (element.localName === 'ion-range') {
    const { min, max, step } = element;
    element.value = Math.min(max, Math.max(min, min + Math.round((value - min) / step) * step));
    for (const type of ['ionInput', 'ionChange'])
      element.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { value: element.value } }));
    return;
  }
  if (element.localName === 'select') element.selectedIndex = [...element.options].findIndex((it) => it.text === value);
  else element.value = element.maxLength >= 0 ? value.slice(0, element.maxLength) : value;
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}
