import { abortable } from '../core/abort.js';
import { LimitError } from '../core/errors.js';
import { count, dollars } from '../core/text.js';
import { noUsage, type Usage } from '../core/usage.js';
import type { Account, Quote, Reservation, Tokens } from '../model/model.js';
import { costOf } from '../model/prices.js';
import { reached, unpriced, UNPRICED_TOKENS, type Limit, type Limits } from './limits.js';

/** An answer cut shorter than this is no use, and would still be paid for. */
const SHORTEST_ANSWER = 400;

/** The output tokens that this much money buys, once the input is paid for. */
function outputFor(amount: number, { model: { price }, input }: Quote): number {
  return price?.output ? Math.floor((amount * 1e6 - input * price.input) / price.output) : Infinity;
}

export function leastCostOf({ model, input }: Pick<Quote, 'model' | 'input'>): number {
  return costOf({ input, output: SHORTEST_ANSWER }, model.price);
}

/** How a server broke the bounds that every reservation rests on, if it did. */
function overrunOf({ model, input, output }: Quote, billed: Tokens): string | undefined {
  const who = `The server of the model "${model.name}" counted`;
  if (billed.output > output) return `${who} ${count(billed.output, 'output token')} for a call capped at ${output}`;
  if (billed.input + billed.output <= input + output) return undefined;
  return `${who} ${count(billed.input, 'input token')} for a call that should have had ${input} at most`;
}

/** Counts what a test, or a goal within it, uses, and refuses what would pass a limit. */
export class Meter implements Account {
  readonly usage: Usage = noUsage();
  readonly #limits: Limits;
  readonly #outer: Meter | undefined;
  /** The calls that are under way, each at its worst, and with what resolves once it is counted. */
  readonly #flights = new Map<Quote, Promise<void>>();
  #overrun: string | undefined;

  constructor(limits: Limits, outer?: Meter) {
    this.#limits = limits;
    this.#outer = outer;
  }

  get #owner(): string {
    return this.#outer ? 'goal' : (this.#limits.owner ?? 'test');
  }

  get #test(): Meter {
    return this.#outer ? this.#outer.#test : this;
  }

  get #chain(): Meter[] {
    return this.#outer ? [this, ...this.#outer.#chain] : [this];
  }

  /** Throws when no step is left. */
  expectStep(): void {
    this.#outer?.expectStep();
    const { steps } = this.#limits;
    if (steps && this.usage.steps >= steps.value) {
      throw reached(`The ${this.#owner} has used its ${count(steps.value, 'step')}, and needs more.`, 'steps', steps);
    }
  }

  step(): void {
    this.expectStep();
    this.#add({ steps: 1 });
  }

  /** Caps an attempt's output so that even at its worst it passes no limit, and counts it once it has ended. */
  async reserve(quote: Quote, signal: AbortSignal): Promise<Reservation> {
    const test = this.#test;
    const { purse } = test.#limits;
    const { model, timeout } = quote;
    if (!model.price && purse?.setBy) throw unpriced(model, purse.setBy);
    const { wanted, land } = await this.#takeOff(quote, signal);
    const most = costOf(wanted, model.price);
    const share = await purse
      ?.reserve({ least: Math.min(leastCostOf(quote), most), most, timeout }, signal)
      .catch((error: unknown) => {
        land();
        throw error;
      });
    const output = share && share.amount < most ? outputFor(share.amount, quote) : wanted.output;
    const settle = async (billed: Tokens | undefined) => {
      const cost = billed ? costOf(billed, model.price) : 0;
      if (billed) this.#add({ calls: 1, inputTokens: billed.input, outputTokens: billed.output, cost });
      test.#overrun ??= billed && overrunOf({ ...quote, output }, billed);
      land();
      await share?.settle(cost);
    };
    return { output, settle };
  }

  /** A call that would fit alone, but not beside those under way, waits for them: they mostly cost far less than their worst. */
  async #takeOff(quote: Quote, signal: AbortSignal): Promise<{ wanted: Quote; land: () => void }> {
    const meters = this.#chain;
    for (;;) {
      this.#test.#expectSoundServer();
      const wanted = { ...quote, output: Math.min(quote.output, this.#allowance(quote)) };
      const crowded = meters.find((meter) => !meter.#hasRoomFor(wanted));
      if (!crowded) return { wanted, land: Meter.#fly(wanted, meters) };
      await abortable(signal, () => Promise.race(crowded.#flights.values()));
    }
  }

  static #fly(call: Quote, meters: Meter[]): () => void {
    let announce: () => void;
    const landed = new Promise<void>((resolve) => (announce = resolve));
    for (const meter of meters) meter.#flights.set(call, landed);
    return () => {
      for (const meter of meters) meter.#flights.delete(call);
      announce();
    };
  }

  #hasRoomFor(call: Quote): boolean {
    if (this.#flights.size === 0) return true;
    const calls = [...this.#flights.keys(), call];
    const { cost, inputTokens, outputTokens } = this.usage;
    const spent = calls.reduce((sum, each) => sum + costOf(each, each.model.price), cost);
    const used = calls.reduce((sum, { input, output }) => sum + input + output, inputTokens + outputTokens);
    return spent <= (this.#limits.dollars?.value ?? Infinity) && used <= (this.#tokenBudget(call)?.value ?? Infinity);
  }

  #expectSoundServer(): void {
    if (!this.#overrun) return;
    throw new LimitError(
      `${this.#overrun}.\nNo limit can be kept that way, so no further call was sent. Use a server that keeps to the cap.`,
    );
  }

  #allowance(quote: Quote): number {
    const outer = this.#outer ? this.#outer.#allowance(quote) : Infinity;
    return Math.min(outer, this.#affordable(quote), this.#tokensLeft(quote));
  }

  #affordable(quote: Quote): number {
    const budget = this.#limits.dollars;
    if (!budget) return Infinity;
    if (!quote.model.price && budget.setBy) throw unpriced(quote.model, budget.setBy);
    const [left, least] = [Math.max(0, budget.value - this.usage.cost), leastCostOf(quote)];
    if (least <= left) return outputFor(left, quote);
    const spent = `The ${this.#owner} has spent ${dollars(this.usage.cost)} of its budget of ${dollars(budget.value)}`;
    throw reached(`${spent}. The next call could cost ${dollars(least)}, so it was not sent.`, 'dollars', budget);
  }

  #tokenBudget({ model: { price } }: Quote): Limit | undefined {
    return this.#limits.tokens ?? (price || this.#outer ? undefined : { value: UNPRICED_TOKENS });
  }

  #tokensLeft(quote: Quote): number {
    const [budget, inputTokens] = [this.#tokenBudget(quote), quote.input];
    if (!budget) return Infinity;
    const used = this.usage.inputTokens + this.usage.outputTokens;
    const left = budget.value - used - inputTokens;
    if (left >= SHORTEST_ANSWER) return left;
    const spent = `The ${this.#owner} has used ${used.toLocaleString('en-US')} of its ${count(budget.value, 'token')}`;
    throw reached(
      `${spent}. The next call could take ${count(inputTokens + SHORTEST_ANSWER, 'token')}, so it was not sent.`,
      'tokens',
      budget,
    );
  }

  #add(more: Partial<Usage>): void {
    for (const key of Object.keys(more) as (keyof Usage)[]) this.usage[key] += more[key] ?? 0;
    if (this.#outer) this.#outer.#add(more);
  }
}
