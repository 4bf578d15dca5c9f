// The waits that the device servers make before they look or act.

const POLL = 20;
/** How long UiAutomator wants no accessibility event to come. */
const QUIET = 500;
/** A scroll that has sent no event for this long has ended. */
const GLIDE = 60;
let changedAt = 0;
let scrolledAt = -Infinity;

export function watchChanges() {
  const note = () => (changedAt = performance.now());
  new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  for (const type of ['input', 'click', 'focusin']) addEventListener(type, note, true);
  addEventListener('scroll', () => (scrolledAt = note()), true);
}

function isAnimating() {
  const ends = (animation) => animation.playState === 'running' && animation.effect.getTiming().iterations < Infinity;
  return performance.now() - scrolledAt < GLIDE || document.getAnimations().some(ends);
}

const IS_IDLE = {
  events: () => performance.now() - changedAt >= QUIET,
  animations: () => !isAnimating(),
};

export async function idle({ of, timeout }) {
  const deadline = performance.now() + timeout;
  while (performance.now() < deadline && !IS_IDLE[of]()) await new Promise((resolve) => setTimeout(resolve, POLL));
}
