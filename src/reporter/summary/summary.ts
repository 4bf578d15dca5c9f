import type { ErrorRecord, LimitsRecord } from '../../core/record.js';
import type { Usage } from '../../core/usage.js';
import type { Evaluation } from './evaluation/evaluation.js';

export const SUMMARY_VERSION = 1;

/** How many goals ended in each way. Every goal counts once. */
export interface GoalCounts {
  /** Carried out by a flow, with nothing mended. */
  replayed: number;
  /** Carried out by a flow that had to be mended on the way. */
  healed: number;
  /** Worked out by a model, and kept as a flow. */
  recorded: number;
  /** Worked out by a model and not kept, as when flows are off or the test failed later. */
  unrecorded: number;
  /** Failed or interrupted. */
  failed: number;
}

/** What adds up from records to attempts, tests and the run. */
export interface Figures extends Usage {
  /** The tokens of calls that cost nothing, as those of a model with no known price do. `cost` leaves them out. */
  unpricedTokens: number;
  /** How many ended in each way. */
  goals: GoalCounts;
  /** Milliseconds spent in goals. */
  goalTime: number;
  /** Of `goalTime`, the milliseconds spent waiting for a model. Null if a record does not say. */
  modelTime: number | null;
}

/** Why an attempt failed. */
export interface Failure extends Omit<ErrorRecord, 'name'> {
  /** The start of the test's first error, without colours. */
  message: string;
  /** The start of each error after the first, as soft assertions and teardowns leave them. */
  laterErrors?: string[];
  /** Unset, like the fields of a goal's error, where the test failed outside its goals. */
  goal?: string;
}

/** A goal that was healed, and what had changed. */
export interface HealSummary {
  /** Its sentence. */
  goal: string;
  /** What was mended, with the old and the new. */
  heal: string;
}

/** A goal that ran more than once, by its option `retries`. */
export interface RetriedGoal {
  /** Its sentence. */
  goal: string;
  /** Whether its last try passed. */
  hasPassed: boolean;
  /** Why each try failed that did. */
  failures: string[];
}

/** One try of a test, with what agents did in its hooks. */
export interface AttemptSummary {
  /** 0 for the first try. */
  retry: number;
  /** As Playwright gives it, whatever `test.fail` expects. */
  status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  /** Summed over its agents. */
  figures: Figures;
  /** Each agent has limits of its own, so with one in `beforeAll` too, these are their sums. */
  limits: LimitsRecord;
  /** The names of those that were asked. */
  models: string[];
  /** One for each thing that was mended. */
  heals: HealSummary[];
  /** Unset where no goal was. */
  retried?: RetriedGoal[];
  /** The flow files for which it left heals to accept. */
  healedFlows: string[];
  /** Why it failed, if it did. */
  failure?: Failure;
  /** From the report's folder. */
  players: string[];
}

/** A test that fails as `test.fail` says it should has passed. */
export type Outcome = 'failed' | 'interrupted' | 'flaky' | 'passed' | 'skipped';

/** One test, with all of its attempts. */
export interface TestSummary {
  /** Playwright's `TestCase.id`. */
  id: string;
  /** The name of its Playwright project. */
  project: string;
  /** From the config's `testDir`. */
  file: string;
  /** Where the test is declared in `file`. */
  line: number;
  /** With the titles of its `describe` blocks. */
  title: string;
  /** Each with its `@`. */
  tags: string[];
  /** Over all its attempts. A test that fails as `test.fail` says it should has passed. */
  outcome: Outcome;
  /** Of all its attempts. */
  figures: Figures;
  /** The first try, and then each of Playwright's retries. */
  attempts: AttemptSummary[];
}

/** The heals that are not in their flow files yet. */
export interface PendingHeals {
  /** The flow files that the heals would change. */
  flows: string[];
  /** The `flows accept` command that takes them in. */
  command: string;
  /** Whether the heals were left on other machines, so that `command` has a placeholder for their download. */
  elsewhere: boolean;
}

/** The content of `summary.json`. */
export interface RunSummary {
  /** Of the format. */
  version: typeof SUMMARY_VERSION;
  /** Of the whole run. */
  status: 'passed' | 'failed' | 'timedout' | 'interrupted';
  /** Of the tests that used an agent. */
  outcomes: Record<Outcome, number>;
  /** Attempts after the first, summed over `tests`. */
  retries: number;
  /** Tests that failed and have no row: they left no record, and threw none of this package's errors. */
  otherFailures: number;
  /** Of every attempt. */
  totals: Figures;
  /** Set where a judged task ran. */
  evaluation?: Evaluation;
  /** Set where heals wait for `flows accept`. */
  pendingHeals?: PendingHeals;
  /** What could not be read or written, and so is missing here, and each failure that a workflow skipped. */
  warnings: string[];
  /** Those that used an agent: failures first, then what healed, then by spend. */
  tests: TestSummary[];
}
