import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT, type Project } from './project.js';

/** Runs `playwright-mobile-agent flows …` in a project. */
export async function flows({ dir }: Pick<Project, 'dir'>, ...args: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW|TEST_|FORCE_COLOR)/.test(name)));
  const child = spawn(process.execPath, [path.join(ROOT, 'dist/cli/main.js'), 'flows', ...args], { cwd: dir, env });
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { exitCode, stdout, stderr };
}
