import { DeviceError } from '../../core/errors.js';
import type { Point } from '../../core/geometry.js';
import { withoutTypedText } from '../appium/endpoint.js';
import { touch } from '../finger.js';
import type { Chrome } from './chrome.js';
import { commitText, press } from './keyboard.js';
import type { ReaderGlobal } from './reader.js';
import { gestures } from './touch.js';

/** Inputs that a phone fills from a wheel or a calendar, with the form that their value takes. */
const PICKED: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM, by the 24-hour clock',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
};

interface TypingGlobal extends ReaderGlobal {
  /** Carries what was known before the tap on a field to the script that runs after it. */
  __mobileAgentTap?: { handled: Promise<unknown>; focusBefore: Element | null };
}

export async function type(chrome: Chrome, point: Point, text: string): Promise<void> {
  try {
    await replaceContent(chrome, point, text);
  } catch (error) {
    throw withoutTypedText(error);
  }
}

async function replaceContent(chrome: Chrome, point: Point, text: string): Promise<void> {
  const field = await chrome.call(approachInPage, [point], [focusIn]);
  const form = field && PICKED[field.type];
  if (form) {
    if ((await chrome.call(pickInPage, [point, text])) !== false) return;
    throw new DeviceError(`The ${field.type} field did not take the text. It has to be editable, and takes ${form}.`);
  }
  if (!field?.focused) await touch(chrome.session, gestures.tap(point));
  const selected = await chrome.call(selectInPage, [point], [focusIn]);
  if (!selected) throw new DeviceError('The field does not take text: it is read-only, disabled or gone.');
  if (!text && !selected.empty) await press(chrome, 'backspace');
  // A row of boxes for a code takes one character each, and moves the focus on by itself.
  const pieces = selected.oneCharacter ? Array.from(text) : [text].filter(Boolean);
  for (const piece of pieces) await commitText(chrome, piece);
}

function approachInPage(point: Point): { type: string; focused: boolean } | undefined {
  const page = globalThis as TypingGlobal;
  const field = page.__mobileAgent?.elementAt(point);
  const focused = field?.matches(':focus') ?? false;
  const view = field?.ownerDocument.defaultView ?? window;
  const handled = new Promise((resolve) => {
    if (focused) resolve(undefined);
    else view.addEventListener('click', resolve, { capture: true, once: true });
  });
  page.__mobileAgentTap = { handled, focusBefore: focusIn(document) };
  return field ? { type: field.localName === 'input' ? (field as HTMLInputElement).type : '', focused } : undefined;
}

function pickInPage(point: Point, text: string): boolean {
  const input = (globalThis as ReaderGlobal).__mobileAgent?.elementAt(point) as HTMLInputElement | null | undefined;
  if (!input || input.readOnly || input.disabled) return false;
  const trial = Object.assign(document.createElement('input'), { type: input.type, value: text.trim() });
  if (text && (input.type === 'color' ? trial.value !== text.toLowerCase() : !trial.value)) return false;
  input.focus({ preventScroll: true });
  // React hides the element's setter, and ignores the event if its own was used.
  Reflect.set(HTMLInputElement.prototype, 'value', trial.value, input);
  for (const name of ['input', 'change']) input.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
  return true;
}

async function selectInPage(point: Point): Promise<{ empty: boolean; oneCharacter: boolean } | undefined> {
  const page = globalThis as TypingGlobal;
  // A tap that is handled late would drop the selection. An app that cancels the touch gets no click at all.
  await Promise.race([page.__mobileAgentTap?.handled, new Promise((resolve) => setTimeout(resolve, 500))]);
  const target = page.__mobileAgent?.elementAt(point) as HTMLElement | null | undefined;
  if (target?.matches(':read-write')) target.focus({ preventScroll: true });
  // The app may have passed the focus on, as a search box that opens a search page does.
  const field = focusIn(document) as HTMLElement | null;
  // If the focus has merely stayed where it was, the text must not go into that other field.
  if (!field?.matches(':read-write') || (field !== target && field === page.__mobileAgentTap?.focusBefore))
    return undefined;
  if (field.isContentEditable) {
    field.ownerDocument.getSelection()?.selectAllChildren(field);
    return { empty: !field.textContent, oneCharacter: false };
  }
  const input = field as HTMLInputElement;
  input.select();
  return { empty: !input.value && !input.validity.badInput, oneCharacter: input.maxLength === 1 };
}

function focusIn(root: DocumentOrShadowRoot): Element | null {
  const inner = root.activeElement?.shadowRoot ?? (root.activeElement as HTMLIFrameElement | null)?.contentDocument;
  return (inner && focusIn(inner)) ?? root.activeElement;
}
