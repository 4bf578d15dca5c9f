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
export type Parameter = {
  /** A shown value, for offline cases, the seed `defaults`, and when there is nothing to draw from. */
  default?: Shown;
  /** An earlier parameter, whose value this one never draws. */
  differsFrom?: string;
} & (
  | {
      /** One of `values`. */
      type: 'enum';
      values: Choices;
    }
  | {
      /** One of `values`, or `pattern` with a digit for each `#` and a letter for each `?`. */
      type: 'string';
      values?: readonly Shown[];
      pattern?: string;
    }
  | {
      /** A whole number from `min` to `max`, both included. */
      type: 'integer';
      min?: number;
      max?: number;
    }
  | {
      /** A number from `min` to `max`, with 2 `decimals` unless they are set. */
      type: 'float';
      min?: number;
      max?: number;
      decimals?: number;
    }
  | {
      /** Either. `values` gives the words that stand for each, as in `{ on: true, off: false }`. */
      type: 'boolean';
      values?: Readonly<Record<string, boolean>>;
    }
  | {
      /** One match of `path` in the app's state. `shown` and `stored` are paths into a match that is an object. */
      type: 'state';
      path: string;
      shown?: string;
      stored?: string;
    }
);

/** What a judge's functions are given. They are copies. */
export interface Evidence<State = Json> {
  /** The state as the goal began, after set-up. */
  before: State;
  /** The state once the agent had ended. */
  after: State;
  /** The stored value of each parameter, by name. */
  parameters: ParameterValues;
}

/** A number, or a slot that gives one. */
type Amount = number | string;

/** All that is set must hold. */
export interface Comparison {
  /** It is exactly this. */
  equals?: Json;
  /** It is anything else. */
  not?: Scalar;
  /** It is one of these. */
  oneOf?: readonly Json[];
  /** It is a number that is close to this one. */
  near?: Amount;
  /** How close `near` has to be. */
  within?: number;
  /** It is a number, and no less. */
  min?: Amount;
  /** It is a number, and no more. */
  max?: Amount;
  /** It is a number that differs by this much from the start. */
  changedBy?: Amount;
  /** It is text with this in it, or a list with this item. */
  contains?: Scalar;
  /** It is text that this regular expression matches. */
  matches?: string;
  /** Whether the path has no match. With `false`, it must have a value that is not `null`. */
  absent?: boolean;
  /** The path has this many matches. */
  count?: Amount;
}

/** Declared as a method, so that a predicate may name the type of its value. */
type Predicate<State> = { holds(value: unknown, evidence: Evidence<State>): boolean }['holds'];

/** What must be true of a path in the final state. */
export type Criterion<State = Json> = Scalar | readonly Json[] | Comparison | Predicate<State>;

/** One field of an answer, and where its truth comes from. */
export interface AnswerField<State = Json> {
  /** What the agent answers with. */
  type: 'text' | 'number' | 'choice';
  /** What the agent is told of the field. */
  description?: string;
  /** Those of a choice: a list, or a map from shown to stored values. */
  options?: Choices;
  /** Compares text by its meaning. */
  match?: 'date' | 'time' | 'duration';
  /** What a duration that is stored as a number counts. Defaults to seconds. */
  unit?: 'milliseconds' | 'seconds' | 'minutes' | 'hours';
  /** How far a number may be from the truth. */
  within?: number;
  /** What the truth is multiplied by, such as 0.01 for cents. */
  scale?: number;
  /** The truth is this path's one match. */
  path?: string;
  /** Of the matches of `path`, takes the one in which this field is highest. */
  highest?: string;
  /** Of the matches of `path`, takes the one in which this field is lowest. */
  lowest?: string;
  /** Takes this field of the match. */
  pick?: string;
  /** The truth is the number of this path's matches. */
  count?: string;
  /** The truth is the sum of this path's matches. */
  sum?: string;
  /** The truth is the least of this path's matches. */
  min?: string;
  /** The truth is the greatest of this path's matches. */
  max?: string;
  /** The truth is the mean of this path's matches. */
  mean?: string;
  /** The truth is `yes` or `no`, by whether this path has a match. */
  exists?: string;
  /** The truth itself. */
  value?: Scalar;
  /** Returns the truth. */
  truth?: (state: State, parameters: ParameterValues) => unknown;
}

/** Changes to a state, made in this order. */
export interface Patch {
  /** Removes what each path matches. */
  remove?: readonly string[];
  /** Sets what each path matches, or a new key of an object. */
  set?: Readonly<Record<string, Json>>;
  /** Appends an item, or a list of them, to the list at each path. */
  add?: Readonly<Record<string, Json>>;
}

/** A function changes the copy that it is given. */
export type SetupStep<State = Json> =
  | (Patch & {
      /** Makes the criteria false: flips a boolean, and picks another value of a parameter. */
      invert?: boolean;
    })
  | ((state: State, parameters: ParameterValues) => void);

/** What an agent might have done, and the verdict that it must get. */
export interface JudgeCase extends Patch {
  /** The title of a case that must pass. */
  passes?: string;
  /** The title of a case that must fail. */
  fails?: string;
  /** The parameters, by shown value. The rest have their defaults, or a fixed draw. */
  vars?: Readonly<Record<string, Shown>>;
  /** A patch on `start`, before set-up. */
  before?: Patch;
  /** What the agent answered, by field. */
  answer?: Answers;
  /** Whether the agent gave up. */
  gaveUp?: boolean;
}

/** What decides a task's draws and its verdict. */
export interface Rules<State = Json> {
  /** What reports and scores know the task by. */
  name: string;
  /** The sentence, with a `{{slot}}` for each parameter. Give this or `templates`. */
  goal?: string;
  /** Several phrasings, of which each run takes one. */
  templates?: readonly string[];
  /** How each slot gets its value, by name. */
  parameters?: Readonly<Record<string, Parameter>>;
  /** Slots that are no parameters, and come from the caller's vars or the option `vars`. */
  needs?: readonly string[];
  /** Changes to the app's state that are made before the goal. */
  setup?: SetupStep<State> | readonly SetupStep<State>[];
  /** By path. */
  criteria?: Readonly<Record<string, Criterion<State>>>;
  /** What the agent must answer, by field, and where each truth comes from. */
  answer?: Readonly<Record<string, AnswerField<State>>>;
  /** Further rows for the verdict, for what criteria cannot say. */
  check?: (evidence: Evidence<State> & { answer: Answers }) => readonly VerdictRow[];
  /** Paths that may change, beside those of the criteria. */
  expectedChanges?: readonly string[];
  /** The task cannot be done, and the agent must say so. */
  impossible?: boolean;
  /** The state that `cases` start from, or its JSON file. */
  start?: State | string | URL;
  /** What an agent might have done, with the verdict that it must get. `testJudge` runs them with no phone. */
  cases?: readonly JudgeCase[];
}

/** The options of a goal that a judged task takes. */
export type JudgedOptions = Omit<GoalOptions, 'outputVariable' | 'retries' | 'retryDelay'> & ResultHooks<unknown>;

/** What `judgedTask()` takes, and a YAML file holds. */
export interface JudgedDefinition<State = Json> extends Rules<State>, TaskLabels, Omit<JudgedOptions, 'name'> {}
