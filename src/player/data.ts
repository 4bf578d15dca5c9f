import type { Size } from '../core/geometry.js';
import type { RunRecord } from '../core/record.js';

/** How the whole run ended. It can fail outside any goal, and pass after a goal that failed. */
export interface Outcome {
  status: 'passed' | 'failed' | 'timedOut' | 'interrupted' | 'skipped';
  /** The first error, which decides what is to blame. */
  error?: string;
  /** Those after it, as soft assertions and teardowns leave them. */
  laterErrors?: string[];
  /** Set by `test.fail`. */
  shouldFail?: boolean;
}

/** What the page is given. The pictures' bytes are apart, so that it reads only those that it shows. */
export interface PlayerData {
  title: string;
  /** Each `picture` in it is an index into `pictures`, and each `thinking.screen` one into `screens`. */
  record: RunRecord;
  pictures: Size[];
  screens: string[];
  outcome?: Outcome;
  retry?: number;
  /** Takes in the heals of the record's `healedFlows`. */
  acceptCommand?: string;
}

export const DATA_ID = 'data';
/** The type of the data's element where it holds gzip in base64, and not JSON. */
export const ZIPPED = 'application/gzip';

export function pictureId(index: number): string {
  return `picture-${index}`;
}
