import { DeviceError } from '../core/errors.js';
import type { DeviceSettings } from '../core/settings.js';
import { DeviceHost } from './host.js';
import { borrowerOf, type Occasion } from './occasion.js';
import { type Borrower, Loan } from './pool/loan.js';
import { expectEnough, type Phone, phonesFor } from './pool/phones.js';

const BUSY = new DeviceError('The phones are not free.');

/** A worker's devices, of which most tests use only the first. */
export class Fleet {
  readonly #hosts: DeviceHost[] = [];

  /** The first so many. */
  hosts(count: number): DeviceHost[] {
    while (this.#hosts.length < count) this.#hosts.push(new DeviceHost());
    return this.#hosts.slice(0, count);
  }

  /** Leaves nothing running of the devices beyond the first `kept`. */
  async close(kept = 0): Promise<void> {
    await Promise.all(this.#hosts.slice(kept).map((host) => host.close()));
  }
}

/**
 * Gets each host a phone, or throws. Those that have one keep it, with its session, if the rest are free. But they never
 * wait with a phone in hand, so two workers cannot each hold what the other lacks.
 */
export async function gather(
  hosts: DeviceHost[],
  settings: DeviceSettings,
  occasion: Occasion & { signal: AbortSignal },
): Promise<void> {
  const borrower = borrowerOf(occasion, occasion.signal);
  const kept = await Promise.all(hosts.map((host) => host.retain(settings)));
  const lacking = hosts.filter((_, at) => !kept[at]);
  if (lacking.length === 0) return;
  const phones = await phonesFor(settings);
  expectEnough(phones, hosts.length, settings);

  const others = phones.filter(({ key, needsLease }) => !needsLease || !kept.some((loan) => loan?.phone.key === key));
  const rest = lacking.length < hosts.length && (await takeIfFree(others, lacking.length, borrower));
  if (!rest) await Promise.all(hosts.map((host) => host.endSession()));
  const loans = rest || (await Loan.takeSeveral(phones, hosts.length, borrower));
  for (const [at, loan] of loans.entries()) (rest ? lacking : hosts)[at]?.adopt(settings, loan);
}

function takeIfFree(phones: Phone[], count: number, borrower: Borrower): Promise<Loan[] | undefined> {
  const onWait = () => {
    throw BUSY;
  };
  return Loan.takeSeveral(phones, count, { ...borrower, patience: 0, onWait }).catch((error: unknown) =>
    error === BUSY ? undefined : Promise.reject(error),
  );
}
