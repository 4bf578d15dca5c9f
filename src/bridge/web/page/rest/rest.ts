import { disturbs } from './animations.js';
import { changeCount } from './changes.js';
import { liveRoots } from './watch.js';
import { isWorking } from './work.js';

interface FirstSeen<Key> {
  get(key: Key): number | undefined;
  set(key: Key, time: number): void;
}

const CALM_FRAMES = 2;
/** A tab in the background draws no frames. */
const LONGEST_FRAME = 100;
/** Some frameworks use tags that they never define, or keep a page in reserve, so each is waited for only once. */
const LONGEST_UPGRADE = 1000;
const LONGEST_ENTRANCE = 2000;

const tagsSince = new Map<string, number>();
const pagesSince = new WeakMap<Element, number>();

/** Resolves to false if the page was still not at rest after `patience` milliseconds. With none, it waits for no frame. */
export async function comeToRest(patience: number): Promise<boolean> {
  if (patience === 0) return !isBusy();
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
  return (
    page.readyState !== 'complete' || page.fonts.status === 'loading' || awaitsUpgrade(page) || awaitsEntrance(page)
  );
}

function awaitsUpgrade(page: Document): boolean {
  const ages = [...page.querySelectorAll(':not(:defined)')].map(({ localName }) => ageOf(localName, tagsSince));
  return ages.some((age) => age < LONGEST_UPGRADE);
}

/** Ionic keeps the next page invisible while it imports the code of the transition, and an import cannot be watched. */
function awaitsEntrance(page: Document): boolean {
  const ages = [...page.getElementsByClassName('ion-page-invisible')].map((next) => ageOf(next, pagesSince));
  return ages.some((age) => age < LONGEST_ENTRANCE);
}

function ageOf<Key>(key: Key, firstSeen: FirstSeen<Key>): number {
  const since = firstSeen.get(key) ?? performance.now();
  firstSeen.set(key, since);
  return performance.now() - since;
}
