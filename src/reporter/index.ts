export type { Evaluation, Miss, Score, Spend, Trajectory, TrajectoryStep } from './summary/evaluation/evaluation.js';
export type { ReporterOptions } from './summary/options.js';
export { AgentReporter as default } from './summary/reporter.js';
export type {
  AttemptSummary,
  Failure,
  Figures,
  GoalCounts,
  HealSummary,
  Outcome,
  PendingHeals,
  RunSummary,
  TestSummary,
} from './summary/summary.js';
