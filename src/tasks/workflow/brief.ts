// A step's task with today's values. Each goes in as a var, which a flow stores by its name.
import { hasParts } from '../../agent/paths.js';
import { ConfigError } from '../../core/errors.js';
import { Secret } from '../../core/secret.js';
import { timeOf } from '../../core/vars.js';
import { withBackground, type Background } from '../../flows/record/background.js';
import { Task } from '../task.js';
import type { Crew } from './crew.js';
import type { Scope } from './scope.js';
import { isPartOf, namedBy, varNameOf, type Step } from './step.js';

/** A step of the `dependsOn`, and what it gave. */
export interface Handed {
  step: Step;
  output: unknown;
}

/** A value that the goal is told of. A list stays whole, so that the sentence, the key of its flow, has one var for it. */
interface Told extends Background {
  value: unknown;
}

interface Knowing {
  scope: Scope;
  context: Told[];
}

/** A goal with no `output` returns the text of its proof, which nobody asked for. */
function isMeant({ step: { action, outputVariable }, output }: Handed): boolean {
  if (action.kind === 'task') return action.read || Boolean(action.task.options.output ?? outputVariable);
  return action.kind === 'handler' && output !== undefined;
}

function leavesOf(told: Told): Told[] {
  const { name, value } = told;
  if (!hasParts(value) || Array.isArray(value)) return value === undefined ? [] : [told];
  return Object.entries(value).flatMap(([key, part]) => leavesOf({ name: `${name}.${varNameOf(key)}`, value: part }));
}

/** The outputs that the step does not name itself. */
export function contextOf(handed: Handed[], named: string[]): Told[] {
  return handed.filter(isMeant).flatMap(({ step, output: value }) => {
    const own = varNameOf(step.name ?? '');
    const name = step.outputVariable ?? own;
    if (named.some((each) => isPartOf(each, name) || isPartOf(each, own))) return [];
    const asked = step.action.kind === 'task' ? step.action.task.options.output : undefined;
    return leavesOf({ name, value, description: typeof asked === 'string' ? asked : undefined });
  });
}

function varOf(name: string, scope: Scope): [string, unknown] {
  const day = name.replace(/\.time$/, '');
  if (name === timeOf(day) && scope.has(day) && scope.get(day) instanceof Date) return [day, scope.get(day)];
  const value = scope.get(name);
  if (!hasParts(value)) return [name, value];
  const example = Object.keys(value)[0] ?? 'length';
  throw new ConfigError(`{{${name}}} is a list or an object. Name one value in it, such as {{${name}.${example}}}.`);
}

/** The test's own vars are left for the agent to add, since a task's vars come before those. */
export function briefed(task: Task<unknown>, { scope, context }: Knowing, { readouts, privacy }: Crew): Task<unknown> {
  const used = namedBy(task)
    .filter((name) => scope.has(name))
    .map((name) => varOf(name, scope));
  const told = context.map(({ name, value }): [string, unknown] => [
    name,
    Array.isArray(value) || value === null ? readouts.derive(JSON.stringify(value), value) : value,
  ]);
  // A secret is masked only in the goals that are given it.
  const secrets = Object.entries(scope.values).filter(([, value]) => value instanceof Secret);
  const own = [...Object.entries(task.options.vars ?? {}), ...secrets].filter(([name]) => !scope.isRemembered(name));
  const passed = [...used.filter(([name]) => !scope.isRemembered(name)), ...told];
  const vars = [...own, ...passed.map(([name, value]) => [name, readouts.asVar(value, privacy)])];
  return new Task(withBackground(task.goal, context), { ...task.options, vars: Object.fromEntries(vars) });
}
