import type { ToolCall } from '../../core/actions.js';
import { FlowError, GoalFailedError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { shorten } from '../../core/text.js';
import { Refusal } from '../../drive/refusal.js';
import type { Premise, Route } from '../../flows/flow.js';
import { mayRewrite, type Job } from '../job.js';
import type { OpenStep } from '../journal.js';
import { rootOf } from '../memory.js';
import { invoke, prepare, toolOf } from './call.js';
import { departureFrom, varsOf } from './premise.js';

const RECORD_AGAIN = 'record the goal again with --update-snapshots=all.';
const LONGEST_DEPARTURE = 300;

/** Before the first step, so that a route which cannot end does not begin. */
export function expectTools(job: Job, { steps }: Route): void {
  for (const { action } of steps) {
    if (action.do !== 'call' || toolOf(job, action.tool)) continue;
    const hint = didYouMean(action.tool, Object.keys(job.goal.options.tools ?? {}));
    throw new FlowError(
      `The flow calls the tool ${action.tool}, which the goal does not have.${hint}\n` +
        `Pass it as { tools: { ${action.tool} } }, or ${RECORD_AGAIN}`,
      { suspect: 'goal' },
    );
  }
}

interface Placed {
  call: ToolCall;
  premise: Premise | undefined;
  route: Route;
  /** Where the call stands in its route. */
  at: string;
}

/** Whether the route may go on. Under `-u` it may not where the result is another, and the model takes over. */
export async function replayCall(job: Job, placed: Placed, step: OpenStep): Promise<boolean> {
  const { call, at, premise } = placed;
  const prepared = await prepare(job, call);
  if ('problem' in prepared)
    throw new FlowError(
      `${at}\nThe tool no longer takes these arguments. ${prepared.problem}\nIf it changed on purpose, ${RECORD_AGAIN}`,
      { suspect: 'goal' },
    );
  const { name } = await invoke(job, prepared.value, step).catch((error: unknown) => {
    throw error instanceof Refusal ? new GoalFailedError(`${at}\n${error.message}.`, { suspect: 'goal' }) : error;
  });
  expectValues(job, { ...placed, name }, step);
  const departure = premise && departureFrom(premise, name, job.wording);
  if (!departure || mayRewrite(job)) return !departure;
  throw new FlowError(
    {
      at,
      expected: 'the result that the flow was recorded with, by which the model may have chosen what follows',
      received: shorten(departure, LONGEST_DEPARTURE),
      advice:
        'If a value differs on each run, have the tool return only what the goal needs. If it decides what to do, ' +
        `call the function in the spec and branch there. Then ${RECORD_AGAIN}`,
    },
    { suspect: 'goal' },
  );
}

function expectValues(job: Job, { route, at, name }: Placed & { name: string }, step: OpenStep): void {
  const lacking = varsOf(route).find((each) => rootOf(each) === name && !Object.hasOwn(job.wording.vars, each));
  if (!lacking) return;
  const isProse = Object.hasOwn(job.wording.results ?? {}, lacking);
  throw new FlowError(
    {
      at,
      expected: `a value for {{${lacking}}}, which the flow goes on with`,
      received: isProse ? 'a text that is too long to be a var' : (step.record.effect ?? ''),
      advice: `If the tool changed on purpose, ${RECORD_AGAIN}`,
    },
    { suspect: 'goal' },
  );
}
