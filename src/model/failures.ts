import { ModelError } from '../core/errors.js';
import { seconds, shorten } from '../core/text.js';
import type { Endpoint } from './endpoint.js';
import type { ModelSettings } from './model.js';
import type { Failure } from './outcome.js';
import { LONGEST_REPLY } from './transport.js';

const ATTEMPTS = 4;
const FIRST_DELAY = 400;
/** Rate limits are mostly by the minute. A longer wait is for a quota, which no test should sit out. */
const LONGEST_DELAY = 60_000;
const LONGEST_QUOTE = 500;

const CHECK_URL = 'Check model.baseURL or OPENAI_BASE_URL, which usually ends in /v1';
const ADD_CREDIT = 'The account is out of credit, or its quota is used up. Add some, or use another key.';
const SET_KEY = 'Set OPENAI_API_KEY or model.apiKey to a key that this server accepts.';
const TOO_LONG =
  "The request is too long for the model's context. Give the model a longer context, or use one that has it.";

/** Causes that no retry removes, whatever the status that they come with. */
const CAUSES = [
  { said: /insufficient_quota|credit balance|insufficient (credit|balance)|PerDay/i, fix: ADD_CREDIT },
  { said: /API key not valid|valid API key|invalid_api_key/i, fix: SET_KEY },
  {
    said: /context[_ ](length|size|window)|(prompt|input) is too long|input token count.*exceeds|maximum model length/i,
    fix: TOO_LONG,
  },
  {
    said: /content_filter|content_policy/,
    fix: "The server's content filter refused the request. Reword the goal, or use another model.",
  },
];

const BY_STATUS: Record<number, string> = {
  400: 'The server does not accept the request. Check the name of the model, and that it is one for chat.',
  401: SET_KEY,
  402: ADD_CREDIT,
  403: 'Check that the key in OPENAI_API_KEY or model.apiKey may use this model.',
  404: `${CHECK_URL}, and the model's name in model.name or AGENT_MODEL.`,
  413: TOO_LONG,
  429: 'Run fewer workers, or raise the rate limit of the account.',
};

const BY_KIND: Partial<Record<Failure['kind'], { what: string; fix: string }>> = {
  unreachable: { what: 'could not be reached', fix: `${CHECK_URL}, and that the server is running.` },
  reset: { what: 'lost the connection', fix: 'Check the server, and any proxy on the way to it.' },
  'not a completion': { what: 'gave no answer', fix: `${CHECK_URL}, and that the server speaks Chat Completions.` },
  'too long': {
    what: `sent a reply of more than ${LONGEST_REPLY / 1e6} MB, the rest of which was not read`,
    fix: `${CHECK_URL}, and that the server keeps to a cap on output tokens.`,
  },
};

function causeOf({ detail = '' }: Failure): string | undefined {
  return CAUSES.find(({ said }) => said.test(detail))?.fix;
}

/** A timeout is not transient: a model that was too slow once will be so again, and each wait is long and paid for. */
function isTransient(failure: Failure): boolean {
  // An error inside a 200 that gives no code came after the request was accepted.
  const { kind, status = 500 } = failure;
  if (kind !== 'error') return kind === 'unreachable' || kind === 'reset';
  return !causeOf(failure) && (status === 408 || status === 429 || (status >= 500 && status !== 501));
}

/** Milliseconds to wait before another attempt, or undefined when another would fail too. */
export function retryDelay(failure: Failure, attempts: number): number | undefined {
  if (attempts >= ATTEMPTS || !isTransient(failure)) return undefined;
  // The jitter keeps workers that were refused together from coming back together.
  const delay = failure.wait ?? FIRST_DELAY * 2 ** (attempts - 1) * (1 - Math.random() / 4);
  return delay <= LONGEST_DELAY ? delay : undefined;
}

function fixFor(failure: Failure): string {
  const { status = 0, wait = 0 } = failure;
  const tooLong = `It asks for a wait of ${seconds(wait)}, and a test waits ${seconds(LONGEST_DELAY)} at most. `;
  const fix = BY_STATUS[status] ?? 'The fault is on the server. Try again later, or use another model.';
  return causeOf(failure) ?? (wait > LONGEST_DELAY ? tooLong : '') + fix;
}

/** What a server said, fit to be shown. It is masked before it is cut, so that no half of a key is left. */
export function quoted(said: string, endpoint: Endpoint): string {
  return shorten(endpoint.mask(said).replace(/\s+/g, ' ').trim(), LONGEST_QUOTE);
}

/** The error has no `cause`, because reporters print that and servers echo keys. */
export function explainFailure(
  failure: Failure,
  { name, timeout, endpoint }: ModelSettings & { endpoint: Endpoint },
  attempts: number,
): ModelError {
  if (failure.kind === 'timeout') {
    return new ModelError(
      `The model "${name}" did not answer in ${seconds(timeout)}. Raise model.timeout, or lower model.effort.`,
    );
  }
  const { what, fix } = BY_KIND[failure.kind] ?? { what: 'gave no answer', fix: fixFor(failure) };
  const tries = attempts > 1 ? ` in ${attempts} attempts` : '';
  const said = failure.said ? `: ${quoted(failure.said, endpoint)}` : '.';
  return new ModelError(`The model "${name}" at ${endpoint.url} ${what}${tries}${said}\n${fix}`);
}
