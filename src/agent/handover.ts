/** Milliseconds. Longer than this, and the spec has done something that blocks, such as running a program. */
const LONGEST = 20;

/**
 * Knows whether a goal is called straight after one that passed, with nothing awaited between them. The spec cannot
 * have touched the device then, so the new goal goes on from the last screen as a next step would.
 */
export class Handover {
  #since = -Infinity;

  offer(): void {
    this.#since = performance.now();
    setImmediate(() => (this.#since = -Infinity));
  }

  get isOpen(): boolean {
    return performance.now() - this.#since < LONGEST;
  }
}
