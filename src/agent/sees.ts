import { FlowError, GoalFailedError } from '../core/errors.js';
import type { Route } from '../flows/flow.js';
import { whyForeign } from '../flows/language.js';
import { patiently } from '../flows/replay/stage.js';
import { isProved } from '../flows/replay/verify.js';
import { describeChecks } from '../screen/check.js';
import { isBlank } from '../screen/describe.js';
import { howToGetModel, screenLine } from './failure.js';
import { keepRoute, mayRewrite, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { noteDigest } from './judge.js';
import { awaitVerdict, checkRoutes, trialOf, type CheckedRoute } from './trial.js';

function ownOf({ flows }: Job, checked: CheckedRoute[]): CheckedRoute[] {
  return checked.filter(({ route }) => !flows?.borrowed?.includes(route));
}

/** The route that settles the question. None does where both answers have a proof that holds. */
function answerIn(job: Job, checked: CheckedRoute[]): CheckedRoute | undefined {
  const proved = checked.filter(isProved);
  const own = ownOf(job, proved);
  // Its own proof overrules a borrowed one, but never to say no where `toSee` would pass.
  const [first, ...others] = own.some(({ route }) => route.claim) ? own : proved;
  return others.every(({ route }) => route.claim === first?.route.claim) ? first : undefined;
}

function unrecordedAnswer({ flows }: Job, ...more: boolean[]): boolean | undefined {
  const answers = [...(flows?.routes ?? []).map(({ claim }) => claim), ...more];
  return [true, false].find((answer) => !answers.includes(answer));
}

function noAnswer(job: Job, checked: CheckedRoute[]): FlowError {
  const missing = unrecordedAnswer(job);
  const misses = checked
    .filter(({ unmet }) => unmet.length)
    .map(({ route, unmet }) => `Not ${route.claim}: ${describeChecks(unmet, job.wording)} does not hold`);
  const why = missing === undefined ? 'Neither answer is recorded for this screen.' : `Only ${!missing} is recorded.`;
  const isBoth = checked.some(isProved);
  job.record.source = 'replayed';
  return new FlowError({
    expected: 'a screen that proves the claim true, or false',
    received: isBoth ? 'the recorded proofs of both answers hold' : 'it proves neither',
    details: [...misses, screenLine(job.operator.screen)],
    advice: `${isBoth ? '' : `${why} `}${howToGetModel(job, 'record the answer on this screen')}`,
  });
}

function expectSameLanguage({ operator: { screen }, flows, wording }: Job, was: Route, now: Route): void {
  const textsOf = ({ proof }: Route) => proof.flatMap((check) => ('role' in check ? check.name : []));
  const received = whyForeign({ was: textsOf(was), now: textsOf(now), screen }, flows?.key.locale);
  const advice = 'This is likely a missing translation. If it changed on purpose, run the test with -u.';
  if (received) throw new GoalFailedError({ expected: describeChecks(was.proof, wording), received, advice });
}

async function answerAnew(job: Job, checked: CheckedRoute[]): Promise<boolean> {
  const { route, evidence, reason, holds } = await awaitVerdict(trialOf(job));
  const isOutdated = (each: CheckedRoute) => !each.route.judged && (each.route.claim === holds) !== isProved(each);
  const outdated = ownOf(job, checked).find(isOutdated)?.route;
  if (outdated?.claim === holds && !mayRewrite(job)) expectSameLanguage(job, outdated, route);
  if (outdated) noteHeal(job, `it was judged anew, and its proof is now ${describeChecks(route.proof, job.wording)}`);
  await showProof(job, { ...route, evidence, thought: reason, answer: holds });
  noteDigest(job, route);
  keepRoute(job, route, outdated);
  const missing = unrecordedAnswer(job, holds);
  if (job.flows && missing !== undefined)
    job.record.notes.push(
      `So far only ${holds} is recorded. Run the test once where it is ${missing}, with a model, so that this answer and the goals of its branch are recorded too.`,
    );
  return holds;
}

/** `agent.sees`: whether the claim is true now. It waits for a screen that it knows, never for an answer. */
export async function sees(job: Job): Promise<boolean> {
  const trial = trialOf(job);
  // With both answers recorded, an unknown screen is more likely a splash screen than a new case.
  const awaitsStart = job.noModel !== undefined || unrecordedAnswer(job) === undefined;
  const isReady = (checked: CheckedRoute[]) => (awaitsStart ? checked.length > 0 : !isBlank(job.operator.screen));
  const checked = await patiently(trial.stage, () => checkRoutes(trial), isReady);
  const proved = answerIn(job, checked);
  if (!proved && (await job.popups?.inquire(job))) return sees(job);
  if (!proved && job.noModel) throw noAnswer(job, checked);
  if (!proved) return answerAnew(job, checked);

  const answer = proved.route.claim === true;
  job.record.source = 'replayed';
  await showProof(job, { ...proved.route, evidence: proved.evidence, answer });
  return answer;
}
