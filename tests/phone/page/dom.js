// Small questions about the document.

const keys = new WeakMap();
const elements = new Map();
// Keys of an earlier launch must name nothing in this one.
const launch = Math.random().toString(36).slice(2, 8);

/** A name for an element or a text that lasts as long as it does. */
export function keyOf(node) {
  if (!keys.has(node)) {
    keys.set(node, `${launch}-${elements.size}`);
    elements.set(keys.get(node), new WeakRef(node));
  }
  return keys.get(node);
}

export function elementOf(key) {
  return elements.get(key)?.deref();
}

/** Of an element or a range. */
export function rectOf(thing) {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return { x, y, width, height };
}

export function tidy(text) {
  return text?.replace(/\s+/g, ' ').trim() || undefined;
}

/** The words that a node holds, and where they are drawn. */
export function captionOf(node) {
  const text = tidy(node?.textContent);
  if (!text) return undefined;
  const range = document.createRange();
  range.selectNodeContents(node);
  return { kind: 'text', key: `${keyOf(node)}-caption`, text, rect: rectOf(range) };
}

/** Ionic's shadow trees are decoration, as the inside of a native control is. Those of other components are content. */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) return element.assignedNodes({ flatten: true });
  const isContent = element.shadowRoot && !element.localName.startsWith('ion-');
  return [...(isContent ? element.shadowRoot : element).childNodes];
}

/** An element and all that it is drawn inside of, from the inside out. */
export function lineage(element) {
  const line = [];
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.getRootNode().host) line.push(at);
  return line;
}

export function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

export function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function lastShown(selector) {
  return [...document.querySelectorAll(selector)].findLast((element) => element.checkVisibility());
}

export function addStyle(rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  document.adoptedStyleSheets.push(sheet);
  return sheet;
}

/** Tells the operating system something, or asks it. */
export function callSystem(name, ...args) {
  return window.__system(name, args);
}
