import { z } from 'zod/v4';
import type { Answer } from './answer.js';
import type { Tokens } from './model.js';
import { readCompletion, type Sent } from './reply.js';
import type { RoundTrip } from './transport.js';

/** A gateway gave up on a server that may have gone on to finish the call. */
const ABANDONED = [502, 504, 524];

/** Why an attempt brought no completion. Its texts may hold a key. */
export interface Failure {
  kind: Exclude<RoundTrip['kind'], 'response'> | 'error' | 'not a completion';
  /** For a person. */
  said: string;
  /** For an error inside a 200, the code that it gives. */
  status?: number;
  /** All of the error, codes included, for patterns to match. */
  detail?: string;
  /** The milliseconds that the server asks to be left alone for. */
  wait?: number;
}

export type Outcome = { billed: Tokens | undefined } & (
  | { answer: Answer; ignoredSchema: boolean }
  | { failure: Failure }
);

const errorSchema = z.object({
  error: z.unknown().optional(),
  message: z.string().optional().catch(undefined),
  code: z.coerce.number().min(400).max(599).optional().catch(undefined),
});

/** Servers put the message at the top, under `error`, or in an array of one. */
function errorIn(body: unknown): { message: string; code?: number } {
  if (Array.isArray(body)) return errorIn(body[0]);
  const { error, message, code } = errorSchema.safeParse(body).data ?? {};
  if (error && !message) return errorIn(error);
  return { message: message ?? (typeof body === 'string' ? body : (JSON.stringify(body) ?? '')), code };
}

function waitAskedFor(headers: Headers, detail: string): number | undefined {
  const milliseconds = headers.get('retry-after-ms');
  // Gemini says it in the body.
  const after = headers.get('retry-after') ?? /"retryDelay":"([\d.]+)s"/.exec(detail)?.[1] ?? '';
  const wait = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  const asked = milliseconds ? Number(milliseconds) : wait;
  return Number.isNaN(asked) ? undefined : Math.max(asked, 0);
}

function failureOf(body: unknown, headers: Headers, given?: number): Failure {
  const { message, code } = errorIn(body);
  const status = given ?? code;
  const detail = JSON.stringify(body) ?? '';
  const said = [status, message].filter(Boolean).join(' ');
  return { kind: 'error', said, status, detail, wait: waitAskedFor(headers, detail) };
}

/** Reads what came back, and what it cost. An attempt that may have been billed an unknown sum counts at its worst. */
export function outcomeOf(trip: RoundTrip, sent: Sent, worst: Tokens): Outcome {
  if (trip.kind !== 'response') return { failure: trip, billed: trip.kind === 'unreachable' ? undefined : worst };
  const { status, headers, body } = trip;
  if (status >= 300)
    return { failure: failureOf(body, headers, status), billed: ABANDONED.includes(status) ? worst : undefined };
  const completion = readCompletion(body, sent);
  if (completion && 'answer' in completion) return completion;
  if (completion) return { failure: failureOf(completion.error, headers), billed: completion.billed ?? worst };
  // A proxy that loses its upstream can end a body early, and still end it cleanly.
  const isCutShort = typeof body === 'string' && /^\s*(\{|$)/.test(body);
  const failure: Failure = isCutShort
    ? { kind: 'reset', said: 'its reply broke off' }
    : { kind: 'not a completion', said: 'its reply is not a chat completion' };
  return { failure, billed: worst };
}
