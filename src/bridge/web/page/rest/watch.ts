import { watchHandlers } from '../dom/handlers.js';
import { isTag, rememberRoot, shadowOf } from '../dom/tree.js';
import { watchWindows } from '../windows.js';
import { noteChange, watchChanges } from './changes.js';
import { awaitComponents, watchDefinitions } from './components.js';
import { beginWork, watchWork } from './work.js';

type Root = Document | ShadowRoot;

/** Routers and overlays let a few frames pass after a tap before anything shows that they have begun. */
const AFTER_TAP = 80;

const watched = new WeakSet<object>();
const roots = new Set<WeakRef<Root>>();

/** Starts to follow what a frame does. Calling it again does no harm. */
export function watch(view: typeof globalThis): void {
  if (isNew(view.EventTarget)) {
    watchHandlers(view);
    watchWork(view);
    watchWindows(view);
    watchDefinitions(view);
    watchShadows(view.Element.prototype);
  }
  view.addEventListener('click', onTap, { capture: true, passive: true });
  view.visualViewport?.addEventListener('scroll', noteChange);
  watchRoot(view.document);
}

/** The documents and shadow roots that are part of the page now. */
export function liveRoots(): Root[] {
  const live: Root[] = [];
  for (const reference of roots) {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    else if (root.isConnected && (root.ownerDocument ?? root).defaultView) live.push(root);
  }
  return live;
}

/** Also takes in the roots and frames that were there before the reader was. */
export function watchRoot(root: Root): void {
  if (!isNew(root)) return;
  roots.add(new WeakRef(root));
  watchChanges(root);
  const elements = [...root.querySelectorAll('*')];
  awaitComponents(elements);
  for (const element of elements) {
    const shadow = shadowOf(element);
    const frame = isTag(element, 'iframe') && element.contentDocument?.defaultView;
    if (shadow) watchRoot(shadow);
    if (frame) watch(frame);
  }
}

function watchShadows(prototype: Element): void {
  prototype.attachShadow = new Proxy(Reflect.get(prototype, 'attachShadow'), {
    apply(original, host, args) {
      const root: ShadowRoot = Reflect.apply(original, host, args);
      rememberRoot(root);
      watchRoot(root);
      return root;
    },
  });
}

function onTap(): void {
  beginWork(AFTER_TAP);
}

function isNew(thing: object): boolean {
  return !watched.has(thing) && Boolean(watched.add(thing));
}
