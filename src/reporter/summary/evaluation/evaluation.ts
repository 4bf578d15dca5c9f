import type { MissKind, VerdictOutcome, VerdictRecord } from '../../../core/verdict.js';
import type { Figures } from '../summary.js';

export const TRAJECTORY_VERSION = 1;

/** What runs of judged tasks took and cost. */
export type Spend = Pick<Figures, 'steps' | 'calls' | 'inputTokens' | 'outputTokens' | 'cost' | 'unpricedTokens'>;

/** How a set of runs went. A run is one repeat of one task in one project, at its test's first attempt. */
export interface Score {
  /** A task counts once for each project that ran it. */
  tasks: number;
  /** With those that died before their verdict, and without Playwright's retries. */
  runs: number;
  /** Runs whose verdict is a success. */
  successes: number;
  /** Runs that died before their verdict. They count as no success and no progress. */
  unjudged: number;
  /** Runs in which the agent said that it was done, and the state disagrees. */
  falseCompletions: number;
  /** Runs with one side effect or more. */
  sideEffects: number;
  /** From 0 to 1, as are `progress` and `passAtK`. */
  successRate: number;
  /** The mean share of a verdict's rows that passed. */
  progress: number;
  /** By k, from 1 to the fewest runs that any of the tasks had. */
  passAtK: Record<number, number>;
  /** The sum over the runs that have a verdict, since one that died early would make the mean look cheap. */
  spend: Spend;
}

/** A run that was no success. */
export interface Miss extends Pick<Trajectory, 'task' | 'project' | 'repeat' | 'seed' | 'player'> {
  /** The worst that can be said of it. */
  kind: MissKind;
  /** What went wrong, in words. */
  why: string;
}

/** The figures of the judged tasks of a run. */
export interface Evaluation {
  /** Over every project, profile and task. */
  all: Score;
  /** `profile` is unset for the option `model`. */
  byProfile: (Score & { project: string; profile?: string; models: string[] })[];
  /** A score for each tag, such as `@difficulty:L2`. A run counts under each of its tags. */
  byTag: (Score & { tag: string })[];
  /** The runs that were no success. */
  misses: Miss[];
  /** Playwright's retries of judged tests, which count in no score. */
  retries: number;
  /** Judged tests that never began, as after `maxFailures` or Ctrl-C. Those that the spec skips are not among them. */
  notRun: number;
}

/** One action of a trajectory. */
export interface TrajectoryStep {
  /** As reports show it, such as `Tap button "Add"`. */
  title: string;
  /** Its name as a flow has it, such as `tap`. */
  action?: string;
  /** The reason that the model gave. */
  thought?: string;
  /** What came of it, in words. */
  effect?: string;
}

/** A line of `trajectories.jsonl`. One of a test that died before its goal has little but `task` and `error`. */
export interface Trajectory extends Partial<VerdictRecord> {
  /** Of the format. Fields may be added without a new one. */
  version: typeof TRAJECTORY_VERSION;
  /** The test's title, where it died before it named its task. */
  task: string;
  /** `unjudged` if it died before its verdict, and then `error` says why. */
  outcome: VerdictOutcome;
  /** The name of its Playwright project. */
  project: string;
  /** Its spec, from the config's `testDir`. */
  file: string;
  /** Its test's, with the titles of the `describe` blocks. */
  title: string;
  /** Its test's, and those of the task's labels. */
  tags: string[];
  /** From 0, under `--repeat-each`. */
  repeat: number;
  /** 0 for the test's first attempt. */
  retry: number;
  /** Whether it is in the figures, as only a test's first attempt is. */
  counted: boolean;
  /** What the agent was asked. */
  sentence?: string;
  /** The names of those that were asked. */
  models: string[];
  /** The agent's actions, in order. */
  steps: TrajectoryStep[];
  /** What the agent returned. */
  output?: unknown;
  /** Whether the agent said that it was done, and the state disagrees. */
  falseCompletion: boolean;
  /** Why there is no verdict. */
  error?: string;
  /** Of the task's goal, or of the whole attempt if it died before that. */
  spend: Spend;
  /** From the report's folder. */
  player?: string;
}
