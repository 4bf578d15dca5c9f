import { layOut, type Failure } from './failure.js';

/**
 * What is probably at fault. `goal` stands for all that the test's author wrote: the sentence, options and limits.
 * `app-or-model` is for a state that is wrong after a model has acted, which does not show whose doing that is.
 */
export type Suspect = 'app' | 'goal' | 'model' | 'device' | 'app-or-model';

export interface AgentErrorOptions extends ErrorOptions {
  /** Where it is not the one that errors of this kind usually have. */
  suspect?: Suspect;
}

const USUAL_SUSPECTS: Record<string, Suspect> = {
  AGENT_CONFIG: 'goal',
  AGENT_LIMIT: 'goal',
  AGENT_STATE: 'goal',
  AGENT_MODEL: 'model',
  AGENT_DEVICE: 'device',
};

/** What every error of this package has: a `name` and a `code` that never change. */
export abstract class AgentError extends Error {
  /** Names the kind of error, and stays the same from release to release. */
  abstract readonly code: string;
  readonly #suspect: Suspect | undefined;
  readonly #failure: Failure | undefined;

  constructor(message?: string | Failure, options?: AgentErrorOptions) {
    super(typeof message === 'object' ? layOut(message) : message, options);
    this.#suspect = options?.suspect;
    this.#failure = typeof message === 'object' ? message : undefined;
  }

  /** The parts of the message, where it compares. */
  get failure(): Failure | undefined {
    return this.#failure;
  }

  /** What is probably at fault, by which reports sort failures. */
  get suspect(): Suspect {
    return this.#suspect ?? USUAL_SUSPECTS[this.code] ?? 'app';
  }
}

/** An option, a tag or an argument is wrong. Nothing was done on the device. */
export class ConfigError extends AgentError {
  override readonly name = 'ConfigError';
  readonly code = 'AGENT_CONFIG';
}

/** The goal was not reached, or could not be proved. */
export class GoalFailedError extends AgentError {
  override readonly name = 'GoalFailedError';
  readonly code = 'AGENT_GOAL_FAILED';
}

/** The model said that it cannot reach the goal. */
export class GaveUpError extends GoalFailedError {}

/** Steps change nothing on the screen. */
export class FrozenError extends GoalFailedError {}

/** A risky step was not approved. */
export class DeniedError extends GoalFailedError {}

/** A tool threw or did not answer. Unlike other faults of the spec's, that may pass. */
export class ToolError extends GoalFailedError {
  constructor(message: string, cause?: unknown) {
    super(message, { suspect: 'goal', ...(cause !== undefined && { cause }) });
  }
}

/** The app under test died or hung. */
export class CrashError extends GoalFailedError {
  // Private, so that printing the error does not print a log in which no secret is masked yet.
  readonly #log: string;

  constructor(message: string, log: string) {
    super(message);
    this.#log = log;
  }

  /** The end of the device's log. Empty when the device gave none. */
  get log(): string {
    return this.#log;
  }
}

/** The answer is not on the screen, or does not fit the schema. */
export class OutputError extends AgentError {
  override readonly name = 'OutputError';
  readonly code = 'AGENT_OUTPUT';
}

/** A function of `appState` threw, or did not finish in time. */
export class StateError extends AgentError {
  override readonly name = 'StateError';
  readonly code = 'AGENT_STATE';
}

/** The model said that the screen does not have the answer. */
export class NoAnswerError extends OutputError {}

/** A limit on steps, money, tokens or time was reached. */
export class LimitError extends AgentError {
  override readonly name = 'LimitError';
  readonly code = 'AGENT_LIMIT';
}

/** A flow is missing, cannot be read, or no longer fits the app. */
export class FlowError extends AgentError {
  override readonly name = 'FlowError';
  readonly code = 'AGENT_FLOW';
}

/** The model could not be reached, or gave no usable answer. */
export class ModelError extends AgentError {
  override readonly name = 'ModelError';
  readonly code = 'AGENT_MODEL';
}

/** The device, its driver or the Appium server failed. */
export class DeviceError extends AgentError {
  override readonly name = 'DeviceError';
  readonly code = 'AGENT_DEVICE';
}

/** A picker or a wheel has no row with that text. */
export class NoOptionError extends DeviceError {}

/** The screen cannot be photographed, though it can still be read. The message is a clause that says why. */
export class NoPictureError extends DeviceError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
