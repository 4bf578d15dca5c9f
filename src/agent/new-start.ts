import { GoalFailedError } from '../core/errors.js';
import { expectations } from '../flows/flow.js';
import { hasFallenBack } from '../flows/language.js';
import { landmarksOf } from '../flows/start.js';
import { summarize } from '../screen/describe.js';
import { mayRewrite, type Job } from './job.js';

/** A screen that has lost its translation matches no route, and a model would record it as one more start. */
export function expectTranslated(job: Job): void {
  const { flows, operator, wording } = job;
  if (!flows || mayRewrite(job)) return;
  const { locale } = flows.key;
  const checks = flows.routes.flatMap((route) => [...route.from, ...expectations(route)]);
  const was = checks.flatMap((check) => ('name' in check ? check.name : []));
  const now = landmarksOf(operator.screen, wording).map(({ name }) => name);
  if (!hasFallenBack({ was, now }, locale)) return;
  throw new GoalFailedError({
    at: 'The flow has no route that starts here.',
    expected: `a screen in the language of ${locale}, as in the flow`,
    received: `one in English: ${summarize(operator.screen)}`,
    advice: 'This is likely a fault in the app. If this screen is meant to be English, run the test with -u.',
  });
}
