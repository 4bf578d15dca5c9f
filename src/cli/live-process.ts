import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { ConfigError } from '../core/errors.js';
import { newNoticeFile } from '../fixtures/live/notice.js';
import { clearAway, type Bulletin, type LivePlan, type Serving } from '../fixtures/live/plan.js';
import { findConfig } from './config-file.js';
import { withoutStack } from './suite.js';
import { newWrapperFile, writeWrapper } from './wrapper.js';

export interface LiveOptions {
  /** Playwright's config file, or its folder. */
  config?: string;
  project?: string;
  /** Without it, a free one. */
  port?: number;
  phones?: number;
  headed?: boolean;
  /** Stops it, also while it starts. */
  signal?: AbortSignal;
}

export interface LiveProcess extends Serving {
  /** Resolves once nothing of it is left, to what went wrong if anything did. */
  ended: Promise<string | undefined>;
  stop(): Promise<void>;
}

/** Runs Playwright with the host test. All that it prints goes to standard error, and it ends when this process does. */
export async function startLive(options: LiveOptions = {}): Promise<LiveProcess> {
  const { signal } = options;
  signal?.throwIfAborted();
  const runner = new Runner(options);
  const stop = () => runner.stop();
  signal?.addEventListener('abort', () => void stop(), { once: true });
  const outcome = await Promise.race([runner.serving, runner.ended]);
  if (typeof outcome === 'object') return { ...outcome, ended: runner.ended, stop };
  signal?.throwIfAborted();
  throw new ConfigError(outcome ?? 'Playwright ended before the page was served.');
}

/** Playwright's runner, as a child of this process. */
class Runner {
  readonly serving: Promise<Serving>;
  readonly ended: Promise<string | undefined>;
  readonly #child: ChildProcess;
  readonly #faults: string[] = [];
  /** What it prints until it has loaded the config, which is the error if it never does. */
  #early: string | undefined = '';
  #isStopping = false;

  constructor(options: LiveOptions) {
    const config = realpathSync(findConfig(options.config));
    const plan = planOf(config, options);
    try {
      writeWrapper(config, plan);
      this.#child = spawnRunner(plan, options);
    } catch (error) {
      clearAway(plan);
      throw error;
    }
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => this.#print(text));
    this.#child.on('error', ({ message }) => this.#faults.push(message));
    this.serving = new Promise((resolve) =>
      this.#child.on('message', (bulletin: Bulletin) => {
        if (bulletin.type === 'serving') resolve(bulletin.serving);
        else if (bulletin.type === 'fault') this.#faults.push(stripVTControlCharacters(bulletin.message));
        else if (bulletin.type === 'loaded') this.#endEarly();
      }),
    );
    this.ended = endOf(this.#child).then(() => {
      clearAway(plan);
      return this.#fault;
    });
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    if (this.#child.connected) this.#child.disconnect();
    await this.ended;
  }

  get #fault(): string | undefined {
    if (this.#faults.length) return this.#faults.join('\n\n');
    if (this.#isStopping) return undefined;
    const { exitCode, signalCode } = this.#child;
    if (!this.#early) return `Playwright ended by itself, with ${signalCode ?? `the exit code ${exitCode}`}.`;
    const words = withoutStack(this.#early);
    return /^ConfigError: ([^]*)/m.exec(words)?.[1] ?? `Playwright could not load the project.\n${words}`;
  }

  #print(text: string): void {
    if (this.#early === undefined) process.stderr.write(text);
    else this.#early += text;
  }

  #endEarly(): void {
    process.stderr.write(this.#early ?? '');
    this.#early = undefined;
  }
}

function planOf(config: string, { project, port = 0, phones }: LiveOptions): LivePlan {
  const scratch = mkdtempSync(path.join(tmpdir(), 'playwright-mobile-agent-'));
  return {
    project,
    port,
    phones,
    scratch,
    config,
    wrapper: newWrapperFile(config),
    notice: newNoticeFile(path.dirname(config)),
  };
}

function spawnRunner({ wrapper, scratch }: LivePlan, { headed }: LiveOptions): ChildProcess {
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const args = ['test', `--config=${wrapper}`, `--output=${path.join(scratch, 'results')}`];
  return fork(cli, headed ? [...args, '--headed'] : args, {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // A signal to the terminal's whole group would end the runner before it has stopped its webServer.
    detached: process.platform !== 'win32',
    // Node 20 warns of `path.matchesGlob`.
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
}

/** Milliseconds to wait for the last of the output, whose pipes a process that `globalSetup` started may keep open. */
const LAST_WORDS = 1000;

/** By its parts, since Node leaves out a child's `close` once the parent has disconnected. */
async function endOf(child: ChildProcess): Promise<void> {
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null);
  const silent = Promise.allSettled([once(child, 'disconnect'), ...streams.map((stream) => finished(stream))]);
  // One that could not be started has no `exit`.
  await new Promise((resolve) => child.once('exit', resolve).once('close', resolve));
  await Promise.race([silent, setTimeout(LAST_WORDS, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
}
