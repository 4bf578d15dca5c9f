import type { Entry, GoalRecord, Thinking } from '../core/record.js';
import { count } from '../core/text.js';
import { unpricedIn } from '../core/usage.js';

/** Bytes. A report holds a step's screen twice, beside its picture, and has 60 KB for all of it. */
const LONGEST_SCREEN = 4000;

function abridged(screen: string): string {
  const lines = screen.split('\n');
  let bytes = 0;
  const kept = lines.filter((line) => (bytes += Buffer.byteLength(line) + 1) <= LONGEST_SCREEN);
  const rest = lines.length - kept.length;
  return rest
    ? [...kept, `(The model was told ${count(rest, 'more line')}. A trace has them all.)`].join('\n')
    : screen;
}

/** Puts one goal's entries and model calls in time. A call counts for the entry that it led to, or was made in. */
export class Timeline {
  readonly #record: GoalRecord;
  readonly #origin: number;
  #pending: Thinking | undefined;

  /** `origin` is the `performance.now()` from which the run's times are counted. */
  constructor(record: GoalRecord, origin: number) {
    this.#record = record;
    this.#origin = origin;
  }

  async time<T>(timed: Pick<Entry, 'start' | 'duration'>, work: () => Promise<T>): Promise<T> {
    timed.start = this.#now;
    try {
      return await work();
    } finally {
      timed.duration = this.#now - timed.start;
    }
  }

  /** Leaves out of the goal the time that has passed, in which it only waited for its phone. */
  restart(): void {
    this.#record.start = this.#now;
  }

  async enter<T>(entry: Entry, work: () => Promise<T>): Promise<T> {
    // Taken first, so that an entry within this one does not get the call that led here.
    const earlier = this.#take();
    try {
      return await this.time(entry, work);
    } finally {
      const within = this.#take();
      entry.thinking = within ? sum(earlier, within) : earlier;
    }
  }

  noteCall(model: string, call: Thinking): void {
    const record = this.#record;
    record.models = [...new Set([...(record.models ?? []), model])];
    record.modelTime = (record.modelTime ?? 0) + call.duration;
    const unpricedTokens = unpricedIn(call) || undefined;
    if (unpricedTokens) record.unpricedTokens = (record.unpricedTokens ?? 0) + unpricedTokens;
    this.#pending = sum(this.#pending, { ...call, unpricedTokens, screen: call.screen && abridged(call.screen) });
  }

  get #now(): number {
    return Math.round(performance.now() - this.#origin);
  }

  #take(): Thinking | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    return pending;
  }
}

function sum(earlier: Thinking | undefined, later: Thinking): Thinking {
  if (!earlier) return later;
  return {
    calls: earlier.calls + later.calls,
    inputTokens: earlier.inputTokens + later.inputTokens,
    outputTokens: earlier.outputTokens + later.outputTokens,
    cost: earlier.cost + later.cost,
    unpricedTokens: unpricedIn(earlier) + unpricedIn(later) || undefined,
    duration: earlier.duration + later.duration,
    screen: later.screen,
  };
}
