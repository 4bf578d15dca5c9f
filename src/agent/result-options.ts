// The options that only `run` and `read` have.
import { z } from 'zod/v4';
import { ConfigError } from '../core/errors.js';

export interface ResultOptions {
  /** Keeps the output as a var for the test's later goals, as `{{name}}` or, for a part of it, `{{name.field}}`. */
  outputVariable?: string;
}

const A_NAME = "a name that starts with a letter and has no spaces, dots or braces, such as 'order'.";
const outputVariable = z.string({ error: A_NAME }).regex(/^[\p{L}_][\p{L}\p{N}_-]*$/u, { error: A_NAME });

const keeping = z.object({ outputVariable });

export const resultOptions = z.object({ outputVariable });

const NOT_FOR_A_CLAIM: Record<keyof ResultOptions, string> = {
  outputVariable: 'Use agent.read() to keep an answer.',
};

export function expectNoneInClaim(options: Record<string, unknown>): void {
  for (const [name, wayOut] of Object.entries(NOT_FOR_A_CLAIM))
    if (options[name] !== undefined) throw new ConfigError(`A claim has no ${name}. ${wayOut}`);
}

/** The name under which a call keeps its output, even if the rest of the call is wrong. */
export function variableOf({ options }: { options: unknown }): string | undefined {
  return keeping.safeParse(options).data?.outputVariable;
}
