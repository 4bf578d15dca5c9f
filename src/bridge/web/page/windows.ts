// To ask the browser for its tabs takes a round trip, which a page that has opened none can spare every look.
const AIMS_ELSEWHERE = '[target], [formtarget]';

let hasTried = false;

export function watchWindows(view: typeof globalThis): void {
  view.open = new Proxy(view.open, {
    apply(original, self, args) {
      hasTried = true;
      return Reflect.apply(original, self, args);
    },
  });
  for (const type of ['click', 'submit']) view.addEventListener(type, noteTarget, { capture: true, passive: true });
}

/** A frame of another origin cannot be watched, so any frame counts. */
export function mayHaveOpenedTab(): boolean {
  return hasTried || window.length > 0 || document.querySelector('base[target]') !== null;
}

function noteTarget(event: Event): void {
  hasTried ||= event.composedPath().some((node) => node instanceof Element && node.matches(AIMS_ELSEWHERE));
}
