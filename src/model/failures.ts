import { APIConnectionError, APIError } from 'openai';
import { messageOf, ModelError } from '../core/errors.js';
import type { ModelSettings } from './model.js';

export const OPENAI_URL = 'https://api.openai.com/v1';

const FIRST_DELAY = 400;
const LONGEST_DELAY = 20_000;
const CHECK_URL = 'Check model.baseURL or OPENAI_BASE_URL, which usually ends in /v1';
const ADD_CREDIT = 'The account is out of credit. Add some, or use another key.';

const FIXES: Record<number, string> = {
  400: 'Check that the model takes a JSON schema, a picture (or set model.vision to false) and this model.effort.',
  401: 'Set OPENAI_API_KEY or model.apiKey to a key that this server accepts.',
  402: ADD_CREDIT,
  403: 'Check that the key in OPENAI_API_KEY or model.apiKey may use this model.',
  404: `${CHECK_URL}, and the model's name in model.name or AGENT_MODEL.`,
  429: 'Run fewer workers, or raise the rate limit of the account.',
};

/** Milliseconds to wait before another attempt, or undefined when another would fail too. */
export function retryDelay(error: unknown, attempt: number): number | undefined {
  if (!isTransient(error)) return undefined;
  // The jitter keeps workers that were refused together from coming back together.
  const backOff = FIRST_DELAY * 2 ** (attempt - 1) * (1 - Math.random() / 4);
  return Math.min(delayAskedFor(error) ?? backOff, LONGEST_DELAY);
}

/** The error has no `cause`, because reporters print that and servers echo keys. */
export function explainFailure(error: unknown, settings: ModelSettings, attempts: number): ModelError {
  const { origin, pathname } = new URL(settings.baseURL ?? OPENAI_URL);
  const said = withoutKey(messageOf(rootCause(error)), settings).slice(0, 500);
  const what = isConnectionFault(error) ? 'could not be reached' : 'gave no answer';
  const tries = attempts > 1 ? ` in ${attempts} attempts` : '';
  return new ModelError(
    `The model "${settings.name}" at ${origin}${pathname} ${what}${tries}: ${said}\n${fixFor(error)}`,
  );
}

function fixFor(error: unknown): string {
  if (isConnectionFault(error)) return `${CHECK_URL}, and that the server is running.`;
  if (!(error instanceof APIError)) return `${CHECK_URL}, and that the server speaks Chat Completions.`;
  if (isOutOfCredit(error)) return ADD_CREDIT;
  return FIXES[Number(error.status)] ?? 'The fault is on the server. Try again later, or use another model.';
}

function isTransient(error: unknown): boolean {
  if (isConnectionFault(error)) return true;
  if (!(error instanceof APIError) || isOutOfCredit(error)) return false;
  // An error inside a 200 has no headers. The server took that call, and may charge for it.
  return error.headers !== undefined && (error.status === 408 || error.status === 429 || error.status >= 500);
}

/** The SDK wraps a fault before the headers; one in the body comes straight from `fetch`. */
function isConnectionFault(error: unknown): boolean {
  return error instanceof APIConnectionError || (error instanceof TypeError && error.message === 'terminated');
}

function isOutOfCredit({ code, type }: APIError): boolean {
  return code === 'insufficient_quota' || type === 'insufficient_quota';
}

function delayAskedFor(error: unknown): number | undefined {
  const header: unknown = error instanceof APIError ? error.headers?.get('retry-after') : undefined;
  if (typeof header !== 'string') return undefined;
  const delay = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}

/** "connect ECONNREFUSED" lies two causes below the SDK's "Connection error". */
function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

function withoutKey(text: string, { apiKey, baseURL }: ModelSettings): string {
  const password = baseURL && new URL(baseURL).password;
  return [apiKey, password].reduce<string>((rest, key) => (key ? rest.replaceAll(key, '[key]') : rest), text);
}
