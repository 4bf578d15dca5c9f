import type { ToolCall } from '../../core/actions.js';
import { FlowError, GoalFailedError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { VAR_NAME } from '../../core/vars.js';
import { Refusal } from '../../drive/refusal.js';
import type { Route } from '../../flows/flow.js';
import type { Job } from '../job.js';
import type { OpenStep } from '../journal.js';
import { invoke, prepare, toolOf } from './call.js';
import { resultOf } from './tool.js';

const RECORD_AGAIN = 'record the goal again with --update-snapshots=all.';
const SLOT = new RegExp(String.raw`\{\{(${VAR_NAME})\}\}`, 'gu');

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

/** The vars that a replay of the route goes by. */
function varsOf({ steps, proof, read }: Route): string[] {
  const used = JSON.stringify([steps.map(({ action, effect }) => [action, effect]), proof, read]);
  return [...used.matchAll(SLOT)].map(([, name = '']) => name);
}

/** `at` says where the call stands in its route. */
export async function replayCall(
  job: Job,
  { call, route, at }: { call: ToolCall; route: Route; at: string },
  step: OpenStep,
): Promise<void> {
  const prepared = await prepare(job, call);
  if ('problem' in prepared)
    throw new FlowError(
      `${at}\nThe tool no longer takes these arguments. ${prepared.problem}\nIf it changed on purpose, ${RECORD_AGAIN}`,
      { suspect: 'goal' },
    );
  const { name } = await invoke(job, prepared.value, step).catch((error: unknown) => {
    throw error instanceof Refusal ? new GoalFailedError(`${at}\n${error.message}.`, { suspect: 'goal' }) : error;
  });
  const lacking = varsOf(route).find((each) => resultOf(each) === name && !Object.hasOwn(job.wording.vars, each));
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
