import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const TIMEOUT = 20_000;

/** All that a program prints. Undefined if it is missing, or fails. */
export function outputOf(program: string, args: string[]): Promise<string | undefined> {
  return promisify(execFile)(program, args, { timeout: TIMEOUT, windowsHide: true }).then(
    ({ stdout, stderr }) => stdout + stderr,
    () => undefined,
  );
}

export async function versionOf(program: string, flag: string): Promise<string | undefined> {
  return (await outputOf(program, [flag]))?.match(/\d+(\.\d+)+|(?<=version ")\d+/)?.[0];
}
