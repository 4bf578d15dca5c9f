import { ConfigError, LimitError } from '../core/errors.js';
import { noUsage, type Usage } from '../core/record.js';
import { count, dollars } from '../core/text.js';
import type { Model, ModelReply } from '../model/model.js';

/** Stands in for the default budget when a model's price is not known. */
const UNPRICED_TOKENS = 1_000_000;
/** An answer cut shorter than this is no use, and would still be paid for. */
const SHORTEST_ANSWER = 400;

export interface Limit {
  value: number;
  /** Where the user set it, such as "the tag @budget:0.25". Unset for a default. */
  setBy?: string;
}

export interface Limits {
  steps?: Limit;
  dollars?: Limit;
  tokens?: Limit;
}

const HOW_TO_SET = {
  steps: 'the tag @max-steps:N or the option maxSteps',
  dollars: 'the tag @budget:N or the option budget',
  tokens: 'the tag @token-budget:N or the option tokenBudget',
};

function reached(what: string, kind: keyof Limits, { setBy }: Limit): LimitError {
  return new LimitError(
    `${what}\n${setBy ? `The limit is set by ${setBy}.` : `That is the default. Raise it with ${HOW_TO_SET[kind]}.`}`,
  );
}

/** Counts what a test, or a goal within it, uses, and refuses what would pass a limit. */
export class Meter {
  readonly usage: Usage = noUsage();
  readonly #limits: Limits;
  readonly #outer: Meter | undefined;

  constructor(limits: Limits, outer?: Meter) {
    this.#limits = limits;
    this.#outer = outer;
  }

  get #owner(): string {
    return this.#outer ? 'goal' : 'test';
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

  /** The most output tokens that a call may have, so that even at its worst it passes no limit. */
  allowance(model: Model, inputTokens: number): number {
    const outer = this.#outer?.allowance(model, inputTokens) ?? Infinity;
    return Math.floor(Math.min(outer, this.#affordable(model, inputTokens), this.#tokensLeft(model, inputTokens)));
  }

  charge({ price }: Model, { inputTokens, outputTokens }: ModelReply): void {
    const cost = price ? (inputTokens * price.input + outputTokens * price.output) / 1e6 : 0;
    this.#add({ calls: 1, inputTokens, outputTokens, cost });
  }

  #affordable({ name, price }: Model, inputTokens: number): number {
    const budget = this.#limits.dollars;
    if (!budget || (!price && !budget.setBy)) return Infinity;
    if (!price) {
      throw new ConfigError(
        `The price of the model "${name}" is not known, so the budget of ${budget.setBy} cannot be kept.\n` +
          'Give the price in dollars for a million tokens, as in model: { name, price: { input: 0.5, output: 2 } }.',
      );
    }
    const least = (inputTokens * price.input + SHORTEST_ANSWER * price.output) / 1e6;
    const spare = budget.value - this.usage.cost - least;
    if (spare >= 0) return price.output ? SHORTEST_ANSWER + (spare * 1e6) / price.output : Infinity;
    const spent = `The ${this.#owner} has spent ${dollars(this.usage.cost)} of its budget of ${dollars(budget.value)}`;
    throw reached(`${spent}. The next call could cost ${dollars(least)}, so it was not sent.`, 'dollars', budget);
  }

  #tokensLeft({ price }: Model, inputTokens: number): number {
    const budget = this.#limits.tokens ?? (price || this.#outer ? undefined : { value: UNPRICED_TOKENS });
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
