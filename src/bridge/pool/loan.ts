import { z } from 'zod/v4';
import { DeviceError } from '../../core/errors.js';
import { seconds } from '../../core/text.js';
import type { Capabilities } from '../appium/capabilities.js';
import type { Endpoint } from '../appium/endpoint.js';
import { endSession } from '../appium/session.js';
import { digest } from './folder.js';
import { Lease } from './lease.js';
import { Note } from './note.js';
import { type Phone, titleOf } from './phones.js';
import { leasePorts, type Ports } from './ports.js';
import type { Ticket } from './tickets.js';

export interface Borrower {
  /** As those who wait will read it. */
  name: string;
  /** Milliseconds that it may wait. 0 is for ever. */
  patience: number;
  signal: AbortSignal;
  /** Called once, if it has to wait. */
  onWait(message: string): void;
}

/** The server is a digest, because its path may hold a token. */
const openSession = z.object({ server: z.string(), id: z.string().regex(/^\w[\w.:-]*$/) });

/** One worker's use of a phone, with its ports. */
export class Loan {
  readonly phone: Phone;
  readonly #lease: Lease | undefined;
  #ports: Ports = { capabilities: {} };

  /** Waits for the first of these phones to come free. */
  static async take(phones: Phone[], borrower: Borrower): Promise<Loan> {
    const owner = `${borrower.name}, process ${process.pid}`;
    const keys = phones.filter(({ needsLease }) => needsLease).map(({ key }) => key);
    const wish = { keys, count: 1, owner, signal: borrower.signal, onBusy: waiting(phones, borrower) };
    const lease = keys.length ? await Lease.take(wish) : undefined;
    const phone = phones.find(({ key }) => !lease || lease.keys.includes(key));
    if (!phone) throw new DeviceError('There is no phone to borrow.');
    const loan = new Loan(phone, lease);
    try {
      if (lease) loan.#ports = await leasePorts(loan.phone, owner);
      return loan;
    } catch (error) {
      await loan.end();
      throw error;
    }
  }

  private constructor(phone: Phone, lease: Lease | undefined) {
    this.phone = phone;
    this.#lease = lease;
  }

  get ports(): Capabilities {
    return this.#ports.capabilities;
  }

  get isLeased(): boolean {
    return this.#lease !== undefined;
  }

  async isWanted(): Promise<boolean> {
    return (await this.#lease?.isWanted()) ?? false;
  }

  note<T extends object>(topic: string, schema: z.ZodType<T>): Note<T> {
    return new Note(this.#lease && `${this.phone.key}.${topic}`, schema);
  }

  /** A server that we did not start outlives a killed worker, and so does the session, unless the next holder ends it. */
  async noteSession(endpoint: Endpoint, id: string): Promise<void> {
    if (!endpoint.ours) await this.#session.write({ server: digest(endpoint.url.href), id });
  }

  async forgetSession(): Promise<void> {
    await this.#session.discard();
  }

  async endLeftSession(endpoint: Endpoint): Promise<void> {
    const left = await this.#session.read();
    if (left?.server === digest(endpoint.url.href) && (await endSession(endpoint, left.id))) await this.forgetSession();
  }

  async end(): Promise<void> {
    // The ports go first, so that the phone's next holder finds them free.
    await this.#ports.lease?.release();
    await this.#lease?.release();
  }

  get #session(): Note<z.output<typeof openSession>> {
    return this.note('session', openSession);
  }
}

function waiting(phones: Phone[], borrower: Borrower): (holders: Ticket[]) => void {
  const { patience } = borrower;
  const start = performance.now();
  let hasSaid = false;
  return (holders) => {
    const states = phones.map((phone) => {
      const holder = holders.find(({ keys }) => keys.includes(phone.key));
      return `${titleOf(phone)} ${holder ? `is held by ${holder.owner}` : 'goes to a worker that came earlier'}`;
    });
    if (patience && performance.now() - start > patience)
      throw new DeviceError(
        `No phone came free in ${seconds(patience)}: ${states.join('; ')}.\n\n` +
          'Add phones, use fewer workers, stop a run that is paused, or raise the option deviceWait.',
      );
    if (!hasSaid) borrower.onWait(`Waiting for a phone: ${states.join('; ')}.`);
    hasSaid = true;
  };
}
