// A step once it has been checked, and what can be told of it without running it.
import { placeholdersIn } from '../../core/vars.js';
import type { Task } from '../task.js';
import type { Place } from './crew.js';
import type { Handler, InputFile, Values } from './definition.js';
import type { Expression } from './expression/parse.js';

/** An expression, or a function that must return true or false. */
export type Test = Expression | Handler;

export type StepAction =
  | { kind: 'task'; task: Task<unknown>; read: boolean; context: boolean }
  | { kind: 'handler'; handler: string | Handler }
  | { kind: 'expect'; test: Test }
  | { kind: 'when'; test: Test; steps: Step[] }
  | { kind: 'group'; steps: Step[] }
  | { kind: 'goTo'; target: string; maxRounds: number };

export interface Source extends InputFile {
  path: string;
  /** What the steps may mean as its columns. The line that has one of these is the header. */
  wanted?: string[];
}

export interface Loop {
  over: { list: readonly unknown[] } | { name: string } | { file: Source };
  as: string;
  /** Whether a row's columns are also vars by their own names. */
  spreads: boolean;
  allowEmpty: boolean;
}

export interface Step {
  name: string | undefined;
  title: string;
  /** Leads to it from the top of its workflow. */
  path: PropertyKey[];
  place: Place | undefined;
  action: StepAction;
  branches: Map<string, Step[]> | undefined;
  otherwise: Step[] | undefined;
  agent: string | undefined;
  vars: Values;
  dependsOn: readonly string[];
  shouldRun: Test | undefined;
  loop: Loop | undefined;
  skipOnFailure: boolean;
  outputVariable: string | undefined;
  outputFile: string | undefined;
}

export function listsIn({ action, branches, otherwise }: Step): Step[][] {
  return [...('steps' in action ? [action.steps] : []), ...(branches?.values() ?? []), otherwise ?? []];
}

/** The steps and all those within them, as they are written. */
export function flatten(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => [step, ...flatten(listsIn(step).flat())]);
}

/** Words as the name of a var: the column "Unit price" is `{{Unit_price}}`. */
export function varNameOf(words: string): string {
  const name = words.normalize().replace(/[^\p{L}\p{N}_-]+/gu, '_');
  return name.replace(/(?<=.)_$/, '').replace(/^(?![\p{L}_])/u, '_');
}

/** Whether `name` is that var or a part of it. */
export function isPartOf(name: string, whole: string): boolean {
  return name === whole || name.startsWith(`${whole}.`);
}

/** The vars in a task's goal, and in its options that are sentences, such as guardrails. */
export function namedBy({ goal, options }: Task<unknown>): string[] {
  const texts = [goal, ...Object.values(options).flat()];
  return texts.flatMap((text) => (typeof text === 'string' ? placeholdersIn(text) : []));
}

const namesIn = (test: Test | undefined) => (typeof test === 'object' ? test.names : []);

/** The vars that the step itself names, by the field that names them, in the order in which they are looked up. */
export function usesOf({ shouldRun, loop, vars, action }: Step) {
  return {
    shouldRun: namesIn(shouldRun),
    loopOver: loop && 'name' in loop.over ? [loop.over.name] : [],
    vars: Object.values(vars).flatMap((value) => (typeof value === 'string' ? placeholdersIn(value) : [])),
    action: action.kind === 'task' ? namedBy(action.task) : 'test' in action ? namesIn(action.test) : [],
  };
}
