import OpenAI, { APIError } from 'openai';
import { messageOf } from '../core/errors.js';
import { parseJson } from '../core/json.js';
import { patientFetch } from '../core/patient-fetch.js';
import { LONGEST_TIMER } from '../core/timer.js';
import type { Endpoint } from './endpoint.js';

/** Bytes, after any compression is undone. The longest answer that is asked for has a twentieth of this. */
export const LONGEST_REPLY = 2_000_000;
/** Faults that come before a byte of the request has left. */
const NOT_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|ERR_(SSL|TLS)|UNABLE_TO_VERIFY/;

export type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** What came of one HTTP request. The body is JSON where it can be read as such, and text otherwise. */
export type RoundTrip =
  | { kind: 'response'; status: number; headers: Headers; body: unknown }
  | { kind: 'unreachable' | 'reset' | 'timeout' | 'too long' | 'aborted'; said: string };

export type Send = (body: Body, signal: AbortSignal) => Promise<RoundTrip>;

class TooLong extends Error {}

class Client extends OpenAI {
  /** The SDK keeps only a body's `error`, which the bodies of Gemini and vLLM lack. */
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: body ?? text }, undefined, headers);
  }
}

/** The SDK would read a body of any size. */
async function boundedFetch(url: string, init: RequestInit, timeout: number): Promise<Response> {
  const headers = Object.fromEntries(new Headers(init.headers));
  const call = { method: 'POST', headers, body: init.body as string, signal: init.signal as AbortSignal };
  const response = await patientFetch(url, call, timeout);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LONGEST_REPLY) throw new TooLong();
    chunks.push(chunk);
  }
  return new Response(size ? Buffer.concat(chunks) : null, { status: response.status, headers: [...response.headers] });
}

/** "connect ECONNREFUSED" lies two causes below the SDK's "Connection error". */
function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

function failedTrip(error: unknown): RoundTrip {
  if (error instanceof APIError && error.headers instanceof Headers) {
    const { body } = error.error as { body: unknown };
    return { kind: 'response', status: Number(error.status), headers: error.headers, body };
  }
  const cause = rootCause(error);
  const said = messageOf(cause);
  if (cause instanceof TooLong) return { kind: 'too long', said };
  const { code = '' } = cause as NodeJS.ErrnoException;
  return { kind: NOT_CONNECTED.test(code) || said === 'bad port' ? 'unreachable' : 'reset', said };
}

/** Sends each body once, and never throws. */
export function createTransport({ url, query, headers }: Endpoint, timeout: number): Send {
  const client = new Client({
    baseURL: url,
    // The SDK insists on a key even where the header is left out.
    apiKey: 'none',
    defaultHeaders: headers,
    defaultQuery: query,
    // Its retries are not counted, sleep for as long as the server asks, and ignore the signal meanwhile.
    maxRetries: 0,
    timeout: LONGEST_TIMER,
    // With OPENAI_LOG it would print URLs and errors, in which nothing is masked yet.
    logLevel: 'off',
    fetch: (input, init = {}) => boundedFetch(input as string, init, timeout),
  });
  return async (body, signal) => {
    const deadline = AbortSignal.timeout(Math.min(Math.ceil(timeout), LONGEST_TIMER));
    try {
      const call = client.chat.completions.create(body, { signal: AbortSignal.any([signal, deadline]) });
      const response = await call.asResponse();
      const text = await response.text();
      return { kind: 'response', status: response.status, headers: response.headers, body: parseJson(text) ?? text };
    } catch (error) {
      if (signal.aborted) return { kind: 'aborted', said: '' };
      return deadline.aborted ? { kind: 'timeout', said: '' } : failedTrip(error);
    }
  };
}
