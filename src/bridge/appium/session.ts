import type { Browser } from 'webdriverio';
import { DeviceError } from '../../core/errors.js';
import type { Capabilities } from './capabilities.js';
import { type Endpoint, isCommandError, type Request } from './endpoint.js';

const START_TIMEOUT = 120_000;
export const COMMAND_TIMEOUT = 60_000;
/** A server of ours is stopped when its session is slow to end, so it gets less time than a grid. */
const END_TIMEOUT = { ours: 1500, theirs: 5000 };

interface Created {
  sessionId: string;
  capabilities: Capabilities;
}

/** One WebDriver session. */
export class Session {
  /** For the user's own commands. */
  readonly driver: Browser;
  readonly #endpoint: Endpoint;
  readonly #id: string;
  readonly #interrupt = new AbortController();

  static async start(endpoint: Endpoint, capabilities: Capabilities, signal: AbortSignal): Promise<Session> {
    signal.throwIfAborted();
    const body = { capabilities: { alwaysMatch: capabilities, firstMatch: [{}] } };
    // The request itself is not aborted: only its answer tells which session has to be ended.
    const creating = endpoint.send<Created>({ method: 'POST', path: '/session', body, timeout: START_TIMEOUT });
    try {
      const created = await unlessAborted(creating, signal);
      return new Session(endpoint, created.sessionId, await attachDriver(endpoint, created));
    } catch (error) {
      creating.then(({ sessionId }) => end(endpoint, sessionId)).catch(() => {});
      if (!isCommandError(error, 'unknown command')) throw error;
      throw new DeviceError(
        `The server at ${endpoint.url.href} starts no sessions at that path. ` +
          'Check the path of the `appium` option: Appium has none by default, and most grids have /wd/hub.',
      );
    }
  }

  private constructor(endpoint: Endpoint, id: string, driver: Browser) {
    this.#endpoint = endpoint;
    this.#id = id;
    this.driver = driver;
  }

  get<T>(path: string, timeout = COMMAND_TIMEOUT): Promise<T> {
    return this.#send({ method: 'GET', path, timeout });
  }

  post<T = void>(path: string, body: object = {}, timeout = COMMAND_TIMEOUT): Promise<T> {
    return this.#send({ method: 'POST', path, body, timeout });
  }

  delete<T = void>(path: string): Promise<T> {
    return this.#send({ method: 'DELETE', path, timeout: COMMAND_TIMEOUT });
  }

  /** Fails the commands in flight, and all later ones. */
  interrupt(): void {
    this.#interrupt.abort(new DeviceError('The device was closed.'));
  }

  /** Resolves to whether the server confirmed the end. */
  end(): Promise<boolean> {
    this.interrupt();
    return end(this.#endpoint, this.#id);
  }

  #send<T>(request: Request): Promise<T> {
    const path = `/session/${this.#id}${request.path}`;
    return this.#endpoint.send({ ...request, path, signal: this.#interrupt.signal });
  }
}

/** WebdriverIO takes about a second to load, which is free while a server starts. */
export function preloadDriver(): void {
  // Loading blocks this thread, so the server is given the moment that it needs to be spawned.
  setTimeout(() => import('webdriverio').catch(() => {}), 20);
}

async function attachDriver({ url, headers }: Endpoint, { sessionId, capabilities }: Created): Promise<Browser> {
  const { attach } = await import('webdriverio');
  const secure = url.protocol === 'https:';
  const options = {
    protocol: secure ? 'https' : 'http',
    hostname: url.hostname,
    port: Number(url.port || (secure ? 443 : 80)),
    path: url.pathname,
    headers,
    logLevel: 'silent',
    // A retry could send a tap twice.
    connectionRetryCount: 0,
  } as const;
  return attach({ sessionId, capabilities, ...options, options });
}

function end(endpoint: Endpoint, id: string): Promise<boolean> {
  const timeout = endpoint.ours ? END_TIMEOUT.ours : END_TIMEOUT.theirs;
  return endpoint.send({ method: 'DELETE', path: `/session/${id}`, timeout }).then(
    () => true,
    () => false,
  );
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
