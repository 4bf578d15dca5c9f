import { pause } from '../core/abort.js';
import { AgentError, CrashError, messageOf, ToolError } from '../core/errors.js';
import { newGoalRecord, type ErrorRecord, type GoalRecord, type TryRecord } from '../core/record.js';
import { count, shorten } from '../core/text.js';
import type { Route } from '../flows/flow.js';
import { tentatively } from '../flows/store/tentative.js';
import type { Job } from './job.js';
import type { Meter } from './meter.js';

/** What the tries of one goal share. */
export interface Series {
  meter?: Meter;
  /** The route that a try has replayed. A later one may take no other way, which could lead round a fault. */
  route?: Route;
  /** The step of that route at which the last try failed, and the title of the screen that the step began on. */
  stop?: { index: number; title: string | undefined } | undefined;
  /** An earlier try has acted, so this one starts on a screen that the spec has not brought about. */
  isHalfDone: boolean;
}

/** One try. It has a record of its own while it runs, so that no model takes an earlier try's steps for its own. */
export interface Try {
  record: GoalRecord;
  series?: Series;
}

type Whole = Pick<Job, 'goal' | 'record' | 'clock' | 'listener' | 'timeline' | 'companion'>;

/** What the author wrote or allowed is the same next time, and a crash is a finding that no later pass may hide. */
function mayMend(error: unknown, { clock }: Whole): boolean {
  if (!(error instanceof AgentError) || error instanceof CrashError || clock.signal.aborted) return false;
  return error.suspect !== 'goal' || error instanceof ToolError;
}

function gistOf({ at, expected, received, message }: ErrorRecord, { goal }: GoalRecord): string {
  const compared = expected === goal ? received : expected && `${at ?? ''} Expected ${expected}. Received ${received}`;
  const [gist = ''] = (compared ?? message.replace(goal, '')).trim().split('\n');
  return shorten(gist, 300);
}

/** Adds a try to its goal, whose outcome is that of its last try. */
function fold(record: GoalRecord, own: GoalRecord, summary: TryRecord): void {
  const tries = [...(record.tries ?? []), summary];
  const { steps, findings, notes, duration: _, ...last } = own;
  for (const entry of [...steps, ...findings]) entry.try = tries.length;
  const unset = { plan: undefined, changes: undefined, error: undefined, output: undefined, recorded: undefined };
  Object.assign(record, unset, last, { tries });
  record.steps.push(...steps);
  record.findings.push(...findings);
  record.notes = [...new Set([...record.notes, ...notes])];
}

async function tryOnce<T>(whole: Whole, series: Series, work: (one: Try) => Promise<T>): Promise<T> {
  const { goal, record, listener, timeline } = whole;
  const own = { ...newGoalRecord(record.goal, record.kind), agent: record.agent, usage: record.usage };
  const title = `Try ${(record.tries?.length ?? 0) + 1} of ${(goal.options.retries ?? 0) + 1}`;
  const times = { start: 0, duration: 0 };
  try {
    const attempt = () => tentatively(() => work({ record: own, series }));
    return await listener.entry({ title }, () => timeline.time(times, attempt));
  } finally {
    const { status, source, error } = own;
    fold(record, own, { status, source, ...times, error, reason: error && gistOf(error, own) });
  }
}

/** The first try began where the spec meant it to, so its error is often the one that tells. */
function withEarlierTries(error: unknown, record: GoalRecord): unknown {
  const earlier = record.tries?.slice(0, -1).map(({ reason }, at) => `Try ${at + 1}:    ${reason}`) ?? [];
  if (earlier.length === 0 || !record.error) return error;
  const more = `\n\nThis was try ${earlier.length + 1}. The earlier ones failed too:\n${earlier.join('\n')}`;
  if (error instanceof AgentError) error.message += more;
  const { message, details = [] } = record.error;
  record.error = { ...record.error, message: message + more, details: [...details, ...earlier] };
  return error;
}

async function rest({ goal, clock, record }: Whole): Promise<void> {
  await clock
    .hold(() => pause(goal.options.retryDelay ?? 0, clock.signal))
    .catch((error: unknown) => {
      record.status = 'interrupted';
      record.notes.push(`It was not tried again: ${messageOf(error)}`);
      throw error;
    });
}

/** Does a goal's work, and again after a failure as often as its option `retries` allows. */
export async function inTries<T>(whole: Whole, work: (one: Try) => Promise<T>): Promise<T> {
  const { goal, record } = whole;
  const { retries = 0 } = goal.options;
  // A person who watches is asked whether to try again.
  if (retries === 0 || whole.companion) return work({ record });
  const series: Series = { isHalfDone: false };
  for (let failures = 0; ; failures++) {
    try {
      const result = await tryOnce(whole, series, work);
      if (failures)
        record.notes.push(`Passed only after ${count(failures, 'failure')}. The first: ${record.tries?.[0]?.reason}`);
      return result;
    } catch (error) {
      if (failures === retries || !mayMend(error, whole)) throw withEarlierTries(error, record);
    }
    series.isHalfDone = record.usage.steps > 0;
    await rest(whole);
  }
}
