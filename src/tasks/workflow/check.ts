// What is wrong between a workflow's steps: their names and their order.
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { planOf } from './order.js';
import { flatten, listsIn, type Step } from './step.js';

const at = (step: Step, key: string, problem: string): Fault => ({ path: [...step.path, key], problem });

/** A step with no name of its own goes by its task's, unless another step does. */
export function nameByTasks(steps: Step[]): void {
  const all = flatten(steps);
  const wanted = all.map(({ name, action }) => name ?? (action.kind === 'task' ? action.task.options.name : undefined));
  for (const [index, step] of all.entries())
    if (wanted.filter((name) => name === wanted[index]).length === 1) step.name = wanted[index];
}

function faultsOfNames(all: Step[]): Fault[] {
  const names = all.flatMap(({ name }) => name ?? []);
  const missing = (step: Step, key: string, name: string) =>
    names.includes(name) ? [] : at(step, key, `There is no step named ${quote(name)}.${didYouMean(name, names)}`);
  return all.flatMap((step) => {
    const { name, dependsOn, action } = step;
    const isTaken = name !== undefined && all.find((other) => other.name === name) !== step;
    return [
      isTaken ? at(step, 'name', `An earlier step is named ${quote(name)} too. Rename one.`) : [],
      ...dependsOn.map((other) => missing(step, 'dependsOn', other)),
      action.kind === 'goTo' ? missing(step, 'goTo', action.target) : [],
    ].flat();
  });
}

/** The steps of a decision's branches may depend on it, since it has answered by then. */
function faultsOfNesting(step: Step): Fault[] {
  const within = flatten([step]);
  const own = step.dependsOn.find((name) => within.some((inner) => inner.name === name));
  const early = step.branches ? undefined : within.find(({ dependsOn }) => step.name && dependsOn.includes(step.name));
  const [waiting, name] = own ? [step, own] : [early, step.name];
  if (!waiting || !name) return [];
  return [at(waiting, 'dependsOn', `This is a cycle: ${quote(name)} is this step, holds it, or lies within it.`)];
}

/** A step is skipped unless all that it depends on have passed, and a `when` or a decision takes one list only. */
function faultsOfBranches(all: Step[]): Fault[] {
  const forks = all.filter(({ action, branches }) => branches || action.kind === 'when');
  const sidesOfForks = forks.map((fork) => listsIn(fork).map(flatten));
  return all.flatMap((step) => {
    const isNeeded = (other: Step) => other === step || step.dependsOn.some((name) => name === other.name);
    const [one, other] =
      sidesOfForks
        .map((sides) => sides.flatMap((side) => side.find(isNeeded) ?? []))
        .find(({ length }) => length > 1) ?? [];
    if (!one || !other) return [];
    const problem = `This step could never run, since ${quote(one.title)} and ${quote(other.title)} are in different branches.`;
    return at(step, 'dependsOn', `${problem} Depend on the step that holds both.`);
  });
}

/** `behind` has the steps that a goTo in the list may go back to. */
function faultsOfList(steps: Step[], behind: Step[], names: Set<unknown>): Fault[] {
  const { cycle } = planOf(steps, (agent) => agent);
  const round = [...cycle, ...cycle.slice(0, 1)].map(({ title }) => quote(title)).join(' waits for ');
  const faults = cycle.slice(0, 1).map((step) => at(step, 'dependsOn', `The steps form a cycle: ${round}.`));
  for (const [index, step] of steps.entries()) {
    const { action } = step;
    if (action.kind === 'goTo' && names.has(action.target)) {
      if (![...behind, ...steps.slice(0, index)].some(({ name }) => name === action.target))
        faults.push(at(step, 'goTo', 'goTo only goes back, to an earlier step of its own list or of one around it.'));
      else if (index < steps.length - 1 && !step.shouldRun)
        faults.push(at(step, 'goTo', 'The steps after this goTo could never run. Make it the last of its list.'));
    }
    const inner = [...behind, ...steps.slice(0, index + 1)];
    faults.push(...faultsOfNesting(step), ...listsIn(step).flatMap((list) => faultsOfList(list, inner, names)));
  }
  return faults;
}

export function faultsOfSteps(steps: Step[]): Fault[] {
  const all = flatten(steps);
  return [
    ...faultsOfNames(all),
    ...faultsOfBranches(all),
    ...faultsOfList(steps, [], new Set(all.map(({ name }) => name))),
  ];
}

/** A misspelt agent would be a new one, on a phone of its own. */
export function faultsOfAgents(steps: Step[], roles: object | undefined): Fault[] {
  const known = ['main', ...Object.keys(roles ?? {})];
  const strangers = flatten(steps).filter(({ agent }) => roles && agent && !known.includes(agent));
  // The steps within one have its agent too.
  const firsts = strangers.filter((step) => strangers.find(({ agent }) => agent === step.agent) === step);
  return firsts.map((step) => {
    const name = step.agent ?? '';
    return at(step, 'agent', `${quote(name)} is not among the agents.${didYouMean(name, known)}`);
  });
}
