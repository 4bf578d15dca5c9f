import { subscribe } from '../shop/state.js';

/**
 * The first descendant with this tag, which must exist.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {string} filter A selector that narrows the tag, such as `.total`.
 */
export function find(parent, tag, filter = '') {
  /** @type {HTMLElementTagNameMap[Tag] | null} */
  const element = parent.querySelector(tag + filter);
  if (!element) throw new Error(`No element matches "${tag}${filter}"`);
  return element;
}

/**
 * Calls `update` now, and on every change of state until the page leaves its stack.
 * @param {HTMLElement} page
 * @param {() => void} update
 */
export function watch(page, update) {
  page.addEventListener('ionViewWillUnload', subscribe(update));
  update();
}

/**
 * Opens a page on the stack that `from` is in. A second tap during the transition does nothing.
 * @param {Element} from
 * @param {HTMLElement} page
 */
export function push(from, page) {
  void from.closest('ion-nav')?.push(page, null, { skipIfBusy: true });
}

/**
 * Disables a button, and shows a spinner in it, while `work` runs.
 * @template Result
 * @param {HTMLIonButtonElement} button
 * @param {() => Promise<Result>} work
 */
export async function whileBusy(button, work) {
  const spinner = document.createElement('ion-spinner');
  spinner.slot = 'end';
  button.append(spinner);
  button.disabled = true;
  try {
    return await work();
  } finally {
    spinner.remove();
    button.disabled = false;
  }
}
