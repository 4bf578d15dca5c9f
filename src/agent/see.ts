import { FlowError, GoalFailedError } from '../core/errors.js';
import { patiently } from '../flows/replay/stage.js';
import { isProved, verify } from '../flows/replay/verify.js';
import { describeChecks } from '../screen/check.js';
import { howToGetModel, noRoute } from './failure.js';
import { keepRoute, mayRewrite, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { noteDigest } from './judge.js';
import { expectTranslated } from './new-start.js';
import { mayBeRewording } from './replay/heal.js';
import { Mender } from './replay/mender.js';
import { insteadOf, nearestTo, proofMiss } from './replay/misses.js';
import { stageOf } from './replay/stage.js';
import { awaitVerdict, checkRoutes, claimFailure, trialOf, type CheckedRoute, type Trial } from './trial.js';

/** What the recorded verdicts say of the screen: one that proves the wanted answer, one the other, one that missed. */
interface Recall {
  proved?: CheckedRoute;
  refuted?: CheckedRoute;
  missed?: CheckedRoute;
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

function recordedFailure(trial: Trial, { refuted, missed }: Recall): Error {
  const { job, wanted } = trial;
  if (refuted)
    return claimFailure(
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
    return claimFailure(trial, 'undecided: it is a judgement, and the screen is not the one that was judged', {
      advice,
    });
  }
  const instead = insteadOf(first, job);
  const detail = instead ? `Found:    ${instead}` : 'role' in first ? nearestTo(first, job) : undefined;
  const advice =
    instead || !job.noModel
      ? undefined
      : `Either the app is broken or its wording changed. ${howToGetModel(job, 'heal the flow')}`;
  return claimFailure(trial, `its proof does not hold: ${describeChecks(missed.unmet, job.wording)}`, {
    detail,
    advice,
  });
}

/** A proof that missed may only be reworded, under the same rules as that of a goal. */
async function heal(trial: Trial, missed: CheckedRoute): Promise<void> {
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
