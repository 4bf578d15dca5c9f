import type { ActionName } from './actions.js';
import type { Suspect } from './errors.js';
import type { Point, Rect, Size } from './geometry.js';
import type { Risk } from './risk.js';
import type { FlowMode, Platform } from './settings.js';
import type { VerdictRecord } from './verdict.js';

export const RECORD_VERSION = 1;

export interface Usage {
  /** Requests that the model answered, or that failed and may have been billed. */
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** In dollars. It stays 0 for a model with no known price. */
  cost: number;
  /** Actions on the device, replayed or not. */
  steps: number;
}

export function noUsage(): Usage {
  return { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0, steps: 0 };
}

export function spentSince(before: Usage, now: Usage): Omit<Usage, 'steps'> {
  return {
    calls: now.calls - before.calls,
    inputTokens: now.inputTokens - before.inputTokens,
    outputTokens: now.outputTokens - before.outputTokens,
    cost: now.cost - before.cost,
  };
}

type Spend = Pick<Usage, 'inputTokens' | 'outputTokens' | 'cost'>;

/** The tokens that `cost` leaves out. Where they were not counted, they are all or none. */
export function unpricedIn({ unpricedTokens, inputTokens, outputTokens, cost }: Spend & Unpriced): number {
  return unpricedTokens ?? (cost ? 0 : inputTokens + outputTokens);
}

export function unpricedInGoals(goals: ({ usage: Spend } & Unpriced)[]): number {
  return goals.reduce((sum, { usage, unpricedTokens }) => sum + unpricedIn({ ...usage, unpricedTokens }), 0);
}

export interface Unpriced {
  /** The tokens of calls that cost nothing, as those to a model with no known price do. */
  unpricedTokens?: number;
}

/** Who decided: the model, a flow, a flow that had to be mended on the way, or else the spec itself or a person. */
export type Source = 'model' | 'replayed' | 'healed' | 'scripted';

/** A `step` is one that the spec spells out, such as `device.tap`. */
export type GoalKind = 'run' | 'read' | 'see' | 'step';

/** What to draw on a picture. */
export interface Marks {
  boxes: Rect[];
  /** Where the finger went: one point for a tap, two for a stroke. */
  path: Point[];
}

/** One heal: what the flow said, and what stands for it now. */
export interface Change {
  was: string;
  now: string;
}

/** What the model was asked on the way to an entry, and what that took. */
export interface Thinking extends Omit<Usage, 'steps'>, Unpriced {
  /** Milliseconds. */
  duration: number;
  /** The screen as it was described to the model, in the last of these calls. */
  screen?: string;
}

/** One row of a report. */
export interface Entry {
  title: string;
  thought?: string;
  /** The name of the attachment that shows the screen. Entries whose screenshots are the same share one. */
  picture?: string;
  heals?: string[];
  changes?: Change[];
  marks?: Marks;
  /** Of the screen, in the units of the marks. A heavy picture is scaled down from it. */
  size?: Size;
  /** Milliseconds since the test's agent was made. It puts steps and findings in order. */
  start?: number;
  /** Milliseconds. */
  duration?: number;
  /** Unset where no model was asked. */
  thinking?: Thinking;
  /** Which of its goal's `tries` it is in, from 1. */
  try?: number;
}

export interface StepRecord extends Entry {
  action: ActionName;
  source: Source;
  risk?: Risk;
  /** What came of it, in words. */
  effect?: string;
  /** The popup whose handler took it. Unset for a step of the goal itself. */
  popup?: string;
  duration: number;
}

/** The most that may be used. */
export interface LimitsRecord {
  steps?: number;
  dollars?: number;
  tokens?: number;
}

export interface ErrorRecord {
  name: string;
  /** All of it, as the terminal shows it. */
  message: string;
  code?: string;
  suspect?: Suspect;
  /** Where in the goal it happened, such as the step. */
  at?: string;
  /** Both are set where the error compares the two. */
  expected?: string;
  received?: string;
  /** Further labelled lines, such as the nearest elements. */
  details?: string[];
  /** What to do about it. */
  advice?: string;
}

export interface DeviceRecord {
  /** What goals call it by. */
  name: string;
  /** Where a test has several, `name` is that of an agent, and this is what a single one's would be, such as its udid. */
  id?: string;
  platform: Platform;
  /** As a person would name it, such as "Pixel 8" or "Chrome". */
  phone?: string;
  /** Of the system, or of the browser. */
  version?: string;
  app?: string;
}

/** One try of a goal that has `retries`. */
export interface TryRecord extends Pick<GoalRecord, 'status' | 'source' | 'error' | 'start' | 'duration'> {
  /** Its error in one line. */
  reason?: string;
}

