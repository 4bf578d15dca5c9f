import { z } from 'zod/v4';
import { ConfigError, GoalFailedError } from '../../core/errors.js';
import { knownKeys, parseOptions, varValues } from '../../core/options.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { callable } from '../forms.js';
import type { Setting } from './actions.js';
import type { Crew, Member } from './crew.js';
import type { Handler, Values } from './definition.js';
import { locate } from './failure.js';
import { Ledger, type WorkflowResult } from './ledger.js';
import { Scope } from './scope.js';
import { flatten, type Step } from './step.js';
import { faultsOfSupply } from './supply.js';
import { expectSound, Workflow } from './workflow.js';

export interface RunOptions<Agent = Member> {
  /** Merged over the workflow's. */
  vars?: Values;
  /** The functions that its steps name in `handler`. */
  handlers?: Readonly<Record<string, Handler<Agent>>>;
}

export const runOptions = knownKeys({
  vars: varValues,
  handlers: z.record(z.string(), callable<Handler>(), { error: 'an object of names and functions.' }),
}).partial();

const HOW_TO_GIVE = "Give it in the workflow's vars, in those of the run, or in the option vars.";

function faultsOfHandlers(steps: Step[], names: string[]): Fault[] {
  return flatten(steps).flatMap(({ action, path }) => {
    if (action.kind !== 'handler' || typeof action.handler !== 'string' || names.includes(action.handler)) return [];
    const hint = didYouMean(action.handler, names) || ' Pass it in { handlers }.';
    return { path: [...path, 'handler'], problem: `There is no handler ${quote(action.handler)}.${hint}` };
  });
}

/** Finds all that it can before the first step, since a step may not be undone. */
async function prepare(workflow: Workflow, crew: Crew, given: unknown): Promise<Setting> {
  const { steps } = Workflow.partsOf(workflow);
  const options = parseOptions(runOptions, given ?? {}, "The run's second argument");
  const set = Object.entries(options.vars ?? {}).filter(([, value]) => value !== undefined);
  const vars = { ...workflow.vars, ...Object.fromEntries(set) };
  const handlers = new Map(Object.entries(options.handlers ?? {}));
  const names = Object.keys({ ...crew.vars(), ...vars });
  const unmet = workflow.needs.filter((name) => !names.includes(name));
  expectSound(workflow, [
    ...unmet.map((name) => ({ path: ['needs'], problem: `{{${name}}} has no value. ${HOW_TO_GIVE}` })),
    ...faultsOfSupply(steps, [...names, ...unmet], HOW_TO_GIVE),
    ...faultsOfHandlers(steps, [...handlers.keys()]),
  ]);
  for (const [name, role] of Object.entries(workflow.agents))
    crew.agent(name, Object.keys(role).length ? role : undefined);
  const writers = new Map<Step, (output: unknown) => Promise<void>>();
  for (const step of flatten(steps)) {
    if (step.agent) crew.agent(step.agent);
    if (step.outputFile) writers.set(step, await crew.outputFile(step.outputFile));
  }
  return { crew, handlers, writers, ledger: new Ledger(steps, vars) };
}

async function carryOut(workflow: Workflow, setting: Setting): Promise<WorkflowResult> {
  const { crew, ledger } = setting;
  // Listing the tests does not need it.
  const { Engine } = await import('./engine.js');
  const engine = new Engine(setting);
  const scope = new Scope(
    () => [...ledger.vars],
    () => crew.vars(),
  );
  const tally = { passes: 0 };
  const { steps, origin } = Workflow.partsOf(workflow);
  await engine.list(steps, { scope, tally, trail: [workflow.name], mayFail: false }).catch((error: unknown) => {
    // The first failure is the cause, and those after it may only have been stopped by it.
    throw engine.signal.aborted && !crew.signal.aborted ? engine.signal.reason : error;
  });
  const { result } = ledger;
  if (tally.passes > 0) return result;
  const reasons = result.steps.flatMap(({ name, status, reason }) =>
    reason ? `\n  ${name} (${status}): ${reason}` : [],
  );
  const error = new GoalFailedError(
    `No goal, handler or expectation passed, so nothing was tested.${reasons.join('')}`,
  );
  throw locate(error, [workflow.name], origin.placeOf(['name']));
}

export async function runWorkflow<Agent extends Member>(
  workflow: Workflow,
  crew: Crew<Agent>,
  options?: RunOptions<Agent>,
): Promise<WorkflowResult> {
  if (!(workflow instanceof Workflow))
    throw new ConfigError(
      'team.run() needs a workflow. Make one with workflow({ name, steps }) or loadWorkflows(dir).',
    );
  const place = Workflow.partsOf(workflow).origin.placeOf(['name']);
  return crew.step(
    `Workflow: ${workflow.name}`,
    async () => carryOut(workflow, await prepare(workflow, crew, options)),
    place,
  );
}
