import type { Serial } from '../../core/serial.js';
import type { Loan } from './loan.js';

/** Milliseconds between two looks for waiters. The first is late enough for the next test to have begun. */
const INTERVAL = { first: 1000, later: 200 };
/** How long a grid's slot is kept unused, since others may be queueing for it unseen. */
const GRID_IDLE = 5000;

/** Whether a test is running that counts on the phone as it was left. */
type Need = () => boolean;

/**
 * Gives a phone back between tests, once someone waits for it. That cannot be left to the worker's end: Playwright keeps
 * a worker that has run out of tests alive until the whole run ends.
 */
export class Lookout {
  readonly #serial: Serial;
  readonly #giveBack: () => Promise<void>;
  #timer: NodeJS.Timeout | undefined;

  /** Each look takes its turn in `serial`, so that no phone is given back in the middle of other work on it. */
  constructor(serial: Serial, giveBack: () => Promise<void>) {
    this.#serial = serial;
    this.#giveBack = giveBack;
  }

  get isOn(): boolean {
    return this.#timer !== undefined;
  }

  /** No one waits for a browser on this machine, so it is left alone. */
  start(loan: Loan, need?: Need): void {
    if (!loan.isLeased && loan.phone.server.isLocal) return;
    this.#lookAfter(loan.isLeased ? INTERVAL.first : GRID_IDLE, { loan, need }, need !== undefined);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #lookAfter(delay: number, watched: { loan: Loan; need: Need | undefined }, wasNeeded: boolean): void {
    const { loan, need } = watched;
    const look = async () => {
      const isWanted = !loan.isLeased || (await loan.isWanted().catch(() => false));
      if (this.#timer !== timer) return;
      const isNeeded = need?.() === true;
      // Between two tests nothing needs it, so one look is too few to tell that the need is over.
      if (isNeeded || wasNeeded) this.#lookAfter(INTERVAL.first, watched, isNeeded);
      else if (isWanted) await this.#giveBack();
      else this.#lookAfter(INTERVAL.later, watched, false);
    };
    this.stop();
    const timer = (this.#timer = setTimeout(() => void this.#serial.run(look), delay).unref());
  }
}
