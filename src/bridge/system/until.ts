import { setTimeout as sleep } from 'node:timers/promises';

const PAUSE = 200;

/** Resolves to whether the condition came true within `patience` milliseconds. */
export async function until(condition: () => Promise<boolean>, patience: number): Promise<boolean> {
  const deadline = performance.now() + patience;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await sleep(PAUSE);
  }
  return true;
}
