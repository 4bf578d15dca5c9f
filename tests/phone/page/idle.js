// The waits that the device servers make before they look or act.

const POLL = 10;
/** How long UiAutomator wants no accessibility event to come. */
const QUIET = 500;
/** A scroll that has sent no event for this long has ended. */
const GLIDE = 60;
let changedAt = 0;
let scrolledAt = -Infinity;
/** Chromium makes a touch into mouse events a moment after it has taken the touch. */
let isTapPending = false;

export function watchChanges() {
  const note = () => (changedAt = performance.now());
  new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  for (const type of ['input', 'click', 'focusin']) addEventListener(type, note, true);
  addEventListener('touchstart', () => (isTapPending = true), { capture: true, passive: true });
  for (const type of ['mousemove', 'mousedown']) addEventListener(type, () => (isTapPending = false), true);
  addEventListener('scroll', () => (scrolledAt = note()), true);
}

function isAnimating() {
  const ends = (animation) => animation.playState === 'running' && animation.effect.getTiming().iterations < Infinity;
  return performance.now() - scrolledAt < GLIDE || document.getAnimations().some(ends);
}

const IS_IDLE = {
  events: () => performance.now() - changedAt >= QUIET,
  animations: () => !isAnimating(),
  tap: () => !isTapPending,
  loading: () =>
    !document.querySelector('ion-app') ||
    !!document.querySelector('.ion-page:not(.ion-page-invisible) ion-content.hydrated'),
};

export async function idle({ of, timeout }) {
  const deadline = performance.now() + timeout;
  while (performance.now() < deadline && !IS_IDLE[of]()) await new Promise((resolve) => setTimeout(resolve, POLL));
}
