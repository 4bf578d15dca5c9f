import { ConfigError, LimitError } from '../core/errors.js';
import type { LimitsRecord } from '../core/record.js';
import type { Quote } from '../model/model.js';
import type { Purse } from '../model/spend/purse.js';
import type { Goal } from './goal.js';

/** Stands in for the default budget when a model's price is not known. */
export const UNPRICED_TOKENS = 1_000_000;

export interface Limit {
  value: number;
  /** Where the user set it, such as "the tag @budget:0.25". Unset for a default. */
  setBy?: string;
}

export interface Limits {
  steps?: Limit;
  dollars?: Limit;
  tokens?: Limit;
  /** The budgets that a test shares with others. */
  purse?: Purse;
  /** What they are the limits of, where that is no test. */
  owner?: string;
}

export function goalLimits({ options: { maxSteps, budget, tokenBudget } }: Goal): Limits {
  return {
    steps: maxSteps === undefined ? undefined : { value: maxSteps, setBy: "the goal's option maxSteps" },
    dollars: budget === undefined ? undefined : { value: budget, setBy: "the goal's option budget" },
    tokens: tokenBudget === undefined ? undefined : { value: tokenBudget, setBy: "the goal's option tokenBudget" },
  };
}

export function limitsRecordOf({ steps, dollars: money, tokens }: Limits): LimitsRecord | undefined {
  return (steps ?? money ?? tokens) && { steps: steps?.value, dollars: money?.value, tokens: tokens?.value };
}

const HOW_TO_SET = {
  steps: 'the tag @max-steps:N or the option maxSteps',
  dollars: 'the tag @budget:N or the option budget',
  tokens: 'the tag @token-budget:N or the option tokenBudget',
};

export function reached(what: string, kind: keyof typeof HOW_TO_SET, { setBy }: Limit): LimitError {
  return new LimitError(
    `${what}\n${setBy ? `The limit is set by ${setBy}.` : `That is the default. Raise it with ${HOW_TO_SET[kind]}.`}`,
  );
}

export const GIVE_PRICE =
  'Give the price in dollars for a million tokens, as in model: { name, price: { input: 0.5, output: 2 } }.';

export function unpriced({ name }: Quote['model'], setBy: string): ConfigError {
  return new ConfigError(
    `The price of the model "${name}" is not known, so the budget of ${setBy} cannot be kept.\n${GIVE_PRICE}`,
  );
}
