// The run record, as agent-run.json holds it.
import type { ActionName } from './actions.js';
import type { Suspect } from './errors.js';
import type { Point, Rect, Size } from './geometry.js';
import type { Risk } from './risk.js';
import type { FlowMode, Platform } from './settings.js';
import { noUsage, type Unpriced, type Usage } from './usage.js';
import type { VerdictRecord } from './verdict.js';

export const RECORD_VERSION = 1;

/** Who decided: the model, a flow, a flow that had to be mended on the way, or else the spec itself or a person. */
export type Source = 'model' | 'replayed' | 'healed' | 'scripted';

/** A `step` is one that the spec spells out, such as `device.tap`. */
export type GoalKind = 'run' | 'read' | 'see' | 'step';

/** What to draw on a picture. */
export interface Marks {
  /** The outlines of the elements that the entry is about. */
  boxes: Rect[];
  /** Where the finger went: one point for a tap, two for a stroke. */
  path: Point[];
}

/** One heal: what the flow said, and what stands for it now. */
export interface Change {
  /** What the flow said. */
  was: string;
  /** What was found in its place. */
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
  /** The row's heading, such as `Tap button "Add"`. */
  title: string;
  /** The reason that the model gave. */
  thought?: string;
  /** The name of the attachment that shows the screen. Entries whose screenshots are the same share one. */
  picture?: string;
  /** What was mended here, in words. */
  heals?: string[];
  /** The heals that put one thing for another. */
  changes?: Change[];
  /** What to draw on `picture`. */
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

/** One action on the device, in a run record. */
export interface StepRecord extends Entry {
  /** Its name as a flow has it, such as `tap`. */
  action: ActionName;
  /** Who decided on it. */
  source: Source;
  /** Set for an action that pays, deletes, sends or changes an account. */
  risk?: Risk;
  /** What came of it, in words. */
  effect?: string;
  /** The popup whose handler took it. Unset for a step of the goal itself. */
  popup?: string;
  /** Milliseconds. */
  duration: number;
}

/** The most that may be used. */
export interface LimitsRecord {
  /** Actions on the device. */
  steps?: number;
  /** Spent on models. */
  dollars?: number;
  /** Input and output together. */
  tokens?: number;
}

export interface ErrorRecord {
  /** Its class, such as `GoalFailedError`. */
  name: string;
  /** All of it, as the terminal shows it. */
  message: string;
  /** Such as `AGENT_LIMIT`. Unset for an error that is not this package's. */
  code?: string;
  /** What is probably at fault. */
  suspect?: Suspect;
  /** Where in the goal it happened, such as the step. */
  at?: string;
  /** Both are set where the error compares the two. */
  expected?: string;
  /** What happened in place of `expected`. */
  received?: string;
  /** Further labelled lines, such as the nearest elements. */
  details?: string[];
  /** What to do about it. */
  advice?: string;
}

export interface DeviceRecord {
  /** What goals call it by. */
  name: string;
  /** Set where a test has several devices, whose names are then their agents'. It is the device's own, such as its udid. */
  id?: string;
  /** `web` is Chrome as a phone. */
  platform: Platform;
  /** As a person would name it, such as "Pixel 8" or "Chrome". */
  phone?: string;
  /** Of the system, or of the browser. */
  version?: string;
  /** The app under test. */
  app?: string;
}

/** One try of a goal that has `retries`. */
export interface TryRecord extends Pick<GoalRecord, 'status' | 'source' | 'error' | 'start' | 'duration'> {
  /** Its error in one line. */
  reason?: string;
}

/** One goal of a run record: what was asked, what was done, and how it ended. */
export interface GoalRecord extends Unpriced {
  /** The sentence with its vars filled in, secrets aside. */
  goal: string;
  /** The call that it came from. `see` is an assertion or `agent.sees`, and `step` one such as `device.tap`. */
  kind: GoalKind;
  /** For an assertion: the verdict that passes. */
  expected?: boolean;
  /** For `agent.sees`, where either verdict passes. It is the `output`. */
  isQuestion?: boolean;
  /** `interrupted` if it never ended, as when its test timed out. */
  status: 'passed' | 'failed' | 'interrupted';
  /** Who decided: the model, a flow, a flow that was healed on the way, or the spec itself or a person. */
  source: Source;
  /** The stages that the model laid out. Unset where it made no plan, as in a replay. */
  plan?: string[];
  /** Its actions on the device, in order. */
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
  /** Why it did not pass. */
  error?: ErrorRecord;
  /** What it returned, as JSON, secrets aside. */
  output?: unknown;
  /** Of this goal alone. */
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
  /** Of the format. Fields may be added without a new one. */
  version: typeof RECORD_VERSION;
  /** Of all its goals. */
  usage: Usage;
  /** The test's. A goal may have had tighter ones. */
  limits?: LimitsRecord;
  /** Those that its goals ran on. */
  devices?: DeviceRecord[];
  /** The test's mode. A goal may have had its own. */
  flows?: FlowMode;
  /** In the order in which they began. */
  goals: GoalRecord[];
  /** The flow files whose heals wait for `flows accept`, if the test passes. */
  healedFlows?: string[];
}

/** The names under which a test's record and its player are attached. */
export const ATTACHED = { record: 'agent-run.json', player: 'player.html' } as const;
