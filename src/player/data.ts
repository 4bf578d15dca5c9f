import type { Size } from '../core/geometry.js';
import type { RunRecord } from '../core/record.js';

/** How the whole run ended. It can fail outside any goal, and pass after a goal that failed. */
export interface Outcome {
  status: 'passed' | 'failed' | 'timedOut' | 'interrupted' | 'skipped';
  error?: string;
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
}

export const DATA_ID = 'data';

export function pictureId(index: number): string {
  return `picture-${index}`;
}
