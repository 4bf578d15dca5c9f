import type { Browser } from 'webdriverio';
import { abortable } from '../../core/abort.js';
import { DeviceError } from '../../core/errors.js';
import { Sharing } from '../page-objects/sharing.js';
import type { Capabilities } from './capabilities.js';
import { attachDriver } from './driver.js';
import { CommandError, type Endpoint, isCommandError, SilenceError, type Request, wrongPath } from './endpoint.js';
import { endIfOrphaned } from './orphans.js';

export const COMMAND_TIMEOUT = 60_000;
/** Appium queues a session's commands, so one that follows a hung one would most likely wait as long in vain. */
const AFTER_HANG_TIMEOUT = 5000;
/**
 * A phone may have to boot, or WebDriverAgent be built, and a server that is not ours may be a grid with a queue. Ours
 * is stopped when its session is slow to end, so it gets less time for that.
 */
const TIMEOUTS = {
  browser: { ours: { start: 120_000, end: 1500 }, theirs: { start: 900_000, end: 5000 } },
  phone: { ours: { start: 600_000, end: 15_000 }, theirs: { start: 900_000, end: 30_000 } },
};

interface Created {
  sessionId?: string;
  capabilities?: Capabilities;
  /** Some clouds refuse a session with a status of 200. */
  message?: string;
}

/** One WebDriver session. */
export class Session {
  /** For the user's own commands. */
  readonly driver: Browser;
  readonly id: string;
  readonly #endpoint: Endpoint;
  readonly #endTimeout: number;
  readonly #sharing: Sharing;
  readonly #interrupt = new AbortController();
  #isHung = false;
  #dismissGuard: (() => void) | undefined;

  static async start(endpoint: Endpoint, capabilities: Capabilities, signal: AbortSignal): Promise<Session> {
    signal.throwIfAborted();
    const body = { capabilities: { alwaysMatch: capabilities, firstMatch: [{}] } };
    const { start, end } = TIMEOUTS[capabilities.browserName ? 'browser' : 'phone'][endpoint.ours ? 'ours' : 'theirs'];
    // The request itself is not aborted: only its answer tells which session has to be ended.
    const creating = endpoint.send<Created>({ method: 'POST', path: '/session', body, timeout: start });
    try {
      const { sessionId: id, capabilities: granted = {}, message } = (await abortable(signal, () => creating)) ?? {};
      if (!id) throw new CommandError('session not created', endpoint.censor.hide(message ?? 'It gave no session id.'));
      return new Session(endpoint, { id, driver: await attachDriver(endpoint, id, granted) }, end);
    } catch (error) {
      creating.then(async ({ sessionId }) => sessionId && endSession(endpoint, sessionId, end)).catch(() => {});
      if (!isCommandError(error, 'unknown command')) throw error;
      throw wrongPath(endpoint);
    }
  }

  private constructor(endpoint: Endpoint, { id, driver }: Pick<Session, 'id' | 'driver'>, endTimeout: number) {
    this.#endTimeout = endTimeout;
    this.#endpoint = endpoint;
    this.id = id;
    this.driver = driver;
    this.#sharing = new Sharing(driver, (path, body) =>
      this.#transmit({ method: 'POST', path, body, timeout: COMMAND_TIMEOUT }),
    );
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

  /** Runs a script, even after `interrupt`. */
  lastWord(script: string, timeout: number): Promise<unknown> {
    const path = `/session/${this.id}/execute/sync`;
    return this.#endpoint.send({ method: 'POST', path, body: { script, args: [] }, timeout });
  }

  /** Resolves to whether the server confirmed the end. */
  end(): Promise<boolean> {
    this.interrupt();
    return endSession(this.#endpoint, this.id, this.#endTimeout).finally(this.#dismissGuard);
  }

  /** Sees to it that the session does not outlive this process. On a server of ours, nothing does. */
  guard(): void {
    if (!this.#endpoint.ours) this.#dismissGuard ??= endIfOrphaned(this.#endpoint, this.id);
  }

  async #send<T>(request: Request): Promise<T> {
    await this.#sharing.giveTo('agent');
    return this.#transmit(request);
  }

  async #transmit<T>(request: Request): Promise<T> {
    const path = `/session/${this.id}${request.path}`;
    const timeout = this.#isHung ? Math.min(request.timeout, AFTER_HANG_TIMEOUT) : request.timeout;
    try {
      const value = await this.#endpoint.send<T>({ ...request, path, timeout, signal: this.#interrupt.signal });
      this.#isHung = false;
      return value;
    } catch (error) {
      const wasHung = this.#isHung;
      this.#isHung = error instanceof SilenceError && request.timeout >= COMMAND_TIMEOUT;
      if (!wasHung || !this.#isHung) throw error;
      throw new SilenceError('The device did not answer an earlier command, and is still silent.');
    }
  }
}

/** Resolves to whether the server confirmed that the session is no more. */
export function endSession(endpoint: Endpoint, id: string, timeout = TIMEOUTS.phone.theirs.end): Promise<boolean> {
  return endpoint.send({ method: 'DELETE', path: `/session/${id}`, timeout }).then(
    () => true,
    (error: unknown) => !endpoint.ours && isCommandError(error, 'invalid session id'),
  );
}
