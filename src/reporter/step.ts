import { test } from '@playwright/test';
import { AgentError } from '../core/errors.js';
import { printable } from '../core/text.js';
import type { CallSite } from './call-site.js';
import { GOAL_PARAMS } from './summary/goal-step.js';

/** Runs the work as a step of the report. The step, and any error of this package's, point at the spec's line. */
export function step<T>(
  site: CallSite,
  name: string | { title: string; params: typeof GOAL_PARAMS },
  work: () => Promise<T>,
): Promise<T> {
  const { title, ...marks } = typeof name === 'string' ? { title: name } : name;
  const blamed = () =>
    work().catch((error: unknown) => {
      if (error instanceof AgentError) site.blame(error);
      throw error;
    });
  return test.step(printable(title), blamed, { location: site.location, ...marks });
}
