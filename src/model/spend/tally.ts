import type { Entry } from './entries.js';
import { midnight } from './ledger.js';

type Reserve = Extract<Entry, { kind: 'reserve' }>;

/** Dollars. */
export interface Tally {
  /** With the whole of each reservation that nobody is left to settle. */
  spent: number;
  /** Reserved by calls in flight, most of which will come back. */
  held: number;
}

export interface Viewpoint {
  now: number;
  runner: string;
}

function isRunning(pid: number): boolean {
  try {
    // The signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * In UI and watch mode one runner makes run after run, and Playwright does not say where one ends. But no run makes the
 * same try of a test twice, so the worker that repeats one belongs to a new run.
 */
function startOfRun(entries: Entry[], runner: string): number {
  const seen = new Map<string, { at: number; worker: number }>();
  let start = 0;
  for (const entry of entries) {
    if (entry.kind !== 'attempt' || entry.runner !== runner) continue;
    const earlier = seen.get(entry.attempt);
    if (earlier && earlier.at >= start && earlier.worker !== entry.worker) start = entry.worker;
    seen.set(entry.attempt, entry);
  }
  return start;
}

function tally(entries: Entry[], now: number, counts: (call: Reserve) => boolean): Tally {
  const settled = new Map(entries.filter((entry) => entry.kind === 'settle').map(({ id, amount }) => [id, amount]));
  const sums = { spent: 0, held: 0 };
  for (const call of entries.filter((entry) => entry.kind === 'reserve').filter(counts)) {
    const isInFlight = !settled.has(call.id) && now < call.until && isRunning(call.pid);
    sums[isInFlight ? 'held' : 'spent'] += settled.get(call.id) ?? call.amount;
  }
  return sums;
}

export function tallyRun(entries: Entry[], { now, runner }: Viewpoint): Tally {
  const start = startOfRun(entries, runner);
  return tally(entries, now, (call) => call.runner === runner && call.at >= start);
}

/** A call belongs to the day on which it was sent. */
export function tallyDay(entries: Entry[], { now }: Viewpoint): Tally {
  const [from, to] = [midnight(now), midnight(now, 1)];
  return tally(entries, now, ({ at }) => at >= from && at < to);
}
