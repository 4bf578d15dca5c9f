// A goal for several phones as a workflow: from a model's outline, and back to one.
import { freeName } from '../../agent/companion/names.js';
import { rootOf } from '../../agent/memory.js';
import { placeholdersIn } from '../../core/vars.js';
import type { Script } from '../store/format.js';
import type { Outline } from './prompt.js';

export type Plan = Extract<Script, { kind: 'workflow' }>;
export type Definition = Plan['definition'];
export type PlannedStep = Definition['steps'][number];

/** What a workflow calls the test's own agent. */
const MAIN = 'main';

/** The agent on a phone. The first phone is the chat's own, and has the test's own agent. */
function agentOn(phone: string, phones: string[]): string | undefined {
  if (phone === phones[0]) return undefined;
  return phone === MAIN ? freeName(MAIN, (name) => phones.includes(name)) : phone;
}

export function phoneOf(agent: string | undefined, phones: string[]): string {
  const phone = phones.find((each) => agentOn(each, phones) === agent);
  if (phone === undefined) throw new RangeError(`The plan has no phone for the agent ${agent}.`);
  return phone;
}

/** Those that have a step. */
export function phonesAtWork({ definition, phones }: Pick<Plan, 'definition' | 'phones'>): string[] {
  return [...new Set(definition.steps.map(({ agent }) => phoneOf(agent, phones)))];
}

export function definitionOf({ title, steps }: Outline, phones: string[]): Definition {
  const planned = steps.map(({ name, phone, goal, gives, after }): PlannedStep => {
    const agent = agentOn(phone, phones);
    const named = placeholdersIn(goal).map(rootOf);
    // The workflow would add such a value to the goal, which then is not the one that the person agreed to.
    const isOffered = steps.some(
      (other) => after.includes(other.name) && other.gives && !named.includes(other.gives.var),
    );
    return {
      name,
      ...(agent && { agent }),
      goal,
      ...(gives && { output: gives.what, outputVariable: gives.var }),
      ...(after.length > 0 && { dependsOn: after }),
      ...(isOffered && { context: false }),
    };
  });
  return { name: title, steps: planned };
}

export function outlineOf({ definition, phones }: Pick<Plan, 'definition' | 'phones'>): Outline {
  const steps = definition.steps.map(({ name, agent, goal, output = '', outputVariable, dependsOn = [] }) => ({
    name,
    phone: phoneOf(agent, phones),
    goal,
    gives: outputVariable ? { var: outputVariable, what: output } : null,
    after: dependsOn,
  }));
  return { title: definition.name, steps };
}
