import type { Readouts } from '../../agent/readouts.js';
import type { Privacy } from '../../core/privacy.js';
import type { Task } from '../task.js';

/** As much of an agent as a workflow uses. */
export interface Member {
  run(task: Task<unknown>): Promise<unknown>;
  read(task: Task<unknown>): Promise<unknown>;
}

/** How one of a workflow's agents differs from the test's own. */
export interface AgentRole {
  /** The agent with whom it takes turns on one phone. Without it, it takes a free phone. */
  device?: string;
  /** The model that it uses, by its name in the option `profiles`. */
  profile?: string;
  /** What its model is told with each of its goals. */
  instructions?: string;
}

/** Where something was written. */
export interface Place {
  file: string;
  line: number;
}

/** All that a workflow needs of the test that runs it. No name stands for the test's own agent. */
export interface Crew<Agent extends Member = Member> {
  /** The options come only when the agent is first named. */
  agent(name?: string, options?: AgentRole): Agent;
  /** Equal for two agents that share a phone, whose steps then take turns. */
  phoneOf(name?: string): unknown;
  /** Shows the work as a step of the report, within the step that called it. */
  step<Result>(title: string, work: () => Promise<Result>, place?: Place): Promise<Result>;
  /** Tells the report of a failure that the workflow went on from. */
  excuse(description: string): void;
  /** Clears the file of what an earlier run left, and gives the way to write an output to it. */
  outputFile(path: string): Promise<(output: unknown) => Promise<void>>;
  /** The test's vars as they are now, remembered ones included. */
  vars(): Record<string, unknown>;
  readonly readouts: Readouts;
  readonly privacy?: Privacy;
  /** Aborted when the test ends. */
  readonly signal: AbortSignal;
}
