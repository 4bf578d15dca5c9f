import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Moment } from '../run/moments.js';

/** Makes an element a stop in a list. Only the current one is reached by Tab; the arrow keys do the rest. */
export function stopProps(isCurrent: boolean) {
  return { 'data-moment': '', 'aria-current': isCurrent ? ('step' as const) : undefined, tabIndex: isCurrent ? 0 : -1 };
}

/** `scrollIntoView` would also scroll the report that frames the player. */
function reveal(list: HTMLElement, stop: HTMLElement): void {
  const [outer, inner] = [list.getBoundingClientRect(), stop.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    list.scrollLeft += inner.left - outer.left - outer.width / 2;
}

/** Keeps a list's current stop in view, and the focus on it if the list has the focus. */
export function useFollow<List extends HTMLElement>(moment: Moment) {
  const ref = useRef<List>(null);
  useLayoutEffect(() => {
    const list = ref.current;
    const stop = list?.querySelector<HTMLElement>('[aria-current]');
    if (!list || !stop) return undefined;
    if (list.contains(document.activeElement)) stop.focus({ preventScroll: true });
    reveal(list, stop);
    // Rows get their true height only once they are in view, which can push the stop out again.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => reveal(list, stop))));
    return () => cancelAnimationFrame(frame);
  }, [moment]);
  return ref;
}
