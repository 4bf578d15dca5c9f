// A model that is told why its answer was rejected can please the guardrail with another value from the screen.
import { elementAt } from '../../screen/screen.js';
import { isRefuted, type Answer } from '../answer-check.js';
import type { Output } from '../goal.js';
import type { Job } from '../job.js';
import { partsOf } from '../output.js';
import type { Rejection } from './guard.js';

export function objectionFrom({ hint }: Rejection, { plain }: Answer): string {
  return (
    `The test rejected ${JSON.stringify(plain)}, an earlier answer. ${hint}\n` +
    'Mend it only if it was misread. If it is what the screen shows, give it again: the app may be wrong.'
  );
}

/** Whether it has only more or less of the same texts, as "4821" has of "Order #4821". */
function isRecut(was: Answer, now: Answer): boolean {
  const [before, after] = [partsOf(was.cited), partsOf(now.cited)];
  const isKept = (at: number) => {
    const [old, part] = [before[at], after[at]];
    if (old?.kind !== 'leaf' || part?.kind !== 'leaf') return old?.kind === part?.kind;
    if (old.ref !== part.ref) return false;
    if (old.value === part.value) return true;
    const isText = typeof old.value === 'string' && typeof part.value === 'string';
    const [a, b] = [String(old.value), String(part.value)];
    return isText && elementAt(now.page, part.ref ?? 0) !== undefined && (a.includes(b) || b.includes(a));
  };
  return before.length === after.length && before.every((_, at) => isKept(at));
}

/** Another value may take the place of a rejected one only if a judge who knows of no guardrail finds that one wrong. */
export async function mayReplace(job: Job, output: Output, { was, now }: { was: Answer; now: Answer }) {
  return isRecut(was, now) || isRefuted(was, output, job);
}
