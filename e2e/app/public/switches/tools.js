// What the switches are made of.
import { latency } from '../shop/api.js';
import { wrap } from './hooks.js';

/** @typedef {Record<string, () => void>} Switches Each function turns one on. */

/** @param {string} id */
export function testId(id) {
  return `[data-testid="${id}"]`;
}

/**
 * Edits every element that ever matches, once, before it is first painted.
 * @param {string} selector
 * @param {(element: HTMLElement) => void} edit
 */
export function onEach(selector, edit) {
  const edited = new WeakSet();
  new MutationObserver(() => {
    for (const element of document.querySelectorAll(selector)) {
      if (edited.has(element) || !(element instanceof HTMLElement)) continue;
      edited.add(element);
      edit(element);
    }
  }).observe(document.body, { childList: true, subtree: true });
}

/**
 * @template {'ion-alert' | 'ion-toast'} Tag
 * @param {Tag} tag
 * @param {(overlay: HTMLElementTagNameMap[Tag]) => void} edit
 */
export function onOverlay(tag, edit) {
  onEach(tag, (overlay) => edit(/** @type {HTMLElementTagNameMap[Tag]} */ (overlay)));
}

/**
 * @param {string} selector
 * @param {InsertPosition} position
 * @param {{ source: string }} markup
 */
export function insert(selector, position, markup) {
  onEach(selector, (element) => element.insertAdjacentHTML(position, markup.source));
}

/**
 * @param {string} selector
 * @param {Record<string, string>} attributes
 */
export function setAttributes(selector, attributes) {
  onEach(selector, (element) => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  });
}

/**
 * @param {string} selector
 * @param {string | RegExp} from
 * @param {string} to
 */
export function replaceText(selector, from, to) {
  onEach(selector, (element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.nodeValue = texts.currentNode.nodeValue?.replace(from, to) ?? '';
  });
}

/** @param {string} selector */
export function remove(selector) {
  onEach(selector, (element) => element.remove());
}

/** @param {string} selector */
export function reverseChildren(selector) {
  onEach(selector, (parent) => parent.append(...[...parent.children].reverse()));
}

/**
 * Keeps an event from the app, as if its handler had never been attached.
 * @param {string} selector
 * @param {string} type
 */
export function deaden(selector, type = 'click') {
  /** @param {Event} event */
  function swallow(event) {
    if (!(event.target instanceof Element) || !event.target.closest(selector)) return;
    event.stopPropagation();
    event.preventDefault();
  }
  document.addEventListener(type, swallow, { capture: true });
}

/** @param {string} css */
export function addStyle(css) {
  const style = document.createElement('style');
  style.textContent = css;
  document.head.append(style);
}

/**
 * @param {Parameters<typeof latency>[0]} slowCall
 * @param {number} ms `Infinity` for a call that is never answered.
 */
export function delay(slowCall, ms) {
  wrap(latency, (original) => (call) => {
    if (call !== slowCall) return original(call);
    return new Promise((resolve) => Number.isFinite(ms) && setTimeout(resolve, ms));
  });
}
