// A workflow as its author writes it. schema.ts checks the same at run time.
import type { GoalOptions } from '../../agent/goal-options.js';
import type { ResultHooks } from '../../agent/result-options.js';
import type { OutputSchema } from '../../model/output/index.js';
import type { Task } from '../task.js';
import type { Member, AgentRole } from './crew.js';

/** By name. Unlike a goal's vars they may be lists and objects, whose parts are named as in `{{cart.total}}`. */
export type Values = Readonly<Record<string, unknown>>;

/** What a workflow gives to a function in one of its steps. */
export interface StepContext<Agent = Member> {
  /** The step's agent. */
  agent: Agent;
  /** All that the step could name as `{{vars}}`. */
  vars: Values;
  /** Those of the steps in its `dependsOn`, by their names. */
  outputs: Values;
  /** Aborted when another step fails or the test ends. */
  signal: AbortSignal;
}

/** A step in code. It fails by throwing, and what it returns is the step's output. */
export type Handler<Agent = Member> = (context: StepContext<Agent>) => unknown;

/** An expression such as `{{score}} > 80`, or a function. */
export type Condition<Agent = Member> =
  | string
  | boolean
  | ((context: StepContext<Agent>) => boolean | Promise<boolean>);

export interface InputFile {
  /** A CSV or JSON file. */
  path: string | URL;
  /** The decimal mark of a CSV file, for numbers such as 1.234 that could have either. */
  decimal?: '.' | ',';
  /** The columns of a CSV file that stay text even if they look like numbers. */
  text?: readonly string[];
}

type Steps<Agent> = readonly (StepDefinition<Agent> | Task<unknown>)[];

/** It has one of `goal`, `task`, `handler`, `expect`, `when`, `steps` and `goTo`. */
export interface StepDefinition<Agent = Member> extends Omit<GoalOptions, 'vars'>, ResultHooks<unknown> {
  /** Its title, and what `dependsOn`, `goTo` and the result call it. Defaults to its task's name. */
  name?: string;
  /** A sentence for the agent to carry out, which may name `{{vars}}`. */
  goal?: string;
  /** A task to carry out, from `task()` or `loadTasks()`. */
  task?: Task<unknown>;
  /** Carries out the goal or the task as `agent.read` does. */
  read?: boolean;
  /** What the goal returns: a zod schema, or a description in words. */
  output?: OutputSchema | string;
  /** A function, or its name among the `handlers` of the run. */
  handler?: string | Handler<Agent>;
  /** Fails the step unless it holds. */
  expect?: Condition<Agent>;
  /** Chooses between `then` and `else`. */
  when?: Condition<Agent>;
  /** For a `when` that holds. */
  then?: Steps<Agent>;
  /** For a `when` that does not hold, or an answer that is none of the `branches`. */
  else?: Steps<Agent>;
  /** A group, which shares this step's agent, vars and loop. */
  steps?: Steps<Agent>;
  /** The steps that follow each answer of the goal, the task or the handler. */
  branches?: Readonly<Record<string, Steps<Agent>>>;
  /** Ends a branch by going back to the step of this name. */
  goTo?: string;
  /** How often the steps that `goTo` repeats may run in all. Defaults to 10. */
  maxRounds?: number;
  /** One of the team's, for this step and those within it. */
  agent?: string;
  /** For this step and those within it. Text may hold other `{{vars}}`. */
  vars?: Values;
  /** Waits for these steps and gets their outputs. It is skipped unless they all passed. */
  dependsOn?: string | readonly string[];
  /** Whether the model is told of outputs from `dependsOn` that the goal does not name. Defaults to true. */
  context?: boolean;
  /** Skips the step if it is false. It is asked once, before any loop. */
  shouldRun?: Condition<Agent>;
  /** A list, or a var that holds one. The step runs once for each item. */
  loopOver?: string | readonly unknown[];
  /** A CSV or JSON file. The step runs once for each row. */
  inputFile?: string | URL | InputFile;
  /** The var for the item or the row. Defaults to `item` or `row`. */
  loopVar?: string;
  /** Lets a loop have nothing to go over. */
  allowEmpty?: boolean;
  /** Reports a failure of the step and goes on. */
  skipOnFailure?: boolean;
}

export interface WorkflowDefinition<Agent = Member> {
  /** Of the format. Defaults to 1. */
  version?: 1;
  /** What reports call it. */
  name: string;
  /** For the test that `workflowTests` makes of it. */
  description?: string;
  /** For the test that `workflowTests` makes of it. */
  tags?: readonly string[];
  /** Milliseconds for the test that `workflowTests` makes of it. */
  timeout?: number;
  /** Values that every step can name. */
  vars?: Values;
  /** The vars that the run or the option `vars` must give, such as secrets. */
  needs?: readonly string[];
  /** Options for its agents. If it is there, steps can name no others. */
  agents?: Readonly<Record<string, AgentRole>>;
  /** What it does. A task stands for a step that carries it out. */
  steps: Steps<Agent>;
}
