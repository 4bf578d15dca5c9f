import { GoalFailedError } from '../core/errors.js';
import { seconds } from '../core/text.js';
import { whyNoRewording } from '../flows/facts.js';
import type { Route } from '../flows/flow.js';
import { lookingRoute } from '../flows/record/route.js';
import { patiently, type Stage } from '../flows/replay/stage.js';
import { isProved, verify, type Verified } from '../flows/replay/verify.js';
import { startScreen } from '../flows/start.js';
import { describeCheck } from '../screen/check.js';
import { fingerprint, isBlank, summarize } from '../screen/describe.js';
import { awaitQuiet } from './act.js';
import { howToGetModel, layOut, noRoute } from './failure.js';
import { keepRoute, mayRewrite, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { judge, noteDigest, type Proved } from './judge.js';
import { insteadOf, nearestTo } from './replay/misses.js';
import { routesFromHere, stageOf } from './replay/stage.js';

type Checked = Verified & { route: Route };

/** What the recorded verdicts say of the screen: one that proves the wanted answer, one the other, one that missed. */
interface Recall {
  proved?: Checked;
  refuted?: Checked;
  missed?: Checked;
}

async function recall(stage: Stage, routes: Route[], wanted: boolean): Promise<Recall> {
  if (isBlank(stage.operator.screen)) return {};
  const all: Checked[] = [];
  for (const route of await routesFromHere(stage, routes)) all.push({ route, ...(await verify(stage, route)) });
  const refuted = all.find((each) => each.route.claim !== wanted && isProved(each));
  const own = all.filter(({ route }) => route.claim === wanted);
  return {
    refuted,
    proved: refuted ? undefined : own.find(isProved),
    missed: own.find(({ unmet }) => unmet.length) ?? own[0],
  };
}

function failure(
  job: Job,
  wanted: boolean,
  { received, details = [], advice }: { received: string; details?: (string | undefined)[]; advice?: string },
): GoalFailedError {
  const lines = [...details, `Screen:   ${summarize(job.operator.screen)}`, `Timeout:  ${seconds(job.patience)}`];
  const expected = `the claim to be ${wanted}`;
  return new GoalFailedError(
    layOut({ expected, received, details: lines, advice: advice ?? 'This is likely a fault in the app.' }),
  );
}

function recordedFailure(job: Job, wanted: boolean, { refuted, missed }: Recall): Error {
  const describe = (checks: Route['proof']) => checks.map((check) => describeCheck(check, job.wording)).join(', and ');
  if (refuted)
    return failure(job, wanted, {
      received: `it is ${!wanted}: ${describe(refuted.route.proof) || 'the screen is the one judged so'}`,
    });
  if (!missed)
    return noRoute(
      job,
      job.flows?.routes.filter(({ claim }) => claim === wanted),
    );
  const [first] = missed.unmet;
  if (!first) {
    const received = 'undecided: it is a judgement, and the screen is not the one that was judged';
    return failure(job, wanted, { received, advice: howToGetModel(job, 'judge it again') });
  }
  const instead = insteadOf(first, job);
  const details = [instead ? `Found:    ${instead}` : 'role' in first ? nearestTo(first, job) : undefined];
  const advice = instead
    ? undefined
    : `Either the app is broken or its wording changed. ${howToGetModel(job, 'heal the flow')}`;
  return failure(job, wanted, { received: `its proof does not hold: ${describe(missed.unmet)}`, details, advice });
}

/** Asks the judge, and again whenever the screen changes, until it gives the wanted verdict or the time is up. */
async function awaitVerdict(job: Job, stage: Stage, wanted: boolean): Promise<Proved & { route: Route }> {
  const { operator, clock, wording } = job;
  for (;;) {
    const start = await startScreen(operator);
    const verdict = isBlank(start) ? { holds: undefined, reason: 'The screen is blank.' } : await judge(job);
    if (verdict.holds === wanted)
      return { ...verdict, route: lookingRoute(start, { ...verdict.outcome, claim: wanted }, wording) };
    const judged = fingerprint(operator.screen);
    const left = job.patience - clock.elapsed;
    const mayDiffer =
      (await stage.dismiss()) || (left > 0 && (await operator.until((screen) => fingerprint(screen) !== judged, left)));
    if (!mayDiffer) {
      const advice = verdict.holds === undefined ? 'Make a claim that the screen can settle.' : undefined;
      throw failure(job, wanted, { received: `${verdict.holds ?? 'undecided'}: ${verdict.reason}`, advice });
    }
    await awaitQuiet(operator);
  }
}

/** `toSee`: resolves once the claim is proved to be `wanted`, and throws if it is not in time. */
export async function see(job: Job, wanted: boolean): Promise<void> {
  const { record, wording } = job;
  const routes = job.flows?.routes ?? [];
  // What the claim denies may be the very prompt that would be dismissed.
  const stage = wanted ? stageOf(job) : { ...stageOf(job), dismiss: async () => false };
  const isRecorded = routes.some(({ claim }) => claim === wanted);
  const isSettled = ({ proved, refuted }: Recall) => proved !== undefined || (!isRecorded && !refuted);
  const recalled = await patiently(stage, () => recall(stage, routes, wanted), isSettled);
  const { proved, refuted, missed } = recalled;
  if (proved || refuted || missed) record.source = 'replayed';
  if (proved) return showProof(job, { ...proved.route, evidence: proved.evidence });
  if (refuted || job.noModel) throw recordedFailure(job, wanted, recalled);

  const { route, evidence, reason } = await awaitVerdict(job, stage, wanted);
  const old = missed?.unmet.length && !missed.route.judged ? missed.route : undefined;
  const objection = old && !mayRewrite(job) && whyNoRewording(old.proof, route.proof, wording);
  if (objection) {
    const advice = 'If the app changed on purpose, run the test with -u.';
    throw failure(job, wanted, {
      received: `the judge agrees, but on other grounds than the flow's: ${objection}`,
      advice,
    });
  }
  const describe = (checks: Route['proof']) => checks.map((check) => describeCheck(check, wording)).join(', ');
  if (old) noteHeal(job, `the proof ${describe(old.proof)} is now ${describe(route.proof)}`);
  else record.source = 'model';
  await showProof(job, { ...route, evidence, thought: reason });
  noteDigest(job, route);
  keepRoute(job, route, old);
}
