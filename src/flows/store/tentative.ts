// What failed work has recorded must not be saved, even if its test goes on and passes.
import { AsyncLocalStorage } from 'node:async_hooks';

/** By async context, since other phones record into the same book meanwhile. */
const undoings = new AsyncLocalStorage<(() => void)[][]>();

/** Takes back all that the work recorded, if it throws. */
export async function tentatively<Result>(work: () => Promise<Result>): Promise<Result> {
  const own: (() => void)[] = [];
  try {
    return await undoings.run([...(undoings.getStore() ?? []), own], work);
  } catch (error) {
    for (const undo of own) undo();
    throw error;
  }
}

/** `undo` may be called more than once. */
export function onTakenBack(undo: () => void): void {
  for (const list of undoings.getStore() ?? []) list.push(undo);
}
