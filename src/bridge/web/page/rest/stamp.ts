import { fullChangeCount } from './changes.js';
import { liveRoots } from './watch.js';

/** Equal at two moments only if the page has stood still between them. Undefined while anything is animated. */
export function stampOfPage(): string | undefined {
  const roots = liveRoots();
  if (roots.some((root) => root.getAnimations().some(({ playState }) => playState === 'running'))) return undefined;
  // A script sets these with no mutation.
  const fields = roots.flatMap((root) => [...root.querySelectorAll<HTMLInputElement>('input, textarea, select')]);
  return JSON.stringify([
    fullChangeCount(),
    innerWidth,
    innerHeight,
    fields.map(({ value, checked }) => [value, checked]),
  ]);
}
