import { DeviceError, messageOf } from '../../core/errors.js';
import { isRecord, parseJson } from '../../core/json.js';
import { shorten } from '../../core/text.js';
import { parseAddress } from './address.js';
import type { Capabilities } from './capabilities.js';
import { Censor, type Credentials, credentialsIn, tokenOf, URL_CREDENTIALS } from './credentials.js';
import { patientFetch } from '../../core/patient-fetch.js';

export interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  body?: object;
  timeout: number;
  signal?: AbortSignal;
}

interface Access {
  ours?: boolean;
  /** Defaults to those in the address. */
  credentials?: Credentials;
  /** What the server will be sent, for the secrets among it. */
  capabilities?: Capabilities;
}

const MEANINGS: Partial<Record<string, string>> = {
  // A dialog's text is left out, because an app may repeat there what was typed.
  'unexpected alert open': 'A dialog is open, and has to be answered first.',
  'invalid session id':
    "The device's session was lost: its browser or phone has gone, or the server has ended it. The next test starts a new one.",
};

/** The server answered, and the answer was a WebDriver error. */
export class CommandError extends DeviceError {
  /** WebDriver's name for it, such as `no such window`. */
  readonly kind: string;
  readonly reason: string;

  constructor(kind: string, reason: string) {
    super(MEANINGS[kind] ?? `The device failed: ${reason}`);
    this.kind = kind;
    this.reason = reason;
  }
}

/** The server took a command and gave no answer in time. */
export class SilenceError extends DeviceError {}

/** Something answered, but not in WebDriver's words. */
export class StrangeAnswerError extends DeviceError {}

export function wrongPath({ url }: Endpoint): DeviceError {
  return new DeviceError(
    `The server at ${url.href} starts no sessions at that path. ` +
      'Check the path of the `appium` option: Appium has none by default, and most grids have /wd/hub.',
  );
}

/** What a server says of a failure to type may quote the text, as Android's does, so only its kind is kept. */
export function withoutTypedText(error: unknown): unknown {
  return error instanceof CommandError ? new CommandError(error.kind, `${error.kind}, while typing`) : error;
}

export function isCommandError(error: unknown, kind: string): boolean {
  return error instanceof CommandError && error.kind === kind;
}

/**
 * A WebDriver server. Commands go through this and not through WebdriverIO, which cannot abort one, may log what is
 * typed, and has no route for Chrome's DevTools under Appium.
 */
export class Endpoint {
  /** Without credentials, so it can be shown. */
  readonly url: URL;
  /** This process started the server, and can stop it. */
  readonly ours: boolean;
  readonly censor: Censor;
  readonly #credentials: Credentials | undefined;

  constructor(address: string, { ours = false, credentials, capabilities }: Access = {}) {
    this.url = parseAddress(address);
    this.ours = ours;
    this.#credentials = credentials ?? credentialsIn(this.url);
    this.censor = new Censor(this.#credentials, capabilities);
    Object.assign(this.url, { username: '', password: '', search: '', hash: '' });
  }

  get headers(): Record<string, string> {
    // Any command may carry typed text, and this header keeps it out of Appium's request log.
    const headers = { 'x-appium-is-sensitive': 'true' };
    return this.#credentials ? { ...headers, authorization: `Basic ${tokenOf(this.#credentials)}` } : headers;
  }

  urlOf(path: string): string {
    return this.url.href.replace(/\/$/, '') + path;
  }

  /** Sends it once. `T` is what the protocol says that the answer is. */
  async send<T>(request: Request): Promise<T> {
    const { status, text } = await this.#exchange(request);
    const answer = parseJson(text);
    const value = isRecord(answer) ? answer.value : undefined;
    if (status < 300 && value !== undefined) return value as T;
    if (status === 401 || status === 403) {
      throw new DeviceError(
        `The Appium server at ${this.url.href} refused access (HTTP ${status}). ` +
          `Check ${this.#credentials?.source ?? URL_CREDENTIALS}.`,
      );
    }
    if (isRecord(value) && typeof value.error === 'string')
      throw new CommandError(value.error, tidy(this.censor.hide(value.message)));
    // A cloud may refuse a session in plain text.
    const said =
      status === 404 || /^\s*(<|$)/.test(text) ? '' : `\n\nIt said: ${shorten(this.censor.hide(text).trim(), 500)}`;
    throw new StrangeAnswerError(
      `The server at ${this.url.href} does not answer as Appium does (HTTP ${status}). ` +
        `Check the \`appium\` option and its path, which is /wd/hub on most grids.${said}`,
    );
  }

  async #exchange({ method, path, body, timeout, signal }: Request): Promise<{ status: number; text: string }> {
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = () => call.abort(signal?.reason);
    const expire = () => call.abort(new SilenceError(`The device did not answer in ${Math.round(timeout / 1000)} s.`));
    const timer = setTimeout(expire, timeout);
    signal?.addEventListener('abort', abort);
    try {
      const headers = { ...this.headers, 'content-type': 'application/json; charset=utf-8' };
      const init = { method, headers, body: body && JSON.stringify(body), signal: call.signal };
      const response = await patientFetch(this.urlOf(path), init, timeout);
      return { status: response.status, text: await response.text() };
    } catch (error) {
      call.signal.throwIfAborted();
      throw this.#unreachable(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  #unreachable(error: unknown): DeviceError {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    const why = isRecord(cause) && typeof cause.code === 'string' ? cause.code : messageOf(cause);
    if (this.ours) return new DeviceError(`The Appium server has stopped (${why}). The next test starts a new one.`);
    return new DeviceError(
      `Cannot reach the Appium server at ${this.url.href} (${why}).\n\n` +
        'Start it with `npx appium`, correct the `appium` option, or remove the option to have a server started.',
    );
  }
}

/** Drops what Appium and chromedriver wrap a reason in. */
function tidy(message: unknown): string {
  return String(message)
    .replace(/^.*?(Original error|Details): /s, '')
    .replace(/\s*\((Session|Driver) info:.*/s, '')
    .trim();
}
