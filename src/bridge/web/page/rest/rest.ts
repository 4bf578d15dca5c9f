import { disturbs } from './animations.js';
import { changeCount } from './changes.js';
import { liveRoots } from './watch.js';
import { isWorking } from './work.js';

const CALM_FRAMES = 2;
/** A tab in the background draws no frames. */
const LONGEST_FRAME = 100;
/** Some frameworks use tags that they never define, so each tag is waited for only this long, and once. */
const LONGEST_UPGRADE = 1000;

const undefinedSince = new Map<string, number>();

/** Resolves to false if the page was still not at rest after `patience` milliseconds. */
export async function comeToRest(patience: number): Promise<boolean> {
  const deadline = performance.now() + patience;
  let calm = 0;
  while (calm < CALM_FRAMES) {
    const before = changeCount();
    await nextFrame();
    calm = changeCount() === before && !isBusy() ? calm + 1 : 0;
    if (calm === 0 && performance.now() >= deadline) return false;
  }
  return true;
}

function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, LONGEST_FRAME);
  });
}

function isBusy(): boolean {
  if (isWorking()) return true;
  return liveRoots().some((root) => ('readyState' in root && isLoading(root)) || root.getAnimations().some(disturbs));
}

function isLoading(page: Document): boolean {
  return page.readyState !== 'complete' || page.fonts.status === 'loading' || awaitsUpgrade(page);
}

function awaitsUpgrade(page: Document): boolean {
  const now = performance.now();
  const tags = new Set([...page.querySelectorAll(':not(:defined)')].map(({ localName }) => localName));
  for (const tag of tags) if (!undefinedSince.has(tag)) undefinedSince.set(tag, now);
  return [...tags].some((tag) => now - (undefinedSince.get(tag) ?? now) < LONGEST_UPGRADE);
}
