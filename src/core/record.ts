import type { ActionName } from './actions.js';
import type { Suspect } from './errors.js';
import type { Point, Rect } from './geometry.js';
import type { Risk } from './risk.js';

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

/** Who decided: the model, a flow, or a flow that had to be mended on the way. */
export type Source = 'model' | 'replayed' | 'healed';

export type GoalKind = 'run' | 'read' | 'see';

/** What to draw on a picture. */
export interface Marks {
  boxes: Rect[];
  /** Where the finger went: one point for a tap, two for a stroke. */
  path: Point[];
}

/** One row of a report. */
export interface Entry {
  title: string;
  thought?: string;
  /** The name of the attachment that shows the screen. */
  picture?: string;
  heals?: string[];
  marks?: Marks;
}

export interface StepRecord extends Entry {
  action: ActionName;
  source: Source;
  risk?: Risk;
  /** What came of it, in words. */
  effect?: string;
  /** Milliseconds. */
  duration: number;
}

export interface GoalRecord {
  /** The sentence with its vars filled in, secrets aside. */
  goal: string;
  kind: GoalKind;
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
  /** What the author should know, such as why nothing could be recorded. */
  notes: string[];
  error?: { name: string; message: string; suspect?: Suspect };
  usage: Usage;
  /** Milliseconds. */
  duration: number;
}

/** The content of `agent-run.json`. */
export interface RunRecord {
  version: typeof RECORD_VERSION;
  usage: Usage;
  goals: GoalRecord[];
}

/** A picture as the device took it, and the places on it that show a secret. */
export interface Picture {
  jpeg: Buffer;
  blanks: Rect[];
}

/** Follows a goal as it runs. It wraps each piece of work, so that it can time and nest them. */
export interface Listener {
  /** Without a listener that wants them, no pictures are taken. */
  readonly wantsPictures: boolean;
  goal<T>(goal: GoalRecord, work: () => Promise<T>): Promise<T>;
  /** A text that helps to explain a failure, such as the device's log. */
  attach(name: string, text: string): Promise<void>;
  entry<T>(entry: Entry, work: (show: (picture: Picture) => void) => Promise<T>): Promise<T>;
}
