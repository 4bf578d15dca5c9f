import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import { DeviceError, messageOf } from '../../core/errors.js';
import { Endpoint } from './endpoint.js';
import type { Installation } from './installation.js';
import { sparePort } from './port.js';

const GUARD = fileURLToPath(new URL('./guard.js', import.meta.url));
const START_TIMEOUT = 60_000;
const POLL_INTERVAL = 40;
const OUTPUT_KEPT = 2000;

/** An Appium server on loopback, which cannot outlive this process. */
export class AppiumServer {
  readonly endpoint: Endpoint;
  readonly #installation: Installation;
  readonly #guard: ChildProcess;
  readonly #gone: Promise<void>;
  #running = true;
  #output = '';

  static async start(installation: Installation, signal: AbortSignal): Promise<AppiumServer> {
    for (let attempt = 1; ; attempt++) {
      const server = new AppiumServer(installation, await sparePort());
      try {
        await server.#ready(signal);
        return server;
      } catch (error) {
        await server.stop();
        // The port stays free for the seconds that Appium takes to load, so another program can take it.
        if (attempt === 3 || !/EADDRINUSE/.test(server.#output)) throw error;
      }
    }
  }

  private constructor(installation: Installation, port: number) {
    // A path of its own tells this server from another worker's on the same port, and keeps web pages out.
    const basePath = `/${randomUUID()}`;
    const options = { address: '127.0.0.1', port, 'base-path': basePath, 'log-level': 'error' };
    const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const home = makeHome(installation.driver);
    this.endpoint = new Endpoint(`http://127.0.0.1:${port}${basePath}`, { ours: true });
    this.#installation = installation;
    this.#guard = spawn(process.execPath, [GUARD, home, path.join(installation.appium, 'index.js'), ...args], {
      // Out of our process group, so that it is there to clean up after a signal to the whole group.
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: { ...process.env, APPIUM_HOME: home, TMPDIR: home, TMP: home, TEMP: home },
    });
    for (const stream of [this.#guard.stdout, this.#guard.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
    }
    this.#gone = new Promise<void>((resolve) => {
      this.#guard.on('exit', () => resolve());
      this.#guard.on('error', (error) => resolve(this.#keep(error.message)));
    }).then(() => void (this.#running = false));
  }

  serves(installation: Installation): boolean {
    return this.#running && isDeepStrictEqual(this.#installation, installation);
  }

  async stop(): Promise<void> {
    if (this.#guard.connected) this.#guard.disconnect();
    await this.#gone;
  }

  #keep(text: string): void {
    this.#output = (this.#output + text).slice(-OUTPUT_KEPT);
  }

  async #ready(signal: AbortSignal): Promise<void> {
    const deadline = Date.now() + START_TIMEOUT;
    while (this.#running && Date.now() < deadline) {
      signal.throwIfAborted();
      const status = this.endpoint.send({ method: 'GET', path: '/status', timeout: 2000, signal });
      if (await status.catch(() => false)) return;
      await sleep(POLL_INTERVAL);
    }
    const what = this.#running ? `did not answer in ${START_TIMEOUT / 1000} s` : 'stopped as it was starting';
    const output = stripVTControlCharacters(this.#output).trim();
    throw new DeviceError(
      `Appium ${what}. Run \`npx appium\` to see whether it starts by itself, and reinstall it if not.` +
        (output && `\n\nIts last output:\n${output}`),
    );
  }
}

/**
 * Appium finds drivers under its home, and caches what it found there. A private home works for any project layout,
 * and parallel workers do not race on the cache. It is also the temp folder, so that browser profiles go with it.
 */
function makeHome(driver: string): string {
  let home: string | undefined;
  try {
    // The name is short because Chrome puts a socket below it, whose path may have about 100 characters.
    home = mkdtempSync(path.join(tmpdir(), 'pma-'));
    mkdirSync(path.join(home, 'node_modules'));
    symlinkSync(driver, path.join(home, 'node_modules', path.basename(driver)), 'junction');
    return home;
  } catch (error) {
    if (home) rmSync(home, { recursive: true, force: true });
    throw new DeviceError(
      `Cannot start Appium, because it needs a folder in ${tmpdir()} (${messageOf(error)}). ` +
        'Make room there, or set TMPDIR to a folder that can be written.',
    );
  }
}
