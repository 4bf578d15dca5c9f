import { Lease } from '../../bridge/pool/lease.js';
import { holders } from '../../bridge/pool/queue.js';
import { post, readTickets } from '../../bridge/pool/tickets.js';
import { shortHash } from '../../core/digest.js';
import { newId } from '../../core/id.js';

const OWNER = `live mode, process ${process.pid}`;
/** Milliseconds to wait for another process that is claiming chats of the same folder. */
const PATIENCE = 30_000;

/**
 * The chats of one folder that this process alone may write. They are held as phones are, so they are free the moment
 * that it dies. Many share a ticket, since each ticket has a socket.
 */
export class Claims {
  readonly #folder: string;
  readonly #releases: (() => Promise<void>)[] = [];

  /** `folder` is a real path, so that every process has the same. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Resolves to those of the chats that no other process has. */
  async take(ids: string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const signal = AbortSignal.timeout(PATIENCE);
    const turn = await Lease.take({ keys: [this.#keyOf('')], count: 1, owner: OWNER, signal, onBusy() {} });
    try {
      const tickets = await readTickets();
      const free = ids.filter((id) => holders(tickets, [this.#keyOf(id)]).length === 0);
      const keys = free.map((id) => this.#keyOf(id));
      this.#releases.push(
        await post({ kind: 'hold', turn: newId(), owner: OWNER, since: Date.now(), keys, count: keys.length }),
      );
      return free;
    } finally {
      await turn.release();
    }
  }

  async release(): Promise<void> {
    await Promise.all(this.#releases.splice(0).map((release) => release()));
  }

  #keyOf(id: string): string {
    return shortHash(JSON.stringify(['chat', this.#folder, id]));
  }
}
