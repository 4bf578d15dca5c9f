// Runs `init`, and the commands of the workflows that it writes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { ROOT, type Project } from './project.js';

const CLI = path.join(ROOT, 'dist/cli/main.js');

export interface Step {
  id?: string;
  run?: string;
  uses?: string;
  with?: Record<string, string>;
  env?: Record<string, string>;
  'working-directory'?: string;
}

export type Jobs = Record<string, { 'runs-on': string; steps: Step[] }>;

/** Its standard input stays open and silent, so a question would wait for ever. */
export async function execute([program, ...args]: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
  const child = spawn(program, args, options);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { exitCode, output: stdout + stderr };
}

export function init(cwd: string, ...args: string[]) {
  return execute([process.execPath, CLI, 'init', ...args], { cwd, env: { PATH: process.env.PATH } });
}

/** Makes a project one of its own, with this package installed, and with no config. */
export function install(project: Project, type: 'module' | 'commonjs'): void {
  const bin = 'node_modules/.bin/playwright-mobile-agent';
  rmSync(project.path('playwright.config.ts'));
  project.write({
    'package.json': JSON.stringify({ type, devDependencies: { 'playwright-mobile-agent': '*' } }),
    '.git/HEAD': '',
    [bin]: `#!/usr/bin/env node\nimport(${JSON.stringify(CLI)});`,
  });
  chmodSync(project.path(bin), 0o755);
  // Behind a link, Playwright would take the package for the project's own source.
  for (const name of ['package.json', 'dist'])
    cpSync(path.join(ROOT, name), project.path(`node_modules/playwright-mobile-agent/${name}`), { recursive: true });
}

export function jobsIn(source: string): Jobs {
  return parse(source).jobs;
}

export function stepOf(jobs: Jobs, id: string): Step {
  return Object.values(jobs)
    .flatMap(({ steps }) => steps)
    .find((step) => step.id === id)!;
}

/** Runs a step as GitHub would. `context` has the values of its expressions. */
export function runStep(project: Project, { run, env = {} }: Step, context: Record<string, string> = {}) {
  const filled = (source: string) => source.replaceAll(/\$\{\{ (.*?) \}\}/g, (_, name) => context[name] ?? '');
  const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, filled(value)]));
  return execute(['bash', '-e', '-c', filled(run!)], {
    cwd: project.dir,
    // In CI, npx would fetch a command that it does not find.
    env: project.environment({ key: false, env: { CI: 'true', npm_config_yes: 'false', ...own } }),
  });
}
