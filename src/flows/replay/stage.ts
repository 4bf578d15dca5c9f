import type { Wording } from '../../core/vars.js';
import type { Operator } from '../../drive/operator.js';

/** What a replay works with. */
export interface Stage {
  operator: Operator;
  wording: Wording;
  locale?: string;
  /** Milliseconds to wait for a target, an effect or a proof. */
  timeout: number;
  /** Brings a locked app back and dismisses a known interruption. Says whether it did either. */
  dismiss(): Promise<boolean>;
}

/** An attempt that scrolls a long page can use up all the time, and what came late is then behind it. */
const FEWEST_ATTEMPTS = 2;

/** Tries until the result is good or the time is up, clearing interruptions on the way. Returns the last result. */
export async function patiently<T>(
  stage: Stage,
  attempt: () => Promise<T>,
  isGood: (result: T) => boolean,
): Promise<T> {
  const { operator, timeout } = stage;
  const deadline = performance.now() + timeout;
  for (let attempts = 1; ; attempts++) {
    while (operator.isLoading) await operator.lookAgain();
    // First, because under a prompt that covers the screen everything is "gone", "changed" and "absent".
    await stage.dismiss();
    const result = await attempt();
    if (isGood(result)) return result;
    if (attempts >= FEWEST_ATTEMPTS && performance.now() >= deadline) return result;
    await operator.lookAgain();
  }
}
