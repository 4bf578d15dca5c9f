import { pause } from '../../core/abort.js';
import { newId } from '../../core/id.js';
import { allot, holders, isWanted } from './queue.js';
import { post, readTickets, type Ticket } from './tickets.js';

const POLL_INTERVAL = 100;

type Removal = () => Promise<void>;

export interface Wish {
  /** Those that would do, with the best first. */
  keys: string[];
  /** How many of them. They come all at once, so two takers cannot each hold what the other lacks. */
  count: number;
  /** Who asks, as those who wait will read it. */
  owner: string;
  signal: AbortSignal;
  /** Called at each look that finds too few free, with those who hold them. It may throw, to give up. */
  onBusy(holders: Ticket[]): void;
}

/** The sole use of some keys, among all the processes of this machine, until it is released or this process ends. */
export class Lease {
  /** What takes down the ticket of each key. */
  readonly #tickets: Map<string, Removal>;

  /** Waits its turn. */
  static async take(wish: Wish): Promise<Lease> {
    const { keys, count, owner, signal } = wish;
    const waiting: Ticket = { kind: 'wait', turn: newId(), owner, since: Date.now(), keys, count };
    const leaveQueue = await post(waiting);
    try {
      for (;;) {
        signal.throwIfAborted();
        const tickets = await readTickets();
        const share = allot(tickets).get(waiting.turn);
        const lease = share && (await Lease.claim(share, owner, waiting.turn));
        if (lease) return lease;
        if (!share) wish.onBusy(holders(tickets, keys));
        // Uneven, so that two whose claims have met do not meet again.
        await pause(POLL_INTERVAL * (0.5 + Math.random()), signal);
      }
    } finally {
      await leaveQueue();
    }
  }

  /** Takes exactly these, or nothing. Each claimant posts before it looks, so of two at least one sees the other. */
  static async claim(keys: string[], owner: string, turn = newId()): Promise<Lease | undefined> {
    const lease = new Lease(new Map());
    let isAlone = false;
    try {
      for (const key of keys)
        lease.#tickets.set(key, await post({ kind: 'hold', turn, owner, since: Date.now(), keys: [key], count: 1 }));
      isAlone = holders(await readTickets(), keys).every((holder) => holder.turn === turn);
      return isAlone ? lease : undefined;
    } finally {
      if (!isAlone) await lease.release();
    }
  }

  private constructor(tickets: Map<string, Removal>) {
    this.#tickets = tickets;
  }

  get keys(): string[] {
    return [...this.#tickets.keys()];
  }

  /** The lease of one of its keys, which can be released without the others. */
  part(key: string): Lease {
    return new Lease(new Map([...this.#tickets].filter(([own]) => own === key)));
  }

  async release(): Promise<void> {
    await Promise.all([...this.#tickets.values()].map((remove) => remove()));
  }

  async isWanted(): Promise<boolean> {
    return isWanted(await readTickets(), this.keys);
  }
}
