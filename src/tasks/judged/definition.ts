// A judged task as its author writes it. YAML has all of it but the functions.
import type { GoalOptions } from '../../agent/goal-options.js';
import type { ResultHooks } from '../../agent/result-options.js';
import type { TaskLabels } from '../../core/labels.js';
import type { VerdictRow } from '../../core/verdict.js';
import type { Json, Scalar } from '../state/json.js';

/** A value as a sentence has it. */
export type Shown = string | number | boolean;
/** The stored value of each parameter, by name. */
export type ParameterValues = Readonly<Record<string, Scalar>>;
/** What the agent answered, by field. */
export type Answers = Readonly<Record<string, unknown>>;
/** Values, or a map from what is shown to what is stored. */
export type Choices = readonly Shown[] | Readonly<Record<string, Scalar>>;

/** How a `{{slot}}` gets its value. */
export type Parameter = { default?: Shown; differsFrom?: string } & (
  | { type: 'enum'; values: Choices }
  | { type: 'string'; values?: readonly Shown[]; pattern?: string }
  | { type: 'integer'; min?: number; max?: number }
  | { type: 'float'; min?: number; max?: number; decimals?: number }
  | { type: 'boolean'; values?: Readonly<Record<string, boolean>> }
  | { type: 'state'; path: string; shown?: string; stored?: string }
);

/** What a judge's functions are given. They are copies. */
export interface Evidence<State = Json> {
  before: State;
  after: State;
  parameters: ParameterValues;
}

/** A number, or a slot that gives one. */
type Amount = number | string;

/** All that is set must hold. */
export interface Comparison {
  equals?: Json;
  not?: Scalar;
  oneOf?: readonly Json[];
  near?: Amount;
  within?: number;
  min?: Amount;
  max?: Amount;
  changedBy?: Amount;
  contains?: Scalar;
  matches?: string;
  absent?: boolean;
  count?: Amount;
}

/** Declared as a method, so that a predicate may name the type of its value. */
type Predicate<State> = { holds(value: unknown, evidence: Evidence<State>): boolean }['holds'];

/** What must be true of a path in the final state. */
export type Criterion<State = Json> = Scalar | readonly Json[] | Comparison | Predicate<State>;

/** One field of an answer, and where its truth comes from. */
export interface AnswerField<State = Json> {
  type: 'text' | 'number' | 'choice';
  /** What the agent is told of the field. */
  description?: string;
  options?: Choices;
  match?: 'date' | 'time' | 'duration';
  /** What a duration that is stored as a number counts. Defaults to seconds. */
  unit?: 'milliseconds' | 'seconds' | 'minutes' | 'hours';
  within?: number;
  /** What the truth is multiplied by, such as 0.01 for cents. */
  scale?: number;
  path?: string;
  highest?: string;
  lowest?: string;
  pick?: string;
  count?: string;
  sum?: string;
  min?: string;
  max?: string;
  mean?: string;
  exists?: string;
  value?: Scalar;
  truth?: (state: State, parameters: ParameterValues) => unknown;
}

/** Changes to a state, made in this order. */
export interface Patch {
  remove?: readonly string[];
  set?: Readonly<Record<string, Json>>;
  add?: Readonly<Record<string, Json>>;
}

/** A function changes the copy that it is given. */
export type SetupStep<State = Json> =
  | (Patch & { invert?: boolean })
  | ((state: State, parameters: ParameterValues) => void);

/** What an agent might have done, and the verdict that it must get. */
export interface JudgeCase extends Patch {
  passes?: string;
  fails?: string;
  vars?: Readonly<Record<string, Shown>>;
  before?: Patch;
  answer?: Answers;
  gaveUp?: boolean;
}

/** What decides a task's draws and its verdict. */
export interface Rules<State = Json> {
  name: string;
  goal?: string;
  /** Several phrasings, of which each run takes one. */
  templates?: readonly string[];
  parameters?: Readonly<Record<string, Parameter>>;
  /** Slots that are no parameters, and come from the caller's vars or the option `vars`. */
  needs?: readonly string[];
  setup?: SetupStep<State> | readonly SetupStep<State>[];
  /** By path. */
  criteria?: Readonly<Record<string, Criterion<State>>>;
  answer?: Readonly<Record<string, AnswerField<State>>>;
  check?: (evidence: Evidence<State> & { answer: Answers }) => readonly VerdictRow[];
  /** Paths that may change, beside those of the criteria. */
  expectedChanges?: readonly string[];
  /** The task cannot be done, and the agent must say so. */
  impossible?: boolean;
  /** The state that `cases` start from, or its JSON file. */
  start?: State | string | URL;
  cases?: readonly JudgeCase[];
}

/** The options of a goal that a judged task takes. */
export type JudgedOptions = Omit<GoalOptions, 'outputVariable' | 'retries' | 'retryDelay'> & ResultHooks<unknown>;

/** What `judgedTask()` takes, and a YAML file holds. */
export interface JudgedDefinition<State = Json> extends Rules<State>, TaskLabels, Omit<JudgedOptions, 'name'> {}
