import { isElement } from '../dom/tree.js';
import { awaitComponents } from './components.js';

/** Something that has changed without a pause for this long is a clock or a scripted spinner, and will not stop. */
const ENDLESS = 1000;
const PAUSE = 250;

const streaks = new WeakMap<Node, { since: number; last: number }>();
let count = 0;

/** Grows whenever the page mutates or scrolls. */
export function changeCount(): number {
  return count;
}

export function noteChange(): void {
  count++;
}

export function watchChanges(root: Document | ShadowRoot): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  // Scroll events neither bubble nor leave a shadow root.
  root.addEventListener('scroll', noteChange, { capture: true, passive: true });
}

const observer = new MutationObserver((records) => {
  const now = performance.now();
  const added = new Set<Element>();
  for (const { target, addedNodes } of records) {
    if (!isEndless(target, now)) noteChange();
    for (const node of addedNodes) if (isElement(node)) added.add(node);
  }
  awaitComponents(withDescendants(added));
});

function isEndless(target: Node, now: number): boolean {
  const streak = streaks.get(target);
  const since = streak && now - streak.last < PAUSE ? streak.since : now;
  streaks.set(target, { since, last: now });
  return now - since > ENDLESS;
}

function withDescendants(added: Set<Element>): Element[] {
  const outermost = [...added].filter(({ parentElement }) => !parentElement || !added.has(parentElement));
  return outermost.flatMap((element) => [element, ...element.querySelectorAll('*')]);
}
