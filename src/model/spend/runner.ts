import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { promisify } from 'node:util';

/** Its place among the fields of /proc/PID/stat that follow the command's name. */
const START_FIELD = 19;

async function startOf(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') {
    const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ')[START_FIELD];
  }
  if (process.platform === 'win32') return undefined;
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  return (await promisify(execFile)('ps', ['-o', 'lstart=', '-p', String(pid)], { env })).stdout.trim();
}

let id: Promise<string> | undefined;

/**
 * Names the process that started this worker, which is all that the workers of a run have in common. Its pid would not
 * do, as a container gives every run the same one.
 */
export function runnerId(): Promise<string> {
  const { ppid } = process;
  id ??= startOf(ppid)
    .catch(() => undefined)
    .then((start) => [hostname(), ppid, start].filter(Boolean).join(' '));
  return id;
}
