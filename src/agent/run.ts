import { FlowError, GoalFailedError } from '../core/errors.js';
import { count } from '../core/text.js';
import { expectations, type Route } from '../flows/flow.js';
import { actingRoute, type Journey, type Outcome } from '../flows/record/route.js';
import { Unrecordable } from '../flows/record/steps.js';
import { Trail } from '../flows/record/trail.js';
import type { Verified } from '../flows/replay/verify.js';
import { isCondition, startScreen } from '../flows/start.js';
import { isSameRoute } from '../flows/store/routes.js';
import { unique } from '../screen/check.js';
import { labelOf } from '../screen/context.js';
import { isBlank } from '../screen/describe.js';
import type { Element } from '../screen/screen.js';
import { checkIn } from './companion/check-in.js';
import { seekAdvice, withSkips } from './companion/trouble.js';
import { Exploration } from './explore.js';
import { extract } from './extract.js';
import { howToGetModel, noModelForNews, noRoute } from './failure.js';
import { PLAIN_ANSWER } from './goal.js';
import { expectAccepted } from './guardrails/guard.js';
import { keepRoute, noteUnrecorded, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { judge, noteDigest, suspectOf } from './judge.js';
import { expectTranslated } from './new-start.js';
import { refersBack } from './prompts/conversation.js';
import { replayOutput } from './read.js';
import { Replay, type Detour } from './replay/replay.js';
import { resumption } from './replay/resume.js';
import { awaitRoutes, learnInterruption, stageOf } from './replay/stage.js';
import { withPremises } from './tools/premise.js';
import { whyCallsVary } from './tools/recordable.js';
import { expectTools } from './tools/replay.js';

const ACROSS_SCREENS =
  'It rests on what earlier screens showed, which a replay would not check. Read that with agent.read, and pass it on as vars.';
const PAST_A_FAULT = 'Its flow met what looks like a fault in the app, and a new route would hide that.';
const MEANS_OTHER =
  'What it means depends on earlier goals, and its flow has a route from here already. Name the thing.';

/** What a goal with no output returns. */
async function proofText(job: Job, evidence: Element[]): Promise<{ value: string; reading?: undefined }> {
  const lines = evidence.map((element) => [labelOf(element), element.value].filter(Boolean).join(': '));
  const value = [...new Set(lines.filter(Boolean))].join('\n');
  await expectAccepted(
    job,
    value,
    "The goal has no output, so that is its proof's text. To check something else, give it one.",
  );
  return { value };
}

/** A route that began as `recorded` did has its start. It takes that one's place only if it is for the same sentence. */
function keepVariation(job: Job, route: Route, recorded: Route): void {
  if (!job.goal.isAmended) return keepRoute(job, { ...route, from: recorded.from }, recorded);
  const conditions = route.from.filter(isCondition);
  keepRoute(job, { ...route, from: unique([...recorded.from, ...conditions]) });
}

function keepJourney(job: Job, journey: Journey, { outcome, recorded }: { outcome: Outcome; recorded?: Route }): void {
  if (!job.flows || job.record.skipped) return;
  for (const { isAside, action } of journey.moves) if (isAside && action.on) learnInterruption(job, action.on);
  if (job.unrecordable) return noteUnrecorded(job, job.unrecordable);
  if (job.recalled?.length && outcome.judged) return noteUnrecorded(job, ACROSS_SCREENS);
  try {
    const taken = actingRoute(journey, outcome, job.wording);
    const route = job.calls ? withPremises(taken, job) : taken;
    const varies = job.calls && whyCallsVary(route, journey.moves, job);
    if (varies) throw new Unrecordable(varies);
    if (recorded) keepVariation(job, route, recorded);
    else keepRoute(job, route);
  } catch (error) {
    if (!(error instanceof Unrecordable)) throw error;
    noteUnrecorded(job, error.message);
  }
}

/** Has the model carry the goal out, from the start or from where a `recorded` route stopped fitting. */
async function explore(job: Job, journey: Journey, recorded?: Route): Promise<unknown> {
  const { outcome, evidence, reason, asks } = await new Exploration(job, journey).run();
  await showProof(job, { ...outcome, evidence, thought: reason });
  noteDigest(job, outcome);
  const output = job.goal.output ?? (asks ? PLAIN_ANSWER : undefined);
  const { value, reading } = output ? await extract(job, output) : await proofText(job, evidence);
  keepJourney(job, journey, { outcome: { ...outcome, read: reading }, recorded });
  return withSkips(job, value);
}

/** A judgement holds for the screen that it was made on, so another screen has to be judged again. */
async function judgeAgain(job: Job, route: Route): Promise<Verified['evidence']> {
  const why = 'The verdict of this goal is a judgement, and the screen is not the one that was judged.';
  if (job.noModel) throw new FlowError(`${why}\n${howToGetModel(job, 'judge it again')}`);
  const verdict = await judge(job);
  if (!verdict.holds)
    throw new GoalFailedError(`${why}\nThe judge now says: ${verdict.reason}`, { suspect: suspectOf(verdict) });
  Object.assign(route, verdict.outcome);
  noteHeal(job, 'the screen had changed, so it was judged again');
  return verdict.evidence;
}

/** Resolves with the evidence, or with the place from which the model is to go on. */
async function follow(job: Job, attempt: Replay, from: number): Promise<Pick<Verified, 'evidence'> | Detour> {
  try {
    const result = await attempt.run(from);
    return 'replayed' in result || !result.isStale ? result : { evidence: await judgeAgain(job, attempt.route) };
  } catch (error) {
    const { soFar } = attempt;
    await seekAdvice(job, error);
    if (error instanceof GoalFailedError) job.unrecordable = PAST_A_FAULT;
    const missed = job.record.steps.at(-1);
    if (missed) missed.effect ??= 'not done';
    // The person may have had the phone meanwhile.
    const tidings = await checkIn(job);
    if (!tidings) await job.operator.settle();
    return { ...soFar, moves: [...soFar.moves, ...(tidings?.moves ?? [])], isHandedOver: true };
  }
}

function noteDetour(job: Job, { replayed, isHandedOver }: Detour): void {
  if (!isHandedOver)
    return noteHeal(job, `the journey changed after step ${replayed.length}, and was recorded anew from there`);
  if (job.noModel) throw noModelForNews(job);
  const how = `a person stepped in after ${count(replayed.length, 'replayed step')}, and the model went on from there`;
  if (job.goal.isAmended || job.record.skipped || job.unrecordable) job.record.source = 'model';
  else noteHeal(job, how);
}

async function replay(job: Job, recorded: Route, from = 0): Promise<unknown> {
  const start = job.operator.screen;
  job.record.source = 'replayed';
  expectTools(job, recorded);
  if (job.series) job.series.route = recorded;
  const attempt = new Replay(job, recorded);
  const result = await follow(job, attempt, from);
  if ('replayed' in result) {
    noteDetour(job, result);
    const heard = job.operator.messages.map(({ element }) => element);
    return explore(job, { start, heard, replayed: result.replayed, moves: new Trail(result.moves) }, recorded);
  }

  const [{ route }, { evidence }] = [attempt, result];
  await showProof(job, { ...route, evidence });
  const output = job.goal.output ?? PLAIN_ANSWER;
  const { value, reading } = route.read
    ? await replayOutput(job, output, [route.read])
    : await proofText(job, evidence);
  route.read = reading ?? route.read;
  if (!isSameRoute(route, recorded)) keepRoute(job, route, recorded);
  return value;
}

/** `agent.run`: by the route that starts on this screen, or else by the model. */
export async function run(job: Job): Promise<unknown> {
  const tried = job.series?.route;
  const routes = tried ? [tried] : (job.flows?.routes ?? []);
  // An app that is still drawing would give a route a start that no later run meets.
  if (routes.length === 0 && isBlank(job.operator.screen))
    await job.operator.until((screen) => !isBlank(screen), job.patience);
  const [route] = await awaitRoutes(job, stageOf(job, routes.flatMap(expectations)), routes);
  if (route && (job.noModel || !refersBack(job))) return replay(job, route);
  if (route) job.unrecordable = MEANS_OTHER;
  if (tried) return replay(job, tried, resumption(job, tried));
  if (!route) expectTranslated(job);
  if (job.noModel) throw noRoute(job);
  return explore(job, { start: await startScreen(job.operator), moves: new Trail() });
}
