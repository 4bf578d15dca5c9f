import { parentOf, styleOf } from './tree.js';

const TAP_EVENTS = new Set(['click', 'dblclick', 'contextmenu', 'mousedown', 'pointerdown', 'pointerup', 'touchend']);
const REACT_HANDLERS = ['onClick', 'onDoubleClick', 'onMouseDown', 'onPointerDown', 'onPointerUp', 'onTouchEnd'];

const listeners = new WeakMap<EventTarget, Map<string, Set<unknown>>>();

/** No API lists an element's listeners, so they have to be noted as they come and go. */
export function watchHandlers({ EventTarget: { prototype } }: typeof globalThis): void {
  for (const [method, change] of [
    ['addEventListener', 'add'],
    ['removeEventListener', 'delete'],
  ] as const) {
    prototype[method] = new Proxy(prototype[method], {
      apply(original, target: EventTarget | undefined, args: [string, unknown]) {
        const result: unknown = Reflect.apply(original, target, args);
        if (target && TAP_EVENTS.has(args[0])) listenersOf(target, args[0])[change](args[1]);
        return result;
      },
    });
  }
}

function listenersOf(target: EventTarget, type: string): Set<unknown> {
  const byType = listeners.get(target) ?? new Map<string, Set<unknown>>();
  const ofType = byType.get(type) ?? new Set();
  listeners.set(target, byType.set(type, ofType));
  return ofType;
}

/** Whether anything suggests that a tap here does something. It may only be listening on behalf of what it holds. */
export function seemsTappable(element: Element): boolean {
  if (element.hasAttribute('onclick') || Reflect.get(element, 'onclick')) return !isReactRoot(element);
  if (isListenedTo(element)) return !isReactRoot(element);
  return invitesTap(element) || hasReactHandler(element) || Number(element.getAttribute('tabindex') ?? -1) >= 0;
}

/** The cursor is inherited, so only the outermost element that has it counts. */
export function invitesTap(element: Element): boolean {
  if (styleOf(element).cursor !== 'pointer') return false;
  const parent = parentOf(element);
  return !parent || styleOf(parent).cursor !== 'pointer';
}

function isListenedTo(element: Element): boolean {
  return [...(listeners.get(element)?.values() ?? [])].some(({ size }) => size > 0);
}

function isReactRoot(element: Element): boolean {
  return Object.keys(element).some((key) => /^_+react(Container|RootContainer|Listening)/.test(key));
}

function hasReactHandler(element: Element): boolean {
  const key = Object.keys(element).find((name) => name.startsWith('__reactProps'));
  const props: unknown = key && Reflect.get(element, key);
  return typeof props === 'object' && props !== null && REACT_HANDLERS.some((name) => Reflect.get(props, name));
}
