// This file runs before any package is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * Runs a program in the repo's root, and says whether it succeeded. `env` is added to this process's own.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, { env, ...options } = {}) {
  return (
    spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env }, ...options }).status === 0
  );
}

/**
 * Runs the command of an installed package. Going through Node needs no shell, on Windows either.
 * @param {string} name The package's.
 * @param {string[]} args
 * @param {Options} [options]
 */
export function runPackage(name, args, options) {
  const folder = path.join('node_modules', name);
  /** @type {{ bin: string | Record<string, string> }} */
  const { bin } = readJson(path.join(folder, 'package.json'));
  const [script = ''] = typeof bin === 'string' ? [bin] : Object.values(bin);
  return run(process.execPath, [path.join(folder, script), ...args], options);
}

/** @param {string} file Absolute, or from the repo's root. */
export function readJson(file) {
  return JSON.parse(readFileSync(path.resolve(ROOT, file), 'utf8'));
}

/**
 * @param {string} message What went wrong, and what to do.
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
