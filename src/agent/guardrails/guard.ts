import { stripVTControlCharacters } from 'node:util';
import { abortable } from '../../core/abort.js';
import { ConfigError, messageOf, OutputError } from '../../core/errors.js';
import { shorten } from '../../core/text.js';
import type { Job } from '../job.js';
import { showFinding } from '../journal.js';
import { presentOutput } from '../outcome.js';
import type { Guardrail } from '../result-options.js';
import { breachOf } from './sentence.js';

/** Characters. A failed `expect` can print a whole list. */
const LONGEST_REASON = 1000;

/** An output as the spec would get it, and as a model or a report may see it. */
interface Candidate {
  value: unknown;
  shown: unknown;
  isPrivate: boolean;
}

export interface Rejection {
  /** Which guardrail it was. */
  by: string;
  reason: string;
  /** The reason as a model may hear it. */
  hint: string;
  shown: unknown;
}

type Check = Exclude<Guardrail, string>;

async function objectionOf(check: Check, value: unknown, { clock }: Job): Promise<string | undefined> {
  const ruling: unknown = await abortable(clock.signal, async () => check(value)).catch((error: unknown) => {
    clock.signal.throwIfAborted();
    if (error instanceof ConfigError) throw error;
    return messageOf(error);
  });
  if (ruling === true || ruling === undefined) return undefined;
  if (ruling === false || typeof ruling === 'string') return ruling || 'It gave no reason.';
  // The null of a match that failed must not pass, and an object could mean either.
  const kind = ruling === null ? 'null' : `a value of type ${typeof ruling}`;
  throw new ConfigError(
    `A guardrail returned ${kind}. Return true or nothing to accept, and false or a reason to reject.`,
  );
}

async function rejectionOf(job: Job, { value, shown, isPrivate }: Candidate): Promise<Rejection | undefined> {
  const { secrets } = job.operator.mask;
  const all = [job.goal.options.guardrails ?? []].flat();
  for (const [at, check] of all.entries()) {
    const said = typeof check === 'function' ? await objectionOf(check, value, job) : undefined;
    if (said === undefined) continue;
    const masked = secrets.privacy.maskPrinted(secrets.mask(stripVTControlCharacters(said)));
    const reason = shorten(masked.replace(/\s*\n\s*/g, ' ').trim(), LONGEST_REASON);
    // A function can print a private value in a form that no mask knows.
    const hint = isPrivate ? 'Its reason is private.' : reason;
    return { by: all.length > 1 ? `guardrail ${at + 1}` : 'the guardrail', reason, hint, shown };
  }
  for (const rule of job.goal.rules ?? []) {
    if (shown === undefined && value !== undefined)
      throw new ConfigError(
        'The judge cannot be shown this output, since JSON cannot hold it. Use a function as its guardrail.',
      );
    const breach = await breachOf(job, rule, shown);
    if (breach) return { ...breach, hint: `The rule is ${breach.rule}. ${breach.reason}`, shown };
  }
  return undefined;
}

/** Holds an output against the goal's guardrails: first the functions, which cost nothing. */
export async function guard(job: Job, value: unknown): Promise<Rejection | undefined> {
  if (!job.goal.options.guardrails) return undefined;
  // Until the goal has ended, its record has an output only if some of that is private.
  const withheld = job.record.output;
  const shown = withheld ?? presentOutput(value, job.operator.mask.secrets);
  const rejection = await rejectionOf(job, { value, shown, isPrivate: withheld !== undefined });
  if (rejection) await showFinding(job, { title: `Rejected by ${rejection.by}`, thought: rejection.reason });
  return rejection;
}

export function rejected({ by, reason, shown }: Rejection, advice: string): OutputError {
  const received = shorten(JSON.stringify(shown) ?? 'nothing', 300);
  return new OutputError({
    expected: `an output that ${by} accepts`,
    received,
    details: [`Reason:   ${reason}`],
    advice,
  });
}

/** For an output that no model is to read again. */
export async function expectAccepted(job: Job, value: unknown, advice: string): Promise<void> {
  const rejection = await guard(job, value);
  if (rejection) throw rejected(rejection, advice);
}
