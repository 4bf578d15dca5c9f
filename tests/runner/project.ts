// Writes a tiny project and runs the real Playwright runner on it, against a scripted model and a one-page site.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base } from '@playwright/test';
import { startModelServer, type ModelServer } from '../doubles/model-server.js';
import { scripted, type Script } from '../doubles/script.js';
import { startSite } from '../doubles/site.js';
import { Run } from './run.js';

export { expect } from '@playwright/test';
export type { Outcome, Run } from './run.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Inside the package, where `playwright-mobile-agent` resolves by self-reference. */
const SCRATCH = path.join(ROOT, '.scratch');
export const PLAYWRIGHT = createRequire(import.meta.url).resolve('@playwright/test/cli');
/** What would make a run depend on whoever started it. */
export const INHERITED =
  /^(CI|GITHUB_STEP_SUMMARY|FORCE_COLOR|NO_COLOR|DEBUG_COLORS|(OPENAI|AGENT|ALLURE|PLAYWRIGHT|PW|PWTEST|TEST)_.*|PWDEBUG)$/;

export interface Blueprint {
  /** By path. Without a `playwright.config.*` among them, one is written. */
  files: Record<string, string>;
  /** The page at `baseURL`. */
  html?: string;
  /** The model's answers, by goal. */
  scripts?: Record<string, Script>;
  /** Merged over the written config, and its `use` over that one's. */
  config?: { use?: object; reporter?: unknown[]; [key: string]: unknown };
  /** The folder in which it is made. Outside the repo, a project has to install its own packages. */
  parent?: string;
}

export interface RunOptions {
  args?: string[];
  env?: Record<string, string | undefined>;
  /** Whether the environment names the scripted model and a key. Defaults to true. */
  key?: boolean;
}

export class Project {
  readonly dir: string;
  /** Set `site.html` between runs to change the app. A config of one's own finds it at `process.env.SITE_URL`. */
  readonly site: Awaited<ReturnType<typeof startSite>>;
  readonly model: ModelServer;
  /** What its runs have printed. */
  readonly printed: string[] = [];
  readonly #running = new Set<() => Promise<Run>>();

  static async create({ files, html, scripts = {}, config = {}, parent = SCRATCH }: Blueprint): Promise<Project> {
    const project = new Project(await startSite(html), await startModelServer(scripted(scripts)), parent);
    const written = {
      workers: 1,
      ...config,
      reporter: [['list'], ['json'], ...(config.reporter ?? [])],
      use: { baseURL: project.site.url, ...config.use },
    };
    if (!Object.keys(files).some((name) => name.startsWith('playwright.config.')))
      project.write({ 'playwright.config.ts': `export default ${JSON.stringify(written, null, 2)};` });
    project.write(files);
    return project;
  }

  private constructor(site: Project['site'], model: ModelServer, parent: string) {
    mkdirSync(parent, { recursive: true });
    this.dir = mkdtempSync(path.join(parent, 'project-'));
    this.site = site;
    this.model = model;
  }

  path(name: string): string {
    return path.join(this.dir, name);
  }

  write(files: Record<string, string>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  /** The files at any depth below a folder, by their paths from the project's. */
  list(folder = '.'): string[] {
    if (!existsSync(this.path(folder))) return [];
    return readdirSync(this.path(folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.relative(this.dir, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
      .sort();
  }

  run(options?: RunOptions): Promise<Run> {
    return this.start(options).finished;
  }

  /** That of a program which runs in the project. */
  environment({ env, key = true }: RunOptions = {}): NodeJS.ProcessEnv {
    return {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
      ...(key && { OPENAI_BASE_URL: this.model.url, OPENAI_API_KEY: 'scripted-key' }),
      PLAYWRIGHT_JSON_OUTPUT_FILE: this.path('report.json'),
      PLAYWRIGHT_HTML_OUTPUT_DIR: this.path('playwright-report'),
      SITE_URL: this.site.url,
      BROWSER: 'none',
      ...env,
    };
  }

  /** Starts `playwright test`. `interrupt` signals its whole process group, as Ctrl-C in a terminal does. */
  start({ args = [], env, key }: RunOptions = {}) {
    const reportFile = this.path('report.json');
    rmSync(reportFile, { force: true });
    const firstRequest = this.model.requests.length;
    // Playwright's default folders are beside the nearest package.json, where every run would clear those of the others.
    const results = `--output=${this.path('test-results')}`;
    const playwright = createRequire(this.path('package.json')).resolve('@playwright/test/cli');
    const child = spawn(process.execPath, [playwright, 'test', results, ...args], {
      cwd: this.dir,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe'],
      env: this.environment({ env, key }),
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output += text));

    const finished = once(child, 'close').then(([exitCode]) => {
      this.#running.delete(interrupt);
      this.printed.push(output);
      if (!existsSync(reportFile)) throw new Error(`The run left no JSON report:\n${output}`);
      const report = JSON.parse(readFileSync(reportFile, 'utf8'));
      return new Run({ exitCode, output, report, requests: this.model.requests.slice(firstRequest) });
    });
    const interrupt = (): Promise<Run> => {
      process.kill(process.platform === 'win32' ? child.pid! : -child.pid!, 'SIGINT');
      return finished;
    };
    this.#running.add(interrupt);
    return { pid: child.pid!, finished, interrupt, output: () => output };
  }

  /** Set KEEP_PROJECTS=1 to look at the folder afterwards. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#running].map(async (interrupt) => interrupt()));
    this.site.close();
    await this.model.close();
    if (!process.env.KEEP_PROJECTS) rmSync(this.dir, { recursive: true, force: true });
  }
}

type CreateProject = (blueprint: Blueprint) => Promise<Project>;

export const test = base.extend<{ evidence: void }, { projects: Project[]; createProject: CreateProject }>({
  // They last as long as the worker, so that a run made in `beforeAll` can serve many tests.
  projects: [
    async ({}, use) => {
      const projects: Project[] = [];
      await use(projects);
      await Promise.all(projects.map((project) => project.close()));
    },
    { scope: 'worker' },
  ],
  createProject: [
    ({ projects }, use) =>
      use(async (blueprint) => {
        const project = await Project.create(blueprint);
        projects.push(project);
        return project;
      }),
    { scope: 'worker' },
  ],
  // An assertion seldom shows why an inner test failed.
  evidence: [
    async ({ projects }, use, testInfo) => {
      await use();
      const printed = projects.flatMap((project) => project.printed.splice(0));
      if (testInfo.status === testInfo.expectedStatus || printed.length === 0) return;
      writeFileSync(testInfo.outputPath('runs.log'), printed.join('\n'));
      await testInfo.attach('What the runs printed', { path: testInfo.outputPath('runs.log') });
    },
    { auto: true },
  ],
});
