// What an app lays over its pages or shows in their place: dialogs, toasts, alerts and spinners.
import { boxOf, isOutOfFlow, isPageSized } from '../dom/boxes.js';
import { elementsOf, isTag, lineage, styleOf } from '../dom/tree.js';
import { ariaRole, named } from '../dom/words.js';
import { ageOf } from '../rest/changes.js';

const namedDialog = named('modal|dialog|sheet|popover|popup|drawer');
const namedToast = named('(toast|snackbar|snack-bar)(-wrapper|-container|-root)?');
const namedSpinner = named('spinner|spinner-border|loader|spin|skeleton|skeleton-text|shimmer');
/** How many wrappers may lie between a message and the element that lifts it over the page. */
const FLOAT_DEPTH = 4;
/** Milliseconds in which a toast's element is made and shown. */
const NEWLY_MADE = 1500;

export function isDialog(element: Element): boolean {
  if (isTag(element, 'dialog') || ['dialog', 'alertdialog'].includes(ariaRole(element))) return true;
  if (element.getAttribute('aria-modal') === 'true') return true;
  if (element.hasAttribute('popover')) return !isToast(element);
  return namedDialog(element) && lineage(element).slice(0, 2).some(isOutOfFlow);
}

export function isToast(element: Element): boolean {
  const byName = namedToast(element);
  if (!byName && !isStatus(element)) return false;
  if (isPageSized(boxOf(element)) || isStack(element)) return false;
  const around = lineage(element).slice(0, FLOAT_DEPTH);
  return byName ? around.some(isOutOfFlow) : around.some(floatsAlone(element));
}

const serials = new WeakMap<Element, string | undefined>();

/** The numbered id of a toast that was made for its one message. Many apps use one element for every message instead. */
export function serialOf(toast: Element): string | undefined {
  const isMadeForIt = (element: Element) => /\d/.test(element.id) && ageOf(element) < NEWLY_MADE;
  if (!serials.has(toast)) serials.set(toast, lineage(toast).slice(0, FLOAT_DEPTH).find(isMadeForIt)?.id);
  return serials.get(toast);
}

function isStatus(element: Element): boolean {
  return ariaRole(element) === 'status' || element.getAttribute('aria-live') === 'polite';
}

/** A status line in a fixed bar, beside other words, is part of the page. */
function floatsAlone(message: Element): (element: Element) => boolean {
  return (element) =>
    (styleOf(element).position === 'fixed' || (element === message && isOutOfFlow(element))) &&
    element.textContent.trim() === message.textContent.trim();
}

/** The corner in which toasts pile up. */
function isStack(element: Element): boolean {
  const [first, second] = elementsOf(element).filter((child) => namedToast(child) || isStatus(child));
  return first !== undefined && first.classList[0] === second?.classList[0];
}

export function isAlert(element: Element): boolean {
  return ariaRole(element) === 'alert' || element.getAttribute('aria-live') === 'assertive';
}

export function isSpinner(element: Element): boolean {
  if (isTag(element, 'progress')) return element.position < 0;
  if (ariaRole(element) === 'progressbar') return !element.hasAttribute('aria-valuenow');
  return namedSpinner(element) && !element.querySelector('button, input, a, select');
}

export function isBusy(element: Element): boolean {
  return element.getAttribute('aria-busy') === 'true';
}
