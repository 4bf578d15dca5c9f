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
