import { setTimeout } from 'node:timers/promises';
import { abortable } from '../core/abort.js';
import { messageOf } from '../core/errors.js';
import type { GoalRecord } from '../core/record.js';
import type { GoalOutcome, ResultHooks } from './result-options.js';
import type { Surroundings } from './surroundings.js';

/** Milliseconds that a callback has once its test has ended. The test's report waits for it. */
const GRACE = 5000;

interface Ending extends Pick<Surroundings, 'signal' | 'mask'>, Pick<ResultHooks<unknown>, 'onComplete'> {
  record: GoalRecord;
}

async function tell({ onComplete, signal }: Ending, outcome: GoalOutcome): Promise<void> {
  const told = (async () => onComplete?.(outcome))();
  await abortable(signal, () => told).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    return Promise.race([told, setTimeout(GRACE, undefined, { ref: false })]);
  });
}

/** Tells `onComplete` how the work ended. What it throws fails a call that had passed, but hides no goal's own error. */
export async function completing(work: Promise<unknown>, ending: Ending): Promise<unknown> {
  if (!ending.onComplete) return work;
  const { record, mask } = ending;
  const facts = () => ({ usage: { ...record.usage }, source: record.source, tries: record.tries?.length ?? 1 });
  const output = await work.catch(async (thrown: unknown) => {
    const status = record.status === 'interrupted' ? 'interrupted' : 'failed';
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    await tell(ending, { ...facts(), status, error }).catch((own: unknown) => {
      if (own !== thrown) record.notes.push(mask.secrets.mask(`Its onComplete threw: ${messageOf(own)}`));
    });
    throw thrown;
  });
  await tell(ending, { ...facts(), status: 'passed', output }).catch((error: unknown) => {
    throw mask.secrets.maskError(error);
  });
  return output;
}
