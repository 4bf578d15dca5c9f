import { z } from 'zod/v4';
import { ConfigError, messageOf } from '../../core/errors.js';
import { knownKeys, parseOptions, text, textOrSecret } from '../../core/options.js';
import { HIDDEN, Secret } from '../../core/secret.js';
import { quote } from '../../core/text.js';
import { flag } from '../forms.js';
import { commonFields, type AppState, type StateContext } from './source.js';

/** The second argument of `httpState`. */
export interface HttpStateOptions extends Pick<AppState, 'ignore' | 'timeout' | 'relaunch'> {
  /** Sent with every request. Their values are never printed. */
  headers?: Record<string, string | Secret>;
  /** A URL to which a POST resets the state. It may be relative to `baseURL`. */
  reset?: string;
  /** `false` where the server takes no PUT. */
  write?: boolean;
}

interface Call {
  method: 'GET' | 'PUT' | 'POST';
  address: string;
  body?: string;
}

const schema = knownKeys({
  ...commonFields,
  headers: z.record(z.string(), textOrSecret, {
    error: 'an object of names and values.',
  }),
  reset: text,
  write: flag,
}).partial();

const ADVICE: Record<number, string> = {
  401: ' Check the option headers.',
  403: ' Check the option headers.',
  404: ' Check the URL, and that this build of the server has its test API.',
  405: ' The state is read with GET, written with PUT and reset with POST.',
};

function headersOf(given: Record<string, string | Secret>): Headers {
  const headers = new Headers({ accept: 'application/json' });
  for (const [name, value] of Object.entries(given)) {
    try {
      headers.set(name, value instanceof Secret ? value.reveal() : value);
    } catch {
      // The error quotes the value.
      throw new ConfigError(`The header ${quote(name)} of httpState has a character that HTTP does not allow.`);
    }
  }
  return headers;
}

function urlOf(address: string, baseURL: string | undefined): URL {
  const url = URL.canParse(address, baseURL) ? new URL(address, baseURL) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ConfigError('httpState needs an http or https URL, or a relative one and the option baseURL.');
  if (url.username || url.password)
    throw new ConfigError(`The URL of httpState has a user or password. Use headers: { authorization: ${HIDDEN} }.`);
  return url;
}

/** No error quotes a query or a body: the one may hold a key, and the other echo a header. */
async function send({ method, address, body }: Call, own: Headers, { baseURL, signal }: StateContext) {
  const url = urlOf(address, baseURL);
  const title = `${method} ${url.origin}${url.pathname}`;
  const headers = new Headers(own);
  if (body !== undefined && !headers.has('content-type')) headers.set('content-type', 'application/json');
  const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' }).catch((error: unknown) => {
    const reason = messageOf((error instanceof Error && error.cause) || error) || 'no connection';
    throw new Error(`${title} got no answer (${reason}). Is the server running?`);
  });
  const { ok, status } = response;
  const content = await response.text();
  // A form that is posted to is often answered with "see other".
  if (ok || (status === 303 && method === 'POST'))
    return { title, content, type: response.headers.get('content-type') };
  const advice = status < 400 ? ' A redirect is not followed, since it would take the headers along.' : ADVICE[status];
  throw new Error(`${title} answered with status ${status}.${advice ?? ''}`);
}

/**
 * An `appState` for a test API: GET reads the state as JSON, and PUT replaces it.
 *
 * @example
 * use: { appState: httpState('/test/state', { reset: '/test/reset', headers: { 'x-key': secret(process.env.KEY) } }) }
 */
export function httpState(url: string, options: HttpStateOptions = {}): AppState {
  const address = parseOptions(text, url, 'The URL of httpState');
  const { headers: given = {}, reset, write = true, ...common } = parseOptions(schema, options, 'httpState');
  const headers = headersOf(given);
  const state: AppState = {
    ...common,
    async read(context) {
      const { title, content, type } = await send({ method: 'GET', address }, headers, context);
      try {
        return JSON.parse(content) as unknown;
      } catch {
        throw new Error(`${title} did not answer with JSON, but with ${content ? (type ?? 'text') : 'nothing'}.`);
      }
    },
  };
  if (write)
    state.write = (next, context) => send({ method: 'PUT', address, body: JSON.stringify(next) }, headers, context);
  if (reset) state.reset = (context) => send({ method: 'POST', address: reset }, headers, context);
  return state;
}
