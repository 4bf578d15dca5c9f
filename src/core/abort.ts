import { setTimeout } from 'node:timers/promises';

/** Stops waiting for work that cannot itself be cancelled. */
export async function abortable<T>(signal: AbortSignal, start: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    start()
      .finally(() => signal.removeEventListener('abort', abort))
      .then(resolve, reject);
  });
}

export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return abortable(signal, () => setTimeout(milliseconds));
}
