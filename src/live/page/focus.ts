import { useLayoutEffect, useRef } from 'preact/hooks';

/** Home is the composer, or what stands in for it where that is hidden. */
export function focusHome(): void {
  const homes = [...document.querySelectorAll<HTMLElement>('[data-home]')];
  homes.findLast((home) => home.offsetParent)?.focus({ preventScroll: true });
}

/** A control that goes away, such as the button of an answered card, would drop the keyboard at the top of the page. */
export function rescueLostFocus(): void {
  let last: Element | undefined;
  addEventListener('focusin', () => (last = document.activeElement ?? undefined));
  new MutationObserver(() => {
    if (last && !last.isConnected && document.activeElement === document.body) focusHome();
  }).observe(document.body, { childList: true, subtree: true });
}

function isIdle(): boolean {
  const active = document.activeElement;
  if (active instanceof HTMLTextAreaElement) return active.value === '';
  return active === document.body;
}

/**
 * Takes the focus on appearing, unless the person is in the middle of something. It goes to the first field or else to
 * the element itself, never to a button, which a key that was meant for something else would press.
 */
export function useFocusWhenIdle<T extends HTMLElement>(isWanted: boolean) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    if (isWanted && isIdle()) (ref.current?.querySelector('input') ?? ref.current)?.focus();
  }, [isWanted]);
  return ref;
}

/** For what the person has just asked to see. */
export function useFocus<T extends HTMLElement>(isWanted = true) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    if (isWanted) ref.current?.focus();
  }, []);
  return ref;
}
