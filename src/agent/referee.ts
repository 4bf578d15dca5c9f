import type { VerdictRecord } from '../core/verdict.js';
import type { Job } from './job.js';

/** Code that has the last word on a goal. What it knows is kept out of the job, so that no model can be told of it. */
export interface Referee {
  /** On the goal's record from the start, and filled in by `oversee`. */
  verdict: VerdictRecord;
  /** Has the work done, and fails the goal by throwing. */
  oversee(job: Job, work: () => Promise<unknown>): Promise<unknown>;
}
