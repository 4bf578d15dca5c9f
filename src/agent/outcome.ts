import { AgentError, GoalFailedError, messageOf, OutputError } from '../core/errors.js';
import type { Failure } from '../core/failure.js';
import type { ErrorRecord, GoalRecord } from '../core/record.js';
import type { Secrets } from '../core/secrets.js';
import { printable } from '../core/text.js';
import { frame } from './failure.js';

/** A failure that says only what went wrong is compared with the goal itself. */
function comparisonOf(error: AgentError, { goal }: GoalRecord): Partial<Failure> {
  const isMiss = error instanceof GoalFailedError || error instanceof OutputError;
  return error.failure ?? (isMiss ? { expected: goal, received: error.message } : {});
}

/** Makes the error fit to be shown, with its goal and without secrets, and returns what the record says of it. */
export function presentError(error: unknown, record: GoalRecord, secrets: Secrets): ErrorRecord {
  secrets.maskError(error);
  if (!(error instanceof AgentError))
    return { name: error instanceof Error ? error.name : 'Error', message: secrets.mask(messageOf(error)) };
  const shown = (text: string | undefined) => text && printable(secrets.mask(text));
  const { at, expected, received, details = [], advice } = comparisonOf(error, record);
  const lines = details.flatMap((line) => shown(line || undefined) ?? []);
  error.message = printable(frame(error, record));
  const { name, message, code, suspect } = error;
  return {
    name,
    message,
    code,
    suspect,
    at: shown(at),
    expected: shown(expected),
    received: shown(received),
    details: lines.length ? lines : undefined,
    advice: shown(advice),
  };
}

function asJson(value: unknown, secrets: Secrets): unknown {
  if (typeof value === 'string') return secrets.mask(value);
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

/** A copy of a goal's output as JSON. A schema's transform can make anything, even what JSON cannot hold. */
export function presentOutput(output: unknown, secrets: Secrets): unknown {
  try {
    return JSON.parse(JSON.stringify(output, (_, value: unknown) => asJson(value, secrets)));
  } catch {
    return undefined;
  }
}
