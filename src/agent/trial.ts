// What `toSee` and `sees` share: a claim is held against its recorded routes, or put to the judge.
import { GoalFailedError, type Suspect } from '../core/errors.js';
import { seconds } from '../core/text.js';
import type { Route } from '../flows/flow.js';
import { lookingRoute } from '../flows/record/route.js';
import type { Stage } from '../flows/replay/stage.js';
import { verify, type Verified } from '../flows/replay/verify.js';
import { routesFrom, startScreen } from '../flows/start.js';
import { fingerprint, isBlank } from '../screen/describe.js';
import { awaitQuiet } from './act.js';
import { screenLine } from './failure.js';
import type { Job } from './job.js';
import { judge, suspectOf, type Proved } from './judge.js';
import { routesFromHere, stageOf } from './replay/stage.js';

const ADVICE: Partial<Record<Suspect, string>> = {
  goal: 'Make a claim that the screen can settle.',
  model: 'The judge could not back its verdict. Give it a more capable model, as the profile named judge.',
};

export type CheckedRoute = Verified & { route: Route };

/** A claim on its way to a verdict that passes. */
export interface Trial {
  job: Job;
  /** The verdict that passes. Unset where either does. */
  wanted: boolean | undefined;
  stage: Stage;
}

/** The claim may be about the very prompt that would be dismissed, so that is done only to get to a recorded start. */
export function trialOf(job: Job, wanted?: boolean): Trial {
  const stage = stageOf(job);
  const routes = job.flows?.routes.filter(({ claim }) => claim) ?? [];
  const isAtStart = () => routesFrom(job.operator.screen, routes, job.wording).length > 0;
  const dismiss = async () =>
    (await job.popups?.dismiss(job)) || (wanted !== false && routes.length > 0 && !isAtStart() && stage.dismiss());
  return { job, wanted, stage: { ...stage, dismiss } };
}

/** Holds each route that starts here against the screen. */
export async function checkRoutes({ job, stage }: Trial): Promise<CheckedRoute[]> {
  if (isBlank(job.operator.screen)) return [];
  const all: CheckedRoute[] = [];
  for (const route of await routesFromHere(stage, job.flows?.routes ?? []))
    all.push({ route, ...(await verify(stage, route)) });
  return all;
}

export function claimFailure(
  { job, wanted }: Trial,
  received: string,
  more: { detail?: string; advice?: string; suspect?: Suspect } = {},
): GoalFailedError {
  const { detail, suspect, advice = 'This is likely a fault in the app.' } = more;
  const details = [detail, screenLine(job.operator.screen), `Timeout:  ${seconds(job.patience)}`];
  return new GoalFailedError(
    { expected: `the claim to be ${wanted ?? 'true or false'}`, received, details, advice },
    { suspect },
  );
}

/** Asks the judge, and again whenever the screen changes, until it gives the wanted verdict or the time is up. */
export async function awaitVerdict(trial: Trial): Promise<Proved & { route: Route }> {
  const { job, wanted } = trial;
  const { operator, clock, wording } = job;
  for (;;) {
    // Under a popup nearly every claim is false, so where that would pass, popups are looked into first.
    await (wanted ? job.popups?.dismiss(job) : job.popups?.inquire(job));
    const start = await startScreen(operator);
    const verdict = await judge(job);
    const judged = fingerprint(operator.screen);
    const left = job.patience - clock.elapsed;
    const mayBeCovered = wanted !== false && !verdict.holds;
    const wasCovered = mayBeCovered && ((await job.popups?.inquire(job)) || (await stageOf(job).dismiss()));
    if (!wasCovered && verdict.holds !== undefined && verdict.holds === (wanted ?? verdict.holds))
      return { ...verdict, route: lookingRoute(start, { ...verdict.outcome, claim: verdict.holds }, wording) };
    if (!wasCovered && !(left > 0 && (await operator.until((screen) => fingerprint(screen) !== judged, left)))) {
      const suspect = suspectOf(verdict);
      throw claimFailure(trial, `${verdict.holds ?? 'undecided'}: ${verdict.reason}`, {
        advice: ADVICE[suspect],
        suspect,
      });
    }
    await awaitQuiet(operator);
  }
}
