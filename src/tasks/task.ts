import {
  expectShortTexts,
  goalOptionsSchema,
  type GoalOptions,
  type TextGoalOptions,
  type TypedGoalOptions,
} from '../agent/goal-options.js';
import { LOCKED_APP, outputOf, sentenceOf, type Request } from '../agent/goal.js';
import type { ResultHooks } from '../agent/result-options.js';
import { ConfigError } from '../core/errors.js';
import { parseOptions, varValues } from '../core/options.js';
import { quote } from '../core/text.js';
import { checkedVar, expectOnlyVars, placeholdersIn, timeOf, type Vars } from '../core/vars.js';
import type { Output, OutputSchema } from '../model/output/index.js';
import { misspellingOf } from './misspelt.js';

/** Options that leave a task's output as it is. */
export type SameOutput<Result = unknown> = GoalOptions & ResultHooks<Result> & { output?: undefined };
/** Options that make a task's output text. */
export type DescribedOutput = GoalOptions & ResultHooks<string> & { output: string };

type TaskOptions<Result> = Readonly<GoalOptions & ResultHooks<never> & { output?: OutputSchema<Result> | string }>;

/** A var that lacks a brace, as `{{name}` and `{name}}` do. */
const HALF_VAR = /\{\{[^\s}]*\}?|\{[^\s{}"]+\}\}/;

/** A goal and its options as one immutable value, for `agent.run` and `agent.read`. `Result` is what they return. */
export class Task<Result = string> {
  /** The sentence, with its `{{vars}}` unfilled. */
  readonly goal: string;
  /** Those that its goal runs with, unless the call gives others. */
  readonly options: TaskOptions<Result>;

  constructor(goal: unknown, options: unknown) {
    this.goal = goalOf(goal);
    this.options = optionsOf(options) as TaskOptions<Result>;
    Object.freeze(this);
  }

  /** The vars of the goal and its guardrails that the task has no value for. They come from the caller, or from the option `vars`. */
  get needs(): string[] {
    const given = Object.entries(this.options.vars ?? {}).flatMap(([name, value]) =>
      value instanceof Date ? [name, timeOf(name)] : [name],
    );
    const sentences = [this.goal, this.options.guardrails].flat().filter((each) => typeof each === 'string');
    return placeholdersIn(sentences.join('\n')).filter((name) => name !== LOCKED_APP && !given.includes(name));
  }

  /** A copy that returns what this schema parses. */
  with<Schema extends OutputSchema>(options: TypedGoalOptions<Schema>): Task<Output<Schema>>;
  /** A copy that returns the text that is described. */
  with(options: DescribedOutput): Task;
  /**
   * A copy in which these options replace the task's, and these vars are merged over its own.
   *
   * @example
   * const addMug = addToCart.with({ vars: { product: 'Blue Mug' }, maxSteps: 8 });
   */
  with(options: SameOutput<Result>): Task<Result>;
  with(options: unknown): Task<unknown> {
    return new Task(this.goal, merged(this, options));
  }
}

/**
 * A goal to write once and run in many specs. It returns what its schema parses.
 *
 * @example
 * const openCart = task('Open the cart', { output: z.object({ total: z.number() }) });
 * const { total } = await agent.run(openCart);
 */
export function task<Schema extends OutputSchema>(
  goal: string,
  options: TypedGoalOptions<Schema>,
): Task<Output<Schema>>;
/**
 * A goal to write once and run in many specs.
 *
 * @example
 * const addToCart = task('Add the {{product}} to the cart', { maxSteps: 10 });
 * await agent.run(addToCart, { vars: { product: 'Blue Mug' } });
 */
export function task(goal: string, options?: TextGoalOptions): Task;
export function task(goal: unknown, options?: unknown): Task<unknown> {
  return new Task(goal, options);
}

/** The plain call that a task and its caller's options come to. Anything else is left for the goal's own checks. */
export function callOf(goal: unknown, options: unknown): Omit<Request, 'kind'> {
  if (!(goal instanceof Task)) return { sentence: goal, options };
  return { sentence: goal.goal, options: merged(goal, options) };
}

export function goalOf(written: unknown): string {
  const sentence = sentenceOf({ kind: 'run', sentence: written });
  expectOnlyVars(sentence);
  expectOnlyVars(sentence, HALF_VAR);
  return sentence;
}

function optionsOf(given: unknown): TaskOptions<unknown> {
  const { vars: values, ...options } = parseOptions(goalOptionsSchema, given ?? {}, "The task's second argument");
  const vars: Vars = Object.fromEntries(
    Object.keys(values ?? {}).map((name) => [name, checkedVar(name, values ?? {})]),
  );
  expectShortTexts(options, vars);
  // It refuses a schema that no screen can fill in.
  outputOf(options.output);
  if (Array.isArray(options.guardrails)) options.guardrails = Object.freeze([options.guardrails].flat());
  return Object.freeze({ ...options, ...(values && { vars: Object.freeze(vars) }) });
}

/** With a misspelt var, the task would run on its default and pass. */
function expectNoSlip({ goal, options }: Task<unknown>, given: object, names: string[]): void {
  const texts = [goal, ...Object.values({ ...options, ...given }).flat()].filter((each) => typeof each === 'string');
  const [used, own] = [placeholdersIn(texts.join('\n')), Object.keys(options.vars ?? {})];
  const unused = names.filter((name) => !used.includes(name) && !own.includes(name));
  for (const name of own.filter((each) => used.includes(each) && !names.includes(each))) {
    const slip = misspellingOf(name, unused);
    if (slip) throw new ConfigError(`The task ${quote(goal)} has no {{${slip}}}. Did you mean ${quote(name)}?`);
  }
}

/** What is not an object stays as it is, so that the check of the options refuses it. */
function merged(base: Task<unknown>, given: unknown): unknown {
  const own = base.options;
  if (given === undefined || given === null) return own;
  if (typeof given !== 'object' || Array.isArray(given)) return given;
  const options: { vars?: unknown } = given;
  const set = Object.entries(options).filter(([, value]) => value !== undefined);
  const vars = varValues.safeParse(options.vars).data;
  if (vars) expectNoSlip(base, given, Object.keys(vars));
  return { ...own, ...Object.fromEntries(set), ...(vars && { vars: { ...own.vars, ...vars } }) };
}
