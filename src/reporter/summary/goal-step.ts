import type { TestStep } from '@playwright/test/reporter';

/** The `params` of a goal's step, which tell it from a spec's own steps. Reports do not show them. */
export const GOAL_PARAMS = { agent: 'goal' };

export function isGoalStep({ category, params }: TestStep): boolean {
  return category === 'test.step' && params?.agent === GOAL_PARAMS.agent;
}
