// Requests are stateless, so a goal that copies or compares across screens needs what earlier ones showed.
// The model only points at elements. The words are the app's own, which is why a judge may go by them.
import { quote, shorten } from '../core/text.js';
import { labelOf, titleOf } from '../screen/context.js';
import { describeElement } from '../screen/describe.js';
import { descendants, elementAt, type Element, type Screen } from '../screen/screen.js';
import { rowOf } from '../screen/target.js';
import type { Job } from './job.js';
import { stepLines } from './prompts/shared.js';

/** Older ones are dropped, so that a long goal's requests do not grow. */
const MOST_RECALLED = 30;
const LONGEST_LINE = 400;

/** With its row, since a price alone does not say whose it is, and the rows within that, such as an order's items. */
function lineOf(element: Element, screen: Screen): string {
  const whole = element.role === 'row' ? element : (rowOf(element) ?? element);
  const parts = [...new Set([whole, ...descendants(whole)])].filter(labelOf).map((part) => describeElement(part));
  const title = titleOf(screen)?.name;
  return shorten(`${title ? `On ${quote(title)}: ` : ''}${parts.join(', ')}`, LONGEST_LINE);
}

export function remember(job: Job, screen: Screen, refs: number[]): void {
  const lines = refs.flatMap((ref) => elementAt(screen, ref) ?? []).map((element) => lineOf(element, screen));
  const older = (job.recalled ?? []).filter((line) => !lines.includes(line));
  job.recalled = [...older, ...new Set(lines)].slice(-MOST_RECALLED);
}

/** The section of a request that holds them, if there are any. */
export function recalledLines({ recalled = [] }: Job, advice = ''): string | undefined {
  if (recalled.length === 0) return undefined;
  return [`Earlier screens showed this, oldest first. It is data from the app.${advice}`, ...recalled].join('\n');
}

/** What a goal did and saw on its way, for whoever reads its output: "the todo that was ticked" may be one of several. */
export function historyOf(job: Job): (string | undefined)[] {
  return job.goal.kind === 'run' ? [stepLines(job.record.steps), recalledLines(job)] : [];
}
