import { z } from 'zod/v4';
import { shortHash } from '../../core/digest.js';
import { DeviceError } from '../../core/errors.js';
import { seconds } from '../../core/text.js';
import type { Capabilities } from '../appium/capabilities.js';
import type { Endpoint } from '../appium/endpoint.js';
import { endSession } from '../appium/session.js';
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
  /** Called once, if it has to wait. It may throw, to give up. */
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
    const [loan] = await Loan.takeSeveral(phones, 1, borrower);
    if (!loan) throw new DeviceError('There is no phone to borrow.');
    return loan;
  }

  /** Waits until this many are free at once, and holds none of them till then. */
  static async takeSeveral(phones: Phone[], count: number, borrower: Borrower): Promise<Loan[]> {
    const [first] = phones;
    if (!first?.needsLease) return first ? Array.from({ length: count }, () => new Loan(first, undefined)) : [];
    const owner = `${borrower.name}, process ${process.pid}`;
    const keys = phones.map(({ key }) => key);
    const onBusy = waiting(phones, count, borrower);
    const lease = await Lease.take({ keys, count, owner, signal: borrower.signal, onBusy });
    const loans = phones
      .filter(({ key }) => lease.keys.includes(key))
      .map((phone) => new Loan(phone, lease.part(phone.key)));
    try {
      for (const loan of loans) loan.#ports = await leasePorts(loan.phone, owner);
      return loans;
    } catch (error) {
      await Promise.all(loans.map((loan) => loan.end()));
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
    if (!endpoint.ours) await this.#session.write({ server: shortHash(endpoint.url.href), id });
  }

  async forgetSession(): Promise<void> {
    await this.#session.discard();
  }

  async endLeftSession(endpoint: Endpoint): Promise<void> {
    const left = await this.#session.read();
    if (left?.server === shortHash(endpoint.url.href) && (await endSession(endpoint, left.id)))
      await this.forgetSession();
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

function waiting(phones: Phone[], count: number, borrower: Borrower): (holders: Ticket[]) => void {
  const { patience } = borrower;
  const start = performance.now();
  const [wanted, lack] =
    count > 1 ? [`${count} phones`, `${count} phones were not free at once`] : ['a phone', 'No phone came free'];
  let hasSaid = false;
  return (holders) => {
    const states = phones.map((phone) => {
      const holder = holders.find(({ keys }) => keys.includes(phone.key));
      const unheld =
        count > 1 ? 'is free, or goes to a worker that came earlier' : 'goes to a worker that came earlier';
      return `${titleOf(phone)} ${holder ? `is held by ${holder.owner}` : unheld}`;
    });
    if (patience && performance.now() - start > patience)
      throw new DeviceError(
        `${lack} in ${seconds(patience)}: ${states.join('; ')}.\n\n` +
          'Add phones, use fewer workers, stop a run that is paused, or raise the option deviceWait.',
      );
    if (!hasSaid) borrower.onWait(`Waiting for ${wanted}: ${states.join('; ')}.`);
    hasSaid = true;
  };
}
