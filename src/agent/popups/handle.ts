import { AgentError, GoalFailedError } from '../../core/errors.js';
import { newGoalRecord, type GoalRecord } from '../../core/record.js';
import { quote, seconds } from '../../core/text.js';
import { spoken } from '../../core/vars.js';
import type { Sighting } from '../../drive/operator.js';
import { expectations, type Route } from '../../flows/flow.js';
import { interruptionOn, showsError } from '../../flows/interruptions.js';
import { isShowing, popupRoute, type Popup } from '../../flows/popups.js';
import type { Journey } from '../../flows/record/route.js';
import { Unrecordable } from '../../flows/record/steps.js';
import { Trail } from '../../flows/record/trail.js';
import { accountsFor } from '../../flows/replay/messages.js';
import { applyChange, isSameRoute } from '../../flows/store/routes.js';
import { describeElement } from '../../screen/describe.js';
import { isProblem } from '../../screen/problems.js';
import type { Screen } from '../../screen/screen.js';
import { Exploration } from '../explore.js';
import { screenLine } from '../failure.js';
import { keepRoute, UNRECORDED_HANDLER, type Job } from '../job.js';
import { underFinding } from '../journal.js';
import { goalLimits } from '../limits.js';
import { Meter } from '../meter.js';
import { Replay } from '../replay/replay.js';
import type { Handler } from './handler.js';

/** Milliseconds. */
const LONGEST_TOAST = 5000;

/** A popup on the screen, whose it is, and the route for it if there is one. */
export interface Encounter {
  handler: Handler;
  popup: Popup;
  route?: Route;
}

/** The handler's goal has a record of its own while it runs, so that neither goal's model hears of the other's steps. */
function asideOf(job: Job, { goal, flow }: Handler): Job {
  const { flows, operator } = job;
  const { wording } = goal;
  const record = newGoalRecord(spoken(wording), 'run');
  const isOther = (route: Route) => !interruptionOn(operator.screen, [route], job.wording);
  return {
    ...job,
    goal,
    wording,
    record,
    isAside: true,
    context: undefined,
    companion: undefined,
    meter: new Meter(goalLimits(goal), job.meter),
    // A claim's patience is its timeout, which can be none at all.
    patience: job.stepPatience,
    model: (seat) => job.model(seat, goal.options.profile),
    flows: flows &&
      flow && {
        ...flows,
        ...flow,
        interruptions: { ...flows.interruptions, routes: flows.interruptions.routes.filter(isOther) },
      },
  };
}

async function expectGone({ operator, wording, patience }: Job, { marks }: Popup): Promise<void> {
  if (await operator.until((screen) => !isShowing(marks, screen, wording), patience)) return;
  throw new GoalFailedError({
    expected: `the popup to go after ${quote(spoken(wording))}`,
    received: `it is still there after ${seconds(patience)}`,
    details: [screenLine(operator.screen)],
    advice: "Either its button is broken, or the handler's goal does not close it.",
  });
}

function keep(aside: Job, { handler: { flow }, route: replaces }: Encounter, route: Route): void {
  if (!aside.flows || !flow || (replaces && isSameRoute(route, replaces))) return;
  keepRoute(aside, route, replaces);
  flow.routes = applyChange(flow.routes, { route, replaces });
}

async function explore(aside: Job, encounter: Encounter, journey: Journey): Promise<void> {
  await new Exploration(aside, journey).act();
  await expectGone(aside, encounter.popup);
  // What went by itself has shown no way to close it.
  if (journey.moves.length === 0 && !journey.replayed?.length) return;
  try {
    keep(aside, encounter, popupRoute(encounter.popup.marks, journey, aside.wording));
  } catch (error) {
    if (!(error instanceof Unrecordable)) throw error;
    aside.record.notes.push(UNRECORDED_HANDLER + error.message);
  }
}

async function carryOut(aside: Job, encounter: Encounter): Promise<void> {
  const start = aside.operator.screen;
  if (!encounter.route) return explore(aside, encounter, { start, moves: new Trail() });
  aside.record.source = 'replayed';
  const replay = new Replay(aside, encounter.route);
  const result = await replay.run();
  if ('replayed' in result) return explore(aside, encounter, { start, ...result, moves: new Trail(result.moves) });
  await expectGone(aside, encounter.popup);
  keep(aside, encounter, replay.route);
}

/** A later step of the handler may meet an error that has a button of the same name, such as "OK". */
function expectNoErrorClosed({ operator: { messages, screen } }: Job, heard: number): void {
  const isClosed = ({ element }: Sighting) =>
    element.role !== 'toast' && showsError([element]) && !screen.elements.some(({ name }) => name === element.name);
  const closed = messages.slice(heard).find(isClosed);
  if (!closed) return;
  throw new GoalFailedError({
    expected: 'only the popup',
    received: `${describeElement(closed.element)} came and went while it was being closed`,
    advice: 'This is likely a fault in the app.',
  });
}

/** "Thanks for your feedback" is no effect of the interrupted goal. An error is left for that goal to fail on. */
async function forgetToasts({ operator, flows, wording, record }: Job, heard: number): Promise<void> {
  const expected = flows?.routes.flatMap(expectations) ?? [];
  const isOwn = (sighting: Sighting, at: number) =>
    at >= heard &&
    sighting.element.role === 'toast' &&
    !isProblem(sighting.element.name) &&
    !expected.some((check) => accountsFor(check, sighting, wording));
  const texts = operator.messages.filter(isOwn).map(({ element }) => element.name);
  operator.forget(isOwn);
  const areGone = ({ elements }: Screen) => !elements.some(({ name }) => texts.includes(name));
  if (texts.length && record.source === 'model') await operator.until(areGone, LONGEST_TOAST);
}

/** Runs the handler's goal within the one that was interrupted. `report` is given its record, however it ends. */
export async function handle(job: Job, encounter: Encounter, report: (record: GoalRecord) => void): Promise<void> {
  const { handler, popup } = encounter;
  const aside = asideOf(job, handler);
  const heard = job.operator.messages.length;
  const heading = { title: `When seen: ${handler.title}`, thought: aside.record.goal };
  try {
    await underFinding(job, { entry: heading, elements: popup.elements }, () => carryOut(aside, encounter));
    expectNoErrorClosed(job, heard);
  } catch (error) {
    if (error instanceof AgentError) error.message = `In the handler for ${quote(handler.title)}:\n${error.message}`;
    throw error;
  } finally {
    for (const step of aside.record.steps) step.popup = handler.title;
    report(aside.record);
  }
  await forgetToasts(job, heard);
}
