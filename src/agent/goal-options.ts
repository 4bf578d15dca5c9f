// A goal's options, as a spec writes them and as they are checked.
import { z } from 'zod/v4';
import { ConfigError } from '../core/errors.js';
import {
  amount,
  appLock,
  knownKeys,
  milliseconds,
  oneOf,
  parseOptions,
  text,
  traceFolder,
  varValues,
  wholeNumber,
} from '../core/options.js';
import { EFFORTS, FLOW_MODES, type Effort, type FileOptions, type FlowMode } from '../core/settings.js';
import { count } from '../core/text.js';
import { revealed, type Vars } from '../core/vars.js';
import { isSchema, type Output as Parsed, type OutputSchema } from '../model/output/index.js';
import { contextOptions, type ContextOptions } from './context/options.js';
import { resultOptions, type ResultHooks, type ResultOptions } from './result-options.js';
import { toolsOption, type Tools } from './tools/tool.js';

/** For a var's value, the instructions and an output's description, each of which goes into requests. */
const LONGEST_TEXT = 10_000;

/** The options of a goal, whatever it returns. */
export interface GoalOptions extends FileOptions, ContextOptions, ResultOptions {
  /** Values for the `{{names}}` in the goal. One flow serves them all. */
  vars?: Vars;
  /** The goal's title in reports. Defaults to the goal itself. */
  name?: string;
  /** Keeps this goal's flow apart from that of the same sentence elsewhere. */
  variant?: string;
  /** One of the `profiles`. */
  profile?: string;
  /** How hard the model thinks, and how much the agent plans and reflects. */
  effort?: Effort;
  /** Advice for the model that acts. The judge does not see it. */
  instructions?: string;
  /** Functions that `agent.run` may call, by name. A result is a var of that name. */
  tools?: Tools;
  /** It can only tighten the test's limit. */
  maxSteps?: number;
  /** Dollars. It can only tighten the test's limit. */
  budget?: number;
  /** It can only tighten the test's limit. */
  tokenBudget?: number;
  /** Overrides the option `flows`, though nothing makes a run in `'replay'` call a model. */
  flows?: FlowMode;
  /** Overrides the option `lockApp`. */
  lockApp?: boolean | string;
  /** Milliseconds, without the time spent waiting for the model. */
  timeout?: number;
}

/** The options of a goal that returns what its schema parses. */
export interface TypedGoalOptions<Schema extends OutputSchema> extends GoalOptions, ResultHooks<Parsed<Schema>> {
  /** A zod schema. The result is read from the screen and parsed by it. */
  output: Schema;
}

/** The options of a goal that returns text. */
export interface TextGoalOptions extends GoalOptions, ResultHooks<string> {
  /** What the returned text should be, in words. */
  output?: string;
}

const fileOptions = z.object({ trace: traceFolder, outputFile: text, thoughtsFile: text }).partial();

/**
 * An option that is added here is also one of a task, of a task's file and of its JSON Schema.
 * @internal
 */
export const goalOptionsSchema = knownKeys({
  vars: varValues,
  output: z.custom<OutputSchema | string>(
    (value) => isSchema(value) || (typeof value === 'string' && value.trim() !== ''),
    {
      error: 'a zod schema, or a description in words.',
    },
  ),
  name: text,
  variant: text,
  profile: text,
  effort: oneOf(EFFORTS),
  instructions: text,
  tools: toolsOption,
  maxSteps: wholeNumber,
  budget: amount,
  tokenBudget: wholeNumber,
  flows: oneOf(FLOW_MODES),
  lockApp: appLock,
  timeout: milliseconds,
  ...resultOptions.shape,
  ...contextOptions,
  ...fileOptions.shape,
}).partial();

function expectShort(texts: Record<string, unknown>): void {
  for (const [name, text] of Object.entries(texts)) {
    if (typeof text !== 'string' || text.length <= LONGEST_TEXT) continue;
    throw new ConfigError(`${name} has ${count(text.length, 'character')}, and may have ${LONGEST_TEXT}. Shorten it.`);
  }
}

export function expectShortTexts(
  { instructions, output }: { instructions?: string; output?: unknown },
  vars: Vars,
): void {
  for (const [name, value] of Object.entries(revealed(vars))) expectShort({ [`The var {{${name}}}`]: value });
  expectShort({ 'The option instructions': instructions, 'The option output': output });
}

/** The files that a call asks for, even if the rest of it is wrong. What is wrong with these, `parseGoal` says. */
export function fileOptionsOf({ options }: { options: unknown }): FileOptions {
  return fileOptions.safeParse(options).data ?? {};
}

/** @internal */
export function parseGoalOptions(given: unknown): z.output<typeof goalOptionsSchema> {
  return parseOptions(goalOptionsSchema, given ?? {}, "The goal's second argument");
}
