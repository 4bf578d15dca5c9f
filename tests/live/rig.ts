// Starts the real `playwright-mobile-agent live` on a tiny project, against a scripted model and a one-page site.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { hasEnded } from '../../dist/live/progress.js';
import type { Chat, LiveTask } from '../../dist/live/shapes.js';
import { test as base } from '../runner/appium.js';
import { expect, ROOT, type Blueprint, type Project, type RunOptions } from '../runner/project.js';

export { expect };

export const CLI = path.join(ROOT, 'dist/cli/main.js');
/** Milliseconds for what may have to start Playwright, Appium or a browser on a busy machine. */
export const SLOW = { timeout: 180_000 };

const ADDRESS = /http:\/\/\S+token=\w+(?=\s)/g;

export interface Reply<Body> {
  status: number;
  headers: Headers;
  /** Parsed where it is JSON, and otherwise a `Buffer`. */
  body: Body;
}

/** A small caller of the REST API. */
export class Api {
  /** The page, with its token. */
  readonly url: string;
  readonly origin: string;
  readonly token: string;

  /** Of the last address in a program's output. */
  static in(output: string): Api | undefined {
    const url = output.match(ADDRESS)?.at(-1);
    return url === undefined ? undefined : new Api(url);
  }

  constructor(url: string) {
    this.url = url;
    this.origin = new URL(url).origin;
    this.token = new URL(url).searchParams.get('token') ?? '';
  }

  /** Resolves whatever the status is. */
  async call<Body = unknown>(method: string, route: string, body?: unknown): Promise<Reply<Body>> {
    const response = await fetch(this.origin + route, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      ...(body !== undefined && { body: JSON.stringify(body) }),
    });
    const { status, headers } = response;
    const isJson = headers.get('content-type')?.includes('json');
    return {
      status,
      headers,
      body: (isJson ? await response.json() : Buffer.from(await response.arrayBuffer())) as Body,
    };
  }

  /** Throws unless it succeeds, as `post` does. */
  get<Body = unknown>(route: string): Promise<Body> {
    return this.#expectOk('GET', route);
  }

  post<Body = unknown>(route: string, body: unknown = {}): Promise<Body> {
    return this.#expectOk('POST', route, body);
  }

  chat(id: string): Promise<Chat> {
    return this.get(`/api/chats/${id}`);
  }

  /** Resolves to the task once it is as wanted: by default, once it has ended. */
  async until(id: string, isReady = hasEnded): Promise<LiveTask> {
    let task!: LiveTask;
    await expect(async () => {
      task = await this.get(`/api/tasks/${id}`);
      expect(isReady(task), JSON.stringify(task, null, 2)).toBe(true);
    }).toPass({ ...SLOW, intervals: [100] });
    return task;
  }

  /** Starts a task, and resolves to it once it has ended. */
  async run(goal: string, request: object = {}): Promise<LiveTask> {
    return this.until((await this.post<LiveTask>('/api/tasks', { goal, ...request })).id);
  }

  async #expectOk<Body>(method: string, route: string, body?: unknown): Promise<Body> {
    const reply = await this.call<Body>(method, route, body);
    if (reply.status >= 300) throw new Error(`${method} ${route} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }
}

/** One run of the command. */
export class LiveCommand {
  /** Standard output and error together. */
  output = '';
  readonly child: ChildProcess;
  readonly exitCode: Promise<number | null>;

  constructor(project: Project, options: RunOptions = {}, cli = CLI) {
    const args = [cli, 'live', ...(options.args ?? [])];
    this.child = spawn(process.execPath, args, { cwd: project.dir, env: project.environment(options) });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.setEncoding('utf8').on('data', (text) => (this.output += text));
    this.exitCode = once(this.child, 'close').then(([code]) => code);
  }

  /** Resolves once it has printed its address. */
  serving(): Promise<Api> {
    return new Promise((resolve, reject) => {
      const look = () => {
        const api = Api.in(this.output);
        if (api) resolve(api);
      };
      look();
      this.child.stdout?.on('data', look);
      void this.exitCode.then(() => reject(new Error(`The command ended:\n${this.output}`)));
    });
  }

  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<number | null> {
    this.child.kill(signal);
    return this.exitCode;
  }
}

/** A project in live mode. Run Playwright in it with `rig.project.run()`. */
export class Rig {
  readonly project: Project;
  readonly model: Project['model'];
  readonly site: Project['site'];
  command!: LiveCommand;
  /** A restart replaces it, with a new port and token. */
  api!: Api;
  readonly #options: RunOptions;

  constructor(project: Project, options: RunOptions = {}) {
    this.project = project;
    this.model = project.model;
    this.site = project.site;
    this.#options = options;
  }

  get url(): string {
    return this.api.url;
  }

  get token(): string {
    return this.api.token;
  }

  /** These options go over those that it was made with. */
  async start(options: RunOptions = {}): Promise<void> {
    const env = { ...this.#options.env, ...options.env };
    this.command = new LiveCommand(this.project, { ...this.#options, ...options, env });
    this.api = await this.command.serving();
  }

  stop(): Promise<number | null> {
    return this.command.stop();
  }

  async restart(options?: RunOptions): Promise<void> {
    await this.stop();
    await this.start(options);
  }
}

export type StartLive = (blueprint?: Partial<Blueprint>, options?: RunOptions) => Promise<Rig>;

export const test = base.extend<object, { startLive: StartLive }>({
  // It lasts as long as the worker, so that one started in `beforeAll` can serve a file. Stop it in `afterAll`.
  // The written config uses the worker's Appium server, and a config of one's own finds it at `process.env.APPIUM_URL`.
  startLive: [
    async ({ createProject, appium }, use) => {
      const rigs: Rig[] = [];
      await use(async ({ files = {}, config = {}, ...blueprint } = {}, options = {}) => {
        const project = await createProject({
          ...blueprint,
          files,
          config: { ...config, use: { appium, ...config.use } },
        });
        const rig = new Rig(project, { ...options, env: { APPIUM_URL: appium, ...options.env } });
        rigs.push(rig);
        await rig.start();
        return rig;
      });
      await Promise.all(rigs.map((rig) => rig.stop()));
    },
    { scope: 'worker', timeout: 90_000 },
  ],
});
