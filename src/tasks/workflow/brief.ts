// A step's task with today's values. Each goes in as a var, which a flow stores by its name.
import { ConfigError } from '../../core/errors.js';
import { Secret } from '../../core/secret.js';
import { timeOf } from '../../core/vars.js';
import { Task } from '../task.js';
import type { Values } from './definition.js';
import { isPlain, type Scope } from './scope.js';
import { isPartOf, namedBy, varNameOf, type Step } from './step.js';

/** A step of the `dependsOn`, and what it gave. */
export interface Handed {
  step: Step;
  output: unknown;
}

/** A goal with no `output` returns the text of its proof, which nobody asked for. */
function isMeant({ step: { action, outputVariable }, output }: Handed): boolean {
  if (action.kind === 'task') return action.read || Boolean(action.task.options.output ?? outputVariable);
  return action.kind === 'handler' && output !== undefined;
}

/** A list is one var, so that the sentence, which is the key of its flow, does not change with the list's length. */
function leavesOf(name: string, value: unknown): [string, unknown][] {
  if (Array.isArray(value) || value === null) return [[name, JSON.stringify(value)]];
  if (!isPlain(value)) return value === undefined ? [] : [[name, value]];
  return Object.entries(value).flatMap(([key, part]) => leavesOf(`${name}.${varNameOf(key)}`, part));
}

/** The outputs that the step does not name itself. */
export function contextOf(handed: Handed[], named: string[]): Values {
  const entries = handed.filter(isMeant).flatMap(({ step, output }) => {
    const own = varNameOf(step.name ?? '');
    const name = step.outputVariable ?? own;
    return named.some((each) => isPartOf(each, name) || isPartOf(each, own)) ? [] : leavesOf(name, output);
  });
  return Object.fromEntries(entries);
}

function varOf(name: string, scope: Scope): [string, unknown] {
  const day = name.replace(/\.time$/, '');
  if (name === timeOf(day) && scope.has(day) && scope.get(day) instanceof Date) return [day, scope.get(day)];
  const value = scope.get(name);
  if (!isPlain(value)) return [name, value];
  const example = Object.keys(value)[0] ?? 'length';
  throw new ConfigError(`{{${name}}} is a list or an object. Name one value in it, such as {{${name}.${example}}}.`);
}

/** The test's own vars are left for the agent to add, since a task's vars come before those. */
export function briefed(task: Task<unknown>, scope: Scope, context: Values): Task<unknown> {
  const used = namedBy(task)
    .filter((name) => scope.has(name))
    .map((name) => varOf(name, scope));
  // A secret is masked only in the goals that are given it.
  const secrets = Object.entries(scope.values).filter(([, value]) => value instanceof Secret);
  const all = Object.entries({ ...task.options.vars, ...Object.fromEntries([...secrets, ...used]) });
  const vars = { ...Object.fromEntries(all.filter(([name]) => !scope.isRemembered(name))), ...context };
  const facts = Object.keys(context).map((name) => `${name} is {{${name}}}`);
  const goal = facts.length ? `${task.goal} (From earlier steps: ${facts.join(', ')})` : task.goal;
  return new Task(goal, { ...task.options, vars });
}
