import { unescape } from 'node:querystring';
import { ConfigError, DeviceError, messageOf } from '../../core/errors.js';
import { isRecord } from './capabilities.js';

export interface Request {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  body?: object;
  timeout: number;
  signal?: AbortSignal;
}

/** The server answered, and the answer was a WebDriver error. */
export class CommandError extends DeviceError {
  /** WebDriver's name for it, such as `no such window`. */
  readonly kind: string;
  readonly reason: string;

  constructor(kind: string, reason: string) {
    // A dialog's text is left out, because an app may repeat there what was typed.
    super(
      kind === 'unexpected alert open'
        ? 'A dialog is open, and has to be answered first.'
        : `The device failed: ${reason}`,
    );
    this.kind = kind;
    this.reason = reason;
  }
}

/** The server took a command and gave no answer in time. */
export class NoAnswerError extends DeviceError {}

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
  readonly #authorization: string | undefined;

  constructor(address: string, { ours = false } = {}) {
    this.url = parseAddress(address);
    this.ours = ours;
    const { username, password } = this.url;
    const credentials = Buffer.from(`${unescape(username)}:${unescape(password)}`);
    this.#authorization = username || password ? `Basic ${credentials.toString('base64')}` : undefined;
    Object.assign(this.url, { username: '', password: '', search: '', hash: '' });
  }

  get headers(): Record<string, string> {
    // Any command may carry typed text, and this header keeps it out of Appium's request log.
    const headers = { 'x-appium-is-sensitive': 'true' };
    return this.#authorization ? { ...headers, authorization: this.#authorization } : headers;
  }

  /** Sends it once. `T` is what the protocol says that the answer is. */
  async send<T>(request: Request): Promise<T> {
    const { status, text } = await this.#exchange(request);
    const value = valueOf(text);
    if (status < 300 && value !== undefined) return value as T;
    if (status === 401 || status === 403) {
      throw new DeviceError(
        `The Appium server at ${this.url.href} refused access (HTTP ${status}). ` +
          'Check the credentials in the `appium` option, which go as https://user:key@host/path.',
      );
    }
    if (isRecord(value) && typeof value.error === 'string') throw new CommandError(value.error, tidy(value.message));
    throw new DeviceError(
      `The server at ${this.url.href} does not answer as Appium does (HTTP ${status}). ` +
        'Check the `appium` option and its path, which is /wd/hub on most grids.',
    );
  }

  async #exchange({ method, path, body, timeout, signal }: Request): Promise<{ status: number; text: string }> {
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = () => call.abort(signal?.reason);
    const expire = () => call.abort(new NoAnswerError(`The device did not answer in ${Math.round(timeout / 1000)} s.`));
    const timer = setTimeout(expire, timeout);
    signal?.addEventListener('abort', abort);
    try {
      const response = await fetch(this.url.href.replace(/\/$/, '') + path, {
        method,
        headers: { ...this.headers, 'content-type': 'application/json; charset=utf-8' },
        ...(body && { body: JSON.stringify(body) }),
        signal: call.signal,
      });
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

function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  // The value is not quoted, because it may hold a key.
  throw new ConfigError('The `appium` option must be an http or https URL, such as http://127.0.0.1:4723.');
}

function valueOf(text: string): unknown {
  try {
    const answer: unknown = JSON.parse(text);
    return isRecord(answer) ? answer.value : undefined;
  } catch {
    return undefined;
  }
}

/** Drops what Appium and chromedriver wrap a reason in. */
function tidy(message: unknown): string {
  return String(message)
    .replace(/^.*?(Original error|Details): /s, '')
    .replace(/\s*\((Session|Driver) info:.*/s, '')
    .trim();
}
