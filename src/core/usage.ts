/** What a goal or a test has used up. */
export interface Usage {
  /** Requests that the model answered, or that failed and may have been billed. */
  calls: number;
  /** Sent to models, cached ones included. */
  inputTokens: number;
  /** Written by models. */
  outputTokens: number;
  /** In dollars. It stays 0 for a model with no known price. */
  cost: number;
  /** Actions on the device, replayed or not. */
  steps: number;
}

export function noUsage(): Usage {
  return { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0, steps: 0 };
}

export function spentSince(before: Usage, now: Usage): Omit<Usage, 'steps'> {
  return {
    calls: now.calls - before.calls,
    inputTokens: now.inputTokens - before.inputTokens,
    outputTokens: now.outputTokens - before.outputTokens,
    cost: now.cost - before.cost,
  };
}

type Spend = Pick<Usage, 'inputTokens' | 'outputTokens' | 'cost'>;

/** The tokens that `cost` leaves out. Where they were not counted, they are all or none. */
export function unpricedIn({ unpricedTokens, inputTokens, outputTokens, cost }: Spend & Unpriced): number {
  return unpricedTokens ?? (cost ? 0 : inputTokens + outputTokens);
}

export function unpricedInGoals(goals: ({ usage: Spend } & Unpriced)[]): number {
  return goals.reduce((sum, { usage, unpricedTokens }) => sum + unpricedIn({ ...usage, unpricedTokens }), 0);
}

export interface Unpriced {
  /** The tokens of calls that cost nothing, as those to a model with no known price do. */
  unpricedTokens?: number;
}
