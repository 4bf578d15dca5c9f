import { FlowError, GoalFailedError } from '../core/errors.js';
import { expectations, type Route } from '../flows/flow.js';
import { actingRoute, type Journey, type Outcome } from '../flows/record/route.js';
import { Unrecordable } from '../flows/record/steps.js';
import { Trail } from '../flows/record/trail.js';
import type { Verified } from '../flows/replay/verify.js';
import { startScreen } from '../flows/start.js';
import { isSameRoute } from '../flows/store/routes.js';
import { labelOf } from '../screen/context.js';
import type { Element } from '../screen/screen.js';
import { Exploration } from './explore.js';
import { extract } from './extract.js';
import { howToGetModel, noRoute } from './failure.js';
import { PLAIN_ANSWER } from './goal.js';
import { expectAccepted } from './guardrails/guard.js';
import { keepRoute, noteUnrecorded, type Job } from './job.js';
import { noteHeal, showProof } from './journal.js';
import { judge, noteDigest, suspectOf } from './judge.js';
import { expectTranslated } from './new-start.js';
import { replayOutput } from './read.js';
import { Replay } from './replay/replay.js';
import { resumption } from './replay/resume.js';
import { awaitRoutes, learnInterruption, stageOf } from './replay/stage.js';
import { withPremises } from './tools/premise.js';
import { whyCallsVary } from './tools/recordable.js';
import { expectTools } from './tools/replay.js';

const ACROSS_SCREENS =
  'It rests on what earlier screens showed, which a replay would not check. Read that with agent.read, and pass it on as vars.';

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

function keepJourney(job: Job, journey: Journey, { outcome, replaces }: { outcome: Outcome; replaces?: Route }): void {
  if (!job.flows) return;
  for (const { isAside, action } of journey.moves) if (isAside && action.on) learnInterruption(job, action.on);
  if (job.recalled?.length && outcome.judged) return noteUnrecorded(job, ACROSS_SCREENS);
  try {
    const taken = actingRoute(journey, outcome, job.wording);
    const route = job.calls ? withPremises(taken, job) : taken;
    const varies = job.calls && whyCallsVary(route, journey.moves, job);
    if (varies) throw new Unrecordable(varies);
    keepRoute(job, replaces ? { ...route, from: replaces.from } : route, replaces);
  } catch (error) {
    if (!(error instanceof Unrecordable)) throw error;
    noteUnrecorded(job, error.message);
  }
}

/** Has the model carry the goal out, from the start or from where a route stopped fitting. */
async function explore(job: Job, journey: Journey, replaces?: Route): Promise<unknown> {
  const { outcome, evidence, reason, asks } = await new Exploration(job, journey).run();
  await showProof(job, { ...outcome, evidence, thought: reason });
  noteDigest(job, outcome);
  const output = job.goal.output ?? (asks ? PLAIN_ANSWER : undefined);
  const { value, reading } = output ? await extract(job, output) : await proofText(job, evidence);
  keepJourney(job, journey, { outcome: { ...outcome, read: reading }, replaces });
  return value;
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

async function replay(job: Job, recorded: Route, from = 0): Promise<unknown> {
  const start = job.operator.screen;
  job.record.source = 'replayed';
  expectTools(job, recorded);
  if (job.series) job.series.route = recorded;
  const attempt = new Replay(job, recorded);
  const result = await attempt.run(from);
  if ('replayed' in result) {
    noteHeal(job, `the journey changed after step ${result.replayed.length}, and was recorded anew from there`);
    const heard = job.operator.messages.map(({ element }) => element);
    return explore(job, { start, heard, ...result, moves: new Trail(result.moves) }, recorded);
  }

  const { route } = attempt;
  const evidence = result.isStale ? await judgeAgain(job, route) : result.evidence;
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
  const [route] = await awaitRoutes(job, stageOf(job, routes.flatMap(expectations)), routes);
  if (route) return replay(job, route);
  if (tried) return replay(job, tried, resumption(job, tried));
  expectTranslated(job);
  if (job.noModel) throw noRoute(job);
  return explore(job, { start: await startScreen(job.operator), moves: new Trail() });
}
