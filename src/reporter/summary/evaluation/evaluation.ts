import type { MissKind, VerdictOutcome, VerdictRecord } from '../../../core/verdict.js';
import type { Figures } from '../summary.js';

export const TRAJECTORY_VERSION = 1;

/** What runs of judged tasks took and cost. */
export type Spend = Pick<Figures, 'steps' | 'calls' | 'inputTokens' | 'outputTokens' | 'cost' | 'unpricedTokens'>;

/** How a set of runs went. A run is one repeat of one task in one project, at its test's first attempt. */
export interface Score {
  /** A task counts once for each project that ran it. */
  tasks: number;
  runs: number;
  successes: number;
  /** Runs that died before their verdict. They count as no success and no progress. */
  unjudged: number;
  /** Runs in which the agent said that it was done, and the state disagrees. */
  falseCompletions: number;
  /** Runs with one side effect or more. */
  sideEffects: number;
  /** From 0 to 1, as are `progress` and `passAtK`. */
  successRate: number;
  progress: number;
  /** By k, from 1 to the fewest runs that any of the tasks had. */
  passAtK: Record<number, number>;
  /** The sum over the runs that have a verdict, since one that died early would make the mean look cheap. */
  spend: Spend;
}

/** A run that was no success. */
export interface Miss extends Pick<Trajectory, 'task' | 'project' | 'repeat' | 'seed' | 'player'> {
  kind: MissKind;
  why: string;
}

/** The figures of the judged tasks of a run. */
export interface Evaluation {
  all: Score;
  /** `profile` is unset for the option `model`. */
  byProfile: (Score & { project: string; profile?: string; models: string[] })[];
  byTag: (Score & { tag: string })[];
  misses: Miss[];
  /** Playwright's retries of judged tests, which count in no score. */
  retries: number;
  /** Judged tests that never began, as after `maxFailures` or Ctrl-C. Those that the spec skips are not among them. */
  notRun: number;
}

/** One action of a trajectory. */
export interface TrajectoryStep {
  title: string;
  action?: string;
  thought?: string;
  effect?: string;
}

/** A line of `trajectories.jsonl`. One of a test that died before its goal has little but `task` and `error`. */
export interface Trajectory extends Partial<VerdictRecord> {
  version: typeof TRAJECTORY_VERSION;
  /** The test's title, where it died before it named its task. */
  task: string;
  outcome: VerdictOutcome;
  project: string;
  file: string;
  title: string;
  tags: string[];
  /** From 0, under `--repeat-each`. */
  repeat: number;
  retry: number;
  /** Whether it is in the figures, as only a test's first attempt is. */
  counted: boolean;
  /** What the agent was asked. */
  sentence?: string;
  models: string[];
  steps: TrajectoryStep[];
  /** What the agent returned. */
  output?: unknown;
  falseCompletion: boolean;
  /** Why there is no verdict. */
  error?: string;
  spend: Spend;
  /** From the report's folder. */
  player?: string;
}