export interface GoalRecord extends Unpriced {
  /** The sentence with its vars filled in, secrets aside. */
  goal: string;
  kind: GoalKind;
  /** For an assertion: the verdict that passes. */
  expected?: boolean;
  /** For `agent.sees`, where either verdict passes. It is the `output`. */
  isQuestion?: boolean;
  status: 'passed' | 'failed' | 'interrupted';
  source: Source;
  plan?: string[];
  steps: StepRecord[];
  /** What the agent looked at without acting: proofs, answers, and the screen at a failure. */
  findings: Entry[];
  /** The flow's file, from the project's folder. */
  flow?: string;
  /** What was mended, each with the old and the new. */
  heals: string[];
  /** The heals that put one thing for another. */
  changes?: Change[];
  /** What the author should know, such as why nothing could be recorded. */
  notes: string[];
  /** What a person told the agent to leave out. With any, a pass speaks only for the rest of the goal. */
  skipped?: string[];
  error?: ErrorRecord;
  /** What it returned, as JSON, secrets aside. */
  output?: unknown;
  usage: Usage;
  /** Its own, which tighten the test's. */
  limits?: LimitsRecord;
  /** The teammate whose goal it is. Unset for the test's own agent. */
  agent?: string;
  /** The name of one of the run's `devices`. Unset if it ended before it needed one. */
  device?: string;
  /** The names of those that were asked. */
  models?: string[];
  /** Milliseconds since the test's agent was made. */
  start?: number;
  /** Milliseconds, without the wait for a phone that then started. */
  duration: number;
  /** Of `duration`, the milliseconds spent waiting for a model. */
  modelTime?: number;
  /** Whether it made a route that is written once its test has passed. */
  recorded?: boolean;
  /** Set for a goal that has `retries`. Its steps, findings and usage are of all tries, and the rest is of the last. */
  tries?: TryRecord[];
  /** Set for the goal of a judged task. */
  verdict?: VerdictRecord;
}

/** A goal counts as interrupted until it has ended. */
export function newGoalRecord(goal: string, kind: GoalKind): GoalRecord {
  const lists = { steps: [], findings: [], heals: [], notes: [] };
  return { goal, kind, status: 'interrupted', source: 'model', ...lists, usage: noUsage(), duration: 0 };
}

/** What a goal's sentence is headed with in a report. */
export function verbOf({ kind, expected, isQuestion }: Pick<GoalRecord, 'kind' | 'expected' | 'isQuestion'>): string {
  if (isQuestion) return 'Check for: ';
  return { run: '', step: '', read: 'Read: ', see: expected === false ? 'Not see: ' : 'See: ' }[kind];
}

/** The content of `agent-run.json`. A reader must do without any optional field: records on disk may be older. */
export interface RunRecord {
  version: typeof RECORD_VERSION;
  usage: Usage;
  limits?: LimitsRecord;
  devices?: DeviceRecord[];
  /** The test's mode. A goal may have had its own. */
  flows?: FlowMode;
  goals: GoalRecord[];
  /** The flow files whose heals wait for `flows accept`, if the test passes. */
  healedFlows?: string[];
}

/** The names under which a test's record and its player are attached. */
export const ATTACHED = { record: 'agent-run.json', player: 'player.html' } as const;

/** One request to a model, and what came back. No secret is in it. */
export interface Exchange {
  /** The kind of request, such as `decision` or `verdict`. */
  prompt: string;
  model: string;
  system: string;
  text: string;
  jpeg?: Buffer;
  /** The answer as JSON, or undefined where it was not well formed. */
  answer: unknown;
  /** Why the request failed, or its answer could not be read. */
  fault?: string;
  thinking: Thinking;
}

/** A picture as the device took it, and the places on it that show a secret. */
export interface Picture {
  jpeg: Buffer;
  blanks: Rect[];
}

/** What an entry was about. */
export interface Sight {
  picture?: Picture;
  /** The screen in words. */
  screen(): string;
}

/** Follows a goal as it runs. It wraps each piece of work, so that it can time and nest them. */
export interface Listener {
  /** Without a listener that wants them, no pictures are taken. */
  readonly wantsPictures: boolean;
  goal<T>(goal: GoalRecord, work: () => Promise<T>): Promise<T>;
  /** A text that helps to explain a failure, such as the device's log. */
  attach(name: string, text: string): Promise<void>;
  /** Hears of each request to a model, once it has ended. */
  asked?(exchange: Exchange): void;
  entry<T>(entry: Entry, work: (show: (sight: Sight) => void) => Promise<T>): Promise<T>;
}
