// What would fail a test is put to the person who watches.
import { CrashError, DeniedError, FlowError, FrozenError, GoalFailedError, ToolError } from '../../core/errors.js';
import { printable, shorten } from '../../core/text.js';
import type { Job } from '../job.js';
import { awaitUnlock } from './unlock.js';

const LONGEST_SKIPPED = 300;

type Impasse = GoalFailedError | FlowError;

/** A crash is a finding, a tool is the spec's own code, and a no has been said already. */
function isImpasse(error: unknown): error is Impasse {
  const isFinal = [CrashError, ToolError, DeniedError].some((kind) => error instanceof kind);
  return (error instanceof GoalFailedError || error instanceof FlowError) && !isFinal;
}

/** Without the screen, which the person sees, and without advice on how to run a test. */
function wordsFor({ failure, message }: Impasse): string {
  if (!failure) return message.replace(/\nScreen:.*/, '');
  return [failure.at, `Expected: ${failure.expected}`, `Received: ${failure.received}`].filter(Boolean).join('\n');
}

function noteSkip({ record }: Job, trouble: string): void {
  const [gist = ''] = trouble.split('\n\n');
  const step = shorten(gist.replaceAll('\n', ' '), LONGEST_SKIPPED);
  record.skipped = [...(record.skipped ?? []), step];
  record.notes.push(`A step was skipped, so this goal is not recorded: its flow would hide what went wrong. ${step}`);
}

/** Resolves when the model is to go on, and throws the error where nobody can help. */
export async function seekAdvice(job: Job, error: unknown): Promise<'skip' | 'again'> {
  const { companion, clock, operator } = job;
  if (!companion || job.noModel || !isImpasse(error)) throw error;
  if (await awaitUnlock(job)) return 'again';
  const text = printable(operator.mask.secrets.mask(wordsFor(error)));
  const trouble = { kind: error instanceof FrozenError ? 'frozen' : 'stuck', text } as const;
  const advice = await clock.waitFor((signal) => companion.advise(trouble, signal));
  if (advice === 'skip') noteSkip(job, text);
  return advice;
}

/** A text result, headed with what was left undone. */
export function withSkips({ record: { skipped }, goal }: Job, result: unknown): unknown {
  if (!skipped || goal.output?.schema || typeof result !== 'string') return result;
  return [...skipped.map((step) => `A step was skipped. ${step}`), result].join('\n');
}
