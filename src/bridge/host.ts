import { isDeepStrictEqual } from 'node:util';
import { DeviceError } from '../core/errors.js';
import type { DeviceSettings } from '../core/settings.js';
import { mergeCapabilities } from './appium/capabilities.js';
import { CommandError, Endpoint } from './appium/endpoint.js';
import { findInstallation } from './appium/installation.js';
import { AppiumServer } from './appium/server.js';
import { preloadDriver, Session } from './appium/session.js';
import type { Device } from './device.js';
import type { Dialect } from './dialect.js';
import { dialectOf } from './dialects.js';

interface Lease {
  settings: DeviceSettings;
  session: Session;
  device: Device;
}

/** Owns one worker's device: its session, and the Appium server when the user names none. */
export class DeviceHost {
  #server: AppiumServer | undefined;
  #lease: Lease | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #interrupt = new AbortController();

  /** Keeps the session while it is alive and the settings stay equal. It neither launches nor resets the app. */
  acquire(settings: DeviceSettings): Promise<Device> {
    const { signal } = this.#interrupt;
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const dialect = dialectOf(settings.platform);
      const kept = this.#lease;
      const fits = kept && isDeepStrictEqual(kept.settings, settings);
      if (fits && (await dialect.isAlive(kept.session))) return kept.device;
      await this.#release();
      try {
        this.#lease = await this.#start(dialect, structuredClone(settings), signal);
        return this.#lease.device;
      } catch (error) {
        // A start that failed half-way may have left a browser behind.
        await this.#stopServer();
        throw error;
      }
    });
  }

  /** Ends the session, and fails whatever is in flight. The server stays for the next `acquire`. */
  endSession(): Promise<void> {
    this.#interrupt.abort(new DeviceError('The device was closed while it was starting.'));
    this.#interrupt = new AbortController();
    this.#lease?.session.interrupt();
    return this.#inTurn(() => this.#release());
  }

  /** Leaves nothing running. A later `acquire` starts afresh. */
  async close(): Promise<void> {
    await Promise.all([this.endSession(), this.#inTurn(() => this.#stopServer())]);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #start(dialect: Dialect, settings: DeviceSettings, signal: AbortSignal): Promise<Lease> {
    const capabilities = mergeCapabilities(await dialect.capabilities(settings), settings.capabilities);
    preloadDriver();
    const endpoint = await this.#endpoint(dialect, settings, signal);
    const session = await Session.start(endpoint, capabilities, signal).catch((error: unknown) => {
      if (!(error instanceof CommandError)) throw error;
      const advice = dialect.advise(error.reason) ?? 'Check the `capabilities` option.';
      throw new DeviceError(`The device did not start. ${advice}\n\nAppium said: ${error.reason}`);
    });
    const interrupt = () => session.interrupt();
    signal.addEventListener('abort', interrupt);
    try {
      signal.throwIfAborted();
      return { settings, session, device: await dialect.connect(session, settings) };
    } catch (error) {
      await session.end();
      throw error;
    } finally {
      signal.removeEventListener('abort', interrupt);
    }
  }

  async #endpoint(dialect: Dialect, settings: DeviceSettings, signal: AbortSignal): Promise<Endpoint> {
    if (settings.appium) {
      await this.#stopServer();
      return new Endpoint(settings.appium);
    }
    const installation = findInstallation(settings.projectDir, dialect.driverPackage);
    if (this.#server?.serves(installation)) return this.#server.endpoint;
    await this.#stopServer();
    this.#server = await AppiumServer.start(installation, signal);
    return this.#server.endpoint;
  }

  async #release(): Promise<void> {
    const session = this.#lease?.session;
    this.#lease = undefined;
    // The browser of a session that will not end goes with its server.
    if (session && !(await session.end())) await this.#stopServer();
  }

  async #stopServer(): Promise<void> {
    await this.#server?.stop();
    this.#server = undefined;
  }
}
