import { randomUUID } from 'node:crypto';
import { pause } from '../../core/abort.js';
import { ConfigError, messageOf } from '../../core/errors.js';
import { budgetsIn, hasRoom, standingOf, usedUp, type Budget, type Budgets, type Standing } from './budgets.js';
import type { Entry } from './entries.js';
import type { Ledger } from './ledger.js';
import { runnerId } from './runner.js';

const POLL_INTERVAL = 100;
/** Milliseconds past its timeout within which a call that has ended is settled. */
const GRACE = 5000;

export interface PurseSettings {
  ledger: Ledger;
  budgets: Budgets;
  /** Names this try of this test. */
  attempt: string;
  now?: () => number;
}

/** Dollars: a call is no use with less than `least`, and cannot cost more than `most`. */
interface Estimate {
  least: number;
  most: number;
  timeout: number;
}

export interface Share {
  amount: number;
  settle(cost: number): Promise<void>;
}

/** One test's hand in the budgets that all workers share. */
export class Purse {
  readonly #settings: PurseSettings;
  readonly #budgets: Budget[];
  readonly #now: () => number;
  #hasAsked = false;
  /** What the last call needed, if it was refused. */
  #refused = 0;

  constructor(settings: PurseSettings) {
    this.#settings = settings;
    this.#now = settings.now ?? Date.now;
    this.#budgets = budgetsIn(settings.budgets);
  }

  /** Undefined when no budget is set. */
  get setBy(): string | undefined {
    return this.#budgets[0] && `the option ${this.#budgets[0].name}`;
  }

  /** Undefined when there is nothing to keep to and nothing was recorded. */
  async reserve(estimate: Estimate, signal: AbortSignal): Promise<Share | undefined> {
    if (estimate.most === 0) return undefined;
    // With no budget it is recorded all the same, for the sake of a dailyBudget that is set later or elsewhere.
    if (!this.setBy) return this.#post(estimate.most, estimate, this.#now()).catch(() => undefined);
    await this.#introduce();
    for (;;) {
      const share = await this.#claim(estimate);
      if (share) return share;
      // Uneven, so that two whose claims have met do not meet again.
      await pause(POLL_INTERVAL * (0.5 + Math.random()), signal);
    }
  }

  /** The daily budget, if what is left of it buys neither a call of `least` dollars nor the one that was last refused. */
  async spentForToday(least: number): Promise<Standing | undefined> {
    if (this.#settings.budgets.dailyBudget === undefined) return undefined;
    const needed = Math.max(least, this.#refused, Number.MIN_VALUE);
    const standings = await this.#standing(this.#now());
    return standings.find(({ name, value, spent }) => name === 'dailyBudget' && value - spent < needed);
  }

  async #introduce(): Promise<void> {
    if (this.#hasAsked) return;
    const [{ attempt }, at] = [this.#settings, this.#now()];
    await this.#write({ kind: 'attempt', attempt, at, worker: performance.timeOrigin, runner: await runnerId() });
    this.#hasAsked = true;
  }

  /** Undefined while calls in flight hold the money. Each claimant posts before it looks, so of two one sees the other. */
  async #claim(estimate: Estimate): Promise<Share | undefined> {
    const now = this.#now();
    const before = await this.#standing(now);
    const short = before.find(({ value, spent }) => value - spent < estimate.least);
    this.#refused = short ? estimate.least : 0;
    if (short) throw usedUp(short, estimate.least);
    const amount = Math.min(estimate.most, ...before.map(({ value, spent }) => value - spent));
    if (!hasRoom(before, amount)) return undefined;
    const share = await this.#post(amount, estimate, now);
    let fits = false;
    try {
      fits = hasRoom(await this.#standing(now), 0);
      return fits ? share : undefined;
    } finally {
      if (!fits) await share.settle(0);
    }
  }

  async #standing(now: number): Promise<Standing[]> {
    const entries = await this.#settings.ledger.read().catch((error: unknown) => this.#unusable('read', error));
    const viewpoint = { now, runner: await runnerId() };
    return this.#budgets.map((budget) => standingOf(budget, entries, viewpoint));
  }

  async #post(amount: number, { timeout }: Estimate, at: number): Promise<Share> {
    const [id, until] = [randomUUID(), at + timeout + GRACE];
    await this.#write({ kind: 'reserve', id, amount, at, until, pid: process.pid, runner: await runnerId() });
    // A settlement that cannot be written leaves the reservation standing, and need not cost the answer too.
    return { amount, settle: (cost) => this.#write({ kind: 'settle', id, amount: cost }).catch(() => {}) };
  }

  #write(entry: Entry): Promise<void> {
    return this.#settings.ledger.append(entry, this.#now()).catch((error: unknown) => this.#unusable('written', error));
  }

  #unusable(how: 'read' | 'written', error: unknown): never {
    const repair = how === 'read' ? 'Move the file away, which forgets its spending' : 'Make it writable';
    throw new ConfigError(
      `The ledger in ${this.#settings.ledger.folder} cannot be ${how} (${messageOf(error)}), ` +
        `so the budget of ${this.setBy} cannot be kept, and no call was sent.\n${repair}, or set ledgerDir to another folder.`,
    );
  }
}
