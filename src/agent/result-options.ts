// The options that only `run` and `read` have.
import { z } from 'zod/v4';
import { ConfigError } from '../core/errors.js';
import { milliseconds, text } from '../core/options.js';
import type { Source } from '../core/record.js';
import type { Usage } from '../core/usage.js';

export interface ResultOptions {
  /** Keeps the output as a var for the test's later goals, as `{{name}}` or, for a part of it, `{{name.field}}`. */
  outputVariable?: string;
  /** How often an output that its schema, its check or a guardrail rejects is read again. It repeats no action. Defaults to 3. */
  outputRetries?: number;
  /** How often a goal that has failed is run again, actions and all, from the screen as it is then. Defaults to 0. */
  retries?: number;
  /** Milliseconds before each retry. No timeout counts them. Defaults to 0. */
  retryDelay?: number;
}

type Ruling = boolean | string | void;

/**
 * A rule for a goal's output: a sentence for the judge, or a function. That accepts by returning true or nothing, and
 * rejects by returning false or a reason, or by throwing, as a failed `expect` does.
 */
export type Guardrail<Result = unknown> = string | ((output: Result) => Ruling | Promise<Ruling>);

/** How a goal ended. */
export type GoalOutcome<Result = unknown> = {
  /** Of all its tries. */
  usage: Usage;
  /** Who decided in the last try. */
  source: Source;
  /** 1, unless it was retried. */
  tries: number;
} & (
  | {
      /** Check it to narrow the type: only a goal that passed has an `output`. */
      status: 'passed';
      /** What the goal returns to the spec. */
      output: Result;
      error?: undefined;
    }
  | {
      /** `interrupted` if it was cut off before its end. */
      status: 'failed' | 'interrupted';
      output?: undefined;
      /** What ended the goal. */
      error: Error;
    }
);

/** The options that are handed the output, and so go by its type. */
export interface ResultHooks<Result> {
  /** What the output must satisfy. They are applied on every replay too. */
  guardrails?: Guardrail<Result> | readonly Guardrail<Result>[];
  /** Called once and awaited when the goal has ended, whether it passed or not. */
  onComplete?: (outcome: GoalOutcome<Result>) => unknown;
}

const A_NAME = "a name that starts with a letter and has no spaces, dots or braces, such as 'order'.";
const A_COUNT = 'a whole number of 0 or more.';
const A_GUARDRAIL = 'a function, a sentence for the judge, or a list of those.';

const outputVariable = z.string({ error: A_NAME }).regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u, { error: A_NAME });
const times = z.int({ error: A_COUNT }).min(0, { error: A_COUNT });
const isFunction = (value: unknown) => typeof value === 'function';
const isGuardrail = (value: unknown) => isFunction(value) || text.safeParse(value).success;
const keeping = z.object({ outputVariable });

export const resultOptions = z.object({
  outputVariable,
  outputRetries: times,
  retries: times,
  retryDelay: milliseconds,
  guardrails: z.custom<Guardrail | readonly Guardrail[]>((value) => [value].flat().every(isGuardrail), {
    error: A_GUARDRAIL,
  }),
  onComplete: z.custom<(outcome: GoalOutcome) => unknown>(isFunction, { error: 'a function.' }),
});

/** In place of those that hold code, for a file. */
export const writtenResultOptions = {
  guardrails: z
    .union([text, z.array(text)], {
      error: 'a sentence for the judge, or a list of them. For a function, use task.with({ guardrails }) in the spec.',
    })
    .optional(),
  onComplete: z
    .never({ error: 'left out, since a file holds no code. Use task.with({ onComplete }) in the spec.' })
    .optional(),
};

const NO_OUTPUT = 'It returns no output. Use agent.read() to get one.';
const NO_RETRY = 'toSee waits by itself for it to come true, as long as its option timeout says.';

const NOT_FOR_A_CLAIM: Record<keyof typeof resultOptions.shape, string> = {
  outputVariable: NO_OUTPUT,
  outputRetries: NO_OUTPUT,
  guardrails: NO_OUTPUT,
  retries: NO_RETRY,
  retryDelay: NO_RETRY,
  onComplete: 'Put that code after it, or in a finally block.',
};

function refusedIn(options: unknown) {
  const given = z.looseObject({}).safeParse(options).data;
  return Object.entries(NOT_FOR_A_CLAIM).find(([name]) => given?.[name] !== undefined);
}

export function expectNoneInClaim(options: unknown): void {
  const [name, wayOut] = refusedIn(options) ?? [];
  if (name) throw new ConfigError(`A claim has no ${name}. ${wayOut}`);
}

export function expectNoneInHandler(options: unknown): void {
  const [name] = refusedIn(options) ?? [];
  if (name)
    throw new ConfigError(
      `A popup's handler has no ${name}. It returns nothing, and passes or fails with the goal that it interrupts. ` +
        'Give the option to that goal.',
    );
}

/** The name under which a call keeps its output, even if the rest of the call is wrong. */
export function variableOf({ options }: { options: unknown }): string | undefined {
  return keeping.safeParse(options).data?.outputVariable;
}
