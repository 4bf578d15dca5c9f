import { appendFileSync, statSync } from 'node:fs';
import { messageOf } from '../../core/errors.js';
import { markdownOf } from './markdown.js';
import type { RunSummary } from './summary.js';

/** GitHub drops all of a step's summary if it is larger. */
const MOST_BYTES = 1024 * 1024;

/** Adds to what the step has written so far. Returns a warning if it could not. */
export function addToJobSummary(file: string, summary: RunSummary): string | undefined {
  try {
    const used = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const gap = used ? '\n\n' : '';
    const markdown = markdownOf(summary, MOST_BYTES - used - gap.length);
    if (!markdown) return "Nothing was added to GitHub's job summary, which is at its limit of 1 MiB.";
    appendFileSync(file, gap + markdown);
    return undefined;
  } catch (error) {
    return `Nothing was added to GitHub's job summary: ${messageOf(error)}`;
  }
}
