import type { Action } from '../core/actions.js';
import type { GoalKind } from '../core/record.js';
import type { Risk } from '../core/risk.js';
import type { Platform } from '../core/settings.js';
import type { Check, Presence } from '../screen/check.js';
import type { Pattern } from '../screen/pattern.js';
import type { Target } from '../screen/target.js';
import type { Binding } from './bindings/index.js';

/** What a flow belongs to. Tests that share a goal share its flow. */
export interface FlowKey {
  platform: Platform;
  /** `interruptions` is the one flow of an app whose routes each dismiss a prompt. */
  kind: GoalKind | 'interruptions';
  /** The sentence, with its `{{names}}`. */
  goal: string;
  /** The output's shape. */
  output?: string;
  locale?: string;
  variant?: string;
  app?: string;
}

export interface Flow {
  key: FlowKey;
  routes: Route[];
}

/** In place of a digest, for a file that no model read. */
export const ANY_CONTENT = 'any';

/** One way from a starting screen to a proved goal. */
export interface Route {
  /** The landmarks of the starting screen. */
  from: Presence[];
  /** The values of vars that the route has no placeholder for. With other values it is not this route. */
  vars?: Record<string, string>;
  /** The goal's files by name, each with a digest if a model read it. With other files it is not this route. */
  files?: Record<string, string>;
  steps: Step[];
  /** For a claim: whether the proof shows it to be true or false. */
  claim?: boolean;
  proof: Check[];
  /** The screen that a judgement was made on. */
  judged?: Digest;
  read?: Reading;
}

export interface Step {
  action: Action<Target>;
  /** False before the step, and true after it. */
  effect: Check[];
  /** It needs approval, on a replay too. */
  risk?: Risk;
  /** The model's thought. It holds for the following steps too, until one has its own. */
  why?: Pattern;
  /** For a tap by point: what the screen looked like there. */
  patch?: string;
  /** For a call: what the later steps and the proof take for granted of its result. */
  result?: Premise;
}

export interface Premise {
  /** The values that may differ on each run: the secrets, and those that the route names. */
  varies: string[];
  /** The digest of all the others. Unset if there were none. */
  rest?: string;
}

/** Stands for a whole screen, where nothing smaller can carry the result. */
export interface Digest {
  screen: string;
  toasts?: Pattern[];
  picture?: string;
}

/** How to get a goal's output with no model. */
export type Reading =
  /** `scroll` says that part of the page is too little, as for a list or a count. */
  { binding: Binding; scroll?: boolean } | { digest: Digest; answer: unknown };

/** Every check by which the route expects something. */
export function expectations({ steps, proof }: Pick<Route, 'steps' | 'proof'>): Check[] {
  return [...steps.flatMap(({ effect }) => effect), ...proof];
}

/** The part of a key that all goals of a test share. */
export type Scope = Omit<FlowKey, 'kind' | 'goal' | 'output'>;

export function interruptionsKey(scope: Scope): FlowKey {
  return { ...scope, kind: 'interruptions', goal: 'Dismiss interruptions' };
}

export function digestIn({ judged, read }: Pick<Route, 'judged' | 'read'>): Digest | undefined {
  return judged ?? (read && 'digest' in read ? read.digest : undefined);
}
