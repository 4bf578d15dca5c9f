import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import { knownKeys, milliseconds, parseOptions, text } from '../../core/options.js';
import type { GoalKind } from '../../core/record.js';
import type { Secret } from '../../core/secret.js';
import type { Shape } from '../../core/shape.js';
import { quote } from '../../core/text.js';
import { isSchema, shapeOf, type Output, type OutputSchema } from '../../model/output/index.js';
import { rootOf } from '../memory.js';

/** Half of Playwright's timeout for a test, so that the error which names the tool comes first. */
const TIMEOUT = 15_000;
/** What the second and later calls of a tool add to its name. */
const ORDINAL = /_\d+$/;

/** What a tool may return. Each value in an object or a list becomes a var of its own, such as `{{user.email}}`. */
export type ToolResult = string | number | boolean | Date | Secret | object | null | undefined | void;

/** The second argument of a tool's `execute`. */
export interface ToolContext {
  /** Aborts when the tool's time is up, or the goal or the test ends. */
  signal: AbortSignal;
}

/** What `tool()` takes. */
export interface ToolOptions<Args> {
  /** For the model: what it does, what it returns, and when to call it. */
  description: string;
  /** A zod object. Leave it out for a tool that takes nothing. */
  parameters?: OutputSchema<Args>;
  /** Runs on every call, in a replay too. */
  execute: (args: Args, context: ToolContext) => ToolResult | Promise<ToolResult>;
  /** Milliseconds for one call. Defaults to 15 s, and 0 is no limit. */
  timeout?: number;
}

const optionsSchema = knownKeys({
  description: text,
  parameters: z.custom<OutputSchema>(isSchema, { error: 'a zod object.' }).optional(),
  execute: z.custom<ToolOptions<unknown>['execute']>((value) => typeof value === 'function', { error: 'a function.' }),
  timeout: milliseconds.default(TIMEOUT),
});

/** A function that the agent may call. `tool()` makes one. */
export class Tool {
  /** What the model is told of it. */
  readonly description: string;
  /** The schema of its arguments. An empty object for a tool that takes nothing. */
  readonly parameters: OutputSchema;
  /** Its parameters in the form that the model is asked for. */
  readonly shape: Shape;
  /** Runs on every call, in a replay too. */
  readonly execute: ToolOptions<unknown>['execute'];
  /** Milliseconds for one call. 0 is no limit. */
  readonly timeout: number;

  constructor(options: unknown) {
    const given = parseOptions(optionsSchema, options, 'The argument of tool()');
    this.description = given.description;
    this.parameters = given.parameters ?? z.object({});
    this.shape = shapeOfParameters(this.parameters);
    this.execute = given.execute;
    this.timeout = given.timeout;
    Object.freeze(this);
  }
}

/** A goal's tools, by the names that the model and the flow call them by. */
export type Tools = Record<string, Tool>;

/**
 * A function for the agent to call. Its result is a var, named as the tool is in the option `tools`.
 *
 * @example
 * const code = tool({
 *   description: 'The one-time code that was last sent to an address',
 *   parameters: z.object({ email: z.string() }),
 *   execute: async ({ email }) => secret(await inbox.lastCode(email)),
 * });
 * await agent.run('Sign in as {{email}} with a one-time code', { vars: { email }, tools: { code } });
 */
export function tool<Schema extends OutputSchema<object> = OutputSchema<Record<never, never>>>(
  options: Omit<ToolOptions<Output<Schema>>, 'parameters'> & { parameters?: Schema },
): Tool {
  return new Tool(options);
}

function shapeOfParameters(parameters: OutputSchema): Shape {
  const advice = 'Give a z.object() of strings, numbers, booleans, dates, enums, arrays, objects or records.';
  let shape: Shape;
  try {
    shape = shapeOf(parameters);
  } catch (cause) {
    throw new ConfigError(`A model cannot write the parameters of this tool as JSON. ${advice}`, { cause });
  }
  if (shape.kind !== 'object') throw new ConfigError(`The parameters of a tool are not an object. ${advice}`);
  return shape;
}

export const toolsOption = z.record(
  z.string(),
  z.custom<Tool>((value) => value instanceof Tool, { error: 'made by tool() or webTool().' }),
  { error: 'an object of names and tools, such as { code: tool({ … }) }.' },
);

/** The name of the last call's result. `calls` are the tools that have answered, in order. */
export function lastResultName(calls: string[]): string {
  const called = calls.at(-1) ?? '';
  const ordinal = calls.filter((each) => each === called).length;
  return ordinal === 1 ? called : `${called}_${ordinal}`;
}

export function isOfTool(name: string, tools: Tools = {}): boolean {
  return Object.hasOwn(tools, rootOf(name).replace(ORDINAL, ''));
}

/** `names` are those of the vars in the goal's sentence. */
export function expectUsableTools(
  tools: Tools | undefined,
  { kind, names }: { kind: GoalKind; names: string[] },
): void {
  const own = Object.keys(tools ?? {});
  if (own.length && kind !== 'run')
    throw new ConfigError(
      'Only agent.run() takes tools: a read or a claim goes by the screen alone. ' +
        'Call the function in the spec, and pass its result as a var.',
    );
  const odd = own.find((name) => !/^\p{L}[\p{L}\p{N}_-]*$/u.test(name) || ORDINAL.test(name));
  if (odd !== undefined)
    throw new ConfigError(
      `${quote(odd)} cannot name a tool. Start with a letter, use no spaces or dots, and do not end as _2 does.`,
    );
  const taken = names.find((name) => isOfTool(name, tools));
  if (taken)
    throw new ConfigError(
      `{{${taken}}} is the result of a tool, which has no value when the goal starts. ` +
        'Say in words what to fetch, or give the var another name.',
    );
}
