import { FlowError, GoalFailedError, type Suspect } from '../core/errors.js';
import { seconds } from '../core/text.js';
import type { Route } from '../flows/flow.js';
import { lookingRoute } from '../flows/record/route.js';
import { patiently, type Stage } from '../flows/replay/stage.js';
import { isProved, verify, type Verified } from '../flows/replay/verify.js';
import { routesFrom, startScreen } from '../flows/start.js';
import { describeChecks } from '../screen/check.js';
import { fingerprint, isBlank, summarize } from '../screen/describe.js';
import { awaitQuiet } from './act.js';
import { howToGetModel, noRoute } from './failure.js';
import { keepRoute, mayRewrite, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { judge, noteDigest, suspectOf, type Proved } from './judge.js';
import { expectTranslated } from './new-start.js';
import { mayBeRewording } from './replay/heal.js';
import { Mender } from './replay/mender.js';
import { insteadOf, nearestTo, proofMiss } from './replay/misses.js';
import { routesFromHere, stageOf } from './replay/stage.js';

const ADVICE: Partial<Record<Suspect, string>> = {
  goal: 'Make a claim that the screen can settle.',
  model: 'The judge could not back its verdict. Give it a more capable model, as the profile named judge.',
};

export type Checked = Verified & { route: Route };

/** What the recorded verdicts say of the screen: one that proves the wanted answer, one the other, one that missed. */
interface Recall {
  proved?: Checked;
  refuted?: Checked;
  missed?: Checked;
}

/** A claim on its way to a verdict that passes. */
interface Trial {
  job: Job;
  /** Unset where either does. */
  wanted: boolean | undefined;
  stage: Stage;
}

/** Holds each route that starts here against the screen. */
export async function checkRoutes({ job, stage }: Trial): Promise<Checked[]> {
  if (isBlank(job.operator.screen)) return [];
  const all: Checked[] = [];
  for (const route of await routesFromHere(stage, job.flows?.routes ?? []))
    all.push({ route, ...(await verify(stage, route)) });
  return all;
}

async function recall(trial: Trial): Promise<Recall> {
  const { wanted } = trial;
  const all = await checkRoutes(trial);
  const refuted = all.find((each) => each.route.claim !== wanted && isProved(each));
  const own = all.filter(({ route }) => route.claim === wanted);
  return {
    refuted,
    proved: refuted ? undefined : own.find(isProved),
    missed: own.find(({ route }) => !route.judged) ?? own[0],
  };
}

function failure(
  { job, wanted }: Trial,
  received: string,
  more: { detail?: string; advice?: string; suspect?: Suspect } = {},
): GoalFailedError {
  const { detail, suspect, advice = 'This is likely a fault in the app.' } = more;
  const details = [detail, `Screen:   ${summarize(job.operator.screen)}`, `Timeout:  ${seconds(job.patience)}`];
  return new GoalFailedError(
    { expected: `the claim to be ${wanted ?? 'true or false'}`, received, details, advice },
    { suspect },
  );
}

function recordedFailure(trial: Trial, { refuted, missed }: Recall): Error {
  const { job, wanted } = trial;
  if (refuted)
    return failure(
      trial,
      `it is ${!wanted}: ${describeChecks(refuted.route.proof, job.wording) || 'this screen was judged so'}`,
    );
  if (!missed)
    return noRoute(
      job,
      job.flows?.routes.filter(({ claim }) => claim === wanted),
    );
  const [first] = missed.unmet;
  if (!first) {
    const advice = howToGetModel(job, 'judge it again');
    return failure(trial, 'undecided: it is a judgement, and the screen is not the one that was judged', { advice });
  }
  const instead = insteadOf(first, job);
  const detail = instead ? `Found:    ${instead}` : 'role' in first ? nearestTo(first, job) : undefined;
  const advice =
    instead || !job.noModel
      ? undefined
      : `Either the app is broken or its wording changed. ${howToGetModel(job, 'heal the flow')}`;
  return failure(trial, `its proof does not hold: ${describeChecks(missed.unmet, job.wording)}`, { detail, advice });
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
      throw failure(trial, `${verdict.holds ?? 'undecided'}: ${verdict.reason}`, { advice: ADVICE[suspect], suspect });
    }
    await awaitQuiet(operator);
  }
}

/** A proof that missed may only be reworded, under the same rules as that of a goal. */
async function heal(trial: Trial, missed: Checked): Promise<void> {
  const { job } = trial;
  const mender = new Mender(job, missed.route);
  const check = async (remedies: number) => {
    const stage = stageOf(job, mender.route.proof);
    if (remedies) await stage.dismiss();
    return { ...(await verify(stage, mender.route)), surprises: [] };
  };
  const verified = await mender.prove(check).catch((error: unknown) => {
    // A matcher fails by its result, and `expect.soft` relies on that.
    throw error instanceof FlowError ? new GoalFailedError(error.failure ?? error.message) : error;
  });
  if (!verified) throw recordedFailure(trial, { missed });
  keepRoute(job, mender.route, missed.route);
  await showProof(job, { ...mender.route, evidence: verified.evidence });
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

/** `toSee`: resolves once the claim is proved to be `wanted`, and throws if it is not in time. */
export async function see(job: Job, wanted: boolean): Promise<void> {
  const trial = trialOf(job, wanted);
  const isRecorded = job.flows?.routes.some(({ claim }) => claim === wanted);
  const isSettled = ({ proved, refuted }: Recall) => proved !== undefined || (!isRecorded && !refuted);
  const recalled = await patiently(trial.stage, () => recall(trial), isSettled);
  const { proved, refuted, missed } = recalled;
  if (proved || refuted || missed) job.record.source = 'replayed';
  if (proved) return showProof(job, { ...proved.route, evidence: proved.evidence });
  if (isRecorded && (await job.popups?.inquire(job))) return see(job, wanted);
  if (!refuted && !missed) expectTranslated(job);

  // A judgement that is out of date says nothing of this screen. A recorded proof does, and only -u sets it aside.
  const binding = refuted ?? (missed?.route.judged ? undefined : missed);
  if (job.noModel || (binding && !mayRewrite(job))) {
    if (job.noModel || refuted || !missed || !mayBeRewording(proofMiss(missed.unmet), job))
      throw recordedFailure(trial, recalled);
    return heal(trial, missed);
  }
  const { route, evidence, reason } = await awaitVerdict(trial);
  if (binding) noteHeal(job, `it was judged anew, and its proof is now ${describeChecks(route.proof, job.wording)}`);
  else job.record.source = 'model';
  await showProof(job, { ...route, evidence, thought: reason });
  noteDigest(job, route);
  keepRoute(job, route, binding?.route);
}
