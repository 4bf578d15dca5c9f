import { isElement } from '../dom/tree.js';
import { awaitComponents } from './components.js';

/** Something that has changed without a pause for this long is a clock or a scripted spinner, and will not stop. */
const ENDLESS = 1000;
const PAUSE = 250;

const streaks = new WeakMap<Node, { since: number; last: number }>();
let count = 0;
let ticks = 0;

/** Grows whenever the page mutates or scrolls. */
export function changeCount(): number {
  return count;
}

/** As `changeCount`, and also with each tick of what never stops. */
export function fullChangeCount(): number {
  return count + ticks;
}

export function noteChange(): void {
  count++;
}

export function watchChanges(root: Document | ShadowRoot): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  // Scroll events neither bubble nor leave a shadow root.
  root.addEventListener('scroll', noteChange, { capture: true, passive: true });
}

const arrivals = new WeakMap<Element, number>();

/** Milliseconds since the element itself was put in the page. Infinity for one that came as part of another. */
export function ageOf(element: Element): number {
  return performance.now() - (arrivals.get(element) ?? -Infinity);
}

const observer = new MutationObserver((records) => {
  const now = performance.now();
  const added = new Set<Element>();
  for (const { target, addedNodes } of records) {
    if (isEndless(target, now)) ticks++;
    else noteChange();
    for (const node of addedNodes) if (isElement(node)) added.add(node);
  }
  for (const element of added) arrivals.set(element, now);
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
