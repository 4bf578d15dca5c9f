import { GoalFailedError } from '../../core/errors.js';
import type { Route } from '../../flows/flow.js';
import { titleOf } from '../../screen/context.js';
import { summarize } from '../../screen/describe.js';
import type { Job } from '../job.js';

/**
 * The step at which a retry goes on, now that the app has left the route's start. It is the one that failed, so that
 * every step has still had its effect. What an earlier step's tool returned has gone with its try.
 */
export function resumption({ series, operator, record }: Job, { steps }: Route): number {
  const { index = 0, title } = series?.stop ?? {};
  const mayResume =
    index > 0 && title !== undefined && steps.slice(0, index).every(({ action }) => action.do !== 'call');
  if (mayResume && titleOf(operator.screen)?.name === title) return index;
  record.source = 'replayed';
  throw new GoalFailedError({
    at: 'The goal cannot be tried again from here.',
    expected: `the screen that its route starts on${mayResume ? `, or that of step ${index + 1}` : ''}`,
    received: summarize(operator.screen),
    advice:
      "A retry takes no other way, which could lead round a fault. To start afresh, use Playwright's own retries.",
  });
}
