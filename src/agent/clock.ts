import { abortable } from '../core/abort.js';
import { LimitError } from '../core/errors.js';
import { seconds } from '../core/text.js';
import { startTimer } from '../core/timer.js';

/** Runs work while a timeout outside the agent, such as the test's, stands still. */
export type Hold = <T>(work: () => Promise<T>) => Promise<T>;

/** A goal's time, which stands still while it waits for the model or for a device. */
export class Clock {
  /** Aborts when the goal's time is up, or the test ends. */
  readonly signal: AbortSignal;
  readonly #expiry = new AbortController();
  readonly #holdOuter: Hold;
  readonly #timeout: number | undefined;
  readonly #start = performance.now();
  #held = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(outer: { signal: AbortSignal; hold: Hold }, timeout?: number) {
    this.signal = AbortSignal.any([outer.signal, this.#expiry.signal]);
    this.#holdOuter = outer.hold;
    this.#timeout = timeout;
    this.#run();
  }

  /** Milliseconds since the goal began, without the waits. */
  get elapsed(): number {
    return performance.now() - this.#start - this.#held;
  }

  async hold<T>(work: () => Promise<T>): Promise<T> {
    const from = performance.now();
    this.stop();
    try {
      return await this.#holdOuter(work);
    } finally {
      this.#held += performance.now() - from;
      this.#run();
    }
  }

  /** Holds the clock for work that may not heed its signal, such as a wait for a person. */
  waitFor<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.hold(() => abortable(this.signal, () => work(this.signal)));
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #run(): void {
    const timeout = this.#timeout;
    if (!timeout) return;
    const expire = () =>
      this.#expiry.abort(
        new LimitError(`The goal took more than ${seconds(timeout)}.\nThe limit is set by its option timeout.`),
      );
    this.#timer = startTimer(Math.max(0, timeout - this.elapsed), expire);
  }
}
