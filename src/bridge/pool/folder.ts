import { chmod, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { z } from 'zod/v4';
import { DeviceError, messageOf } from '../../core/errors.js';
import { newId } from '../../core/id.js';

const NAME = 'pma-pool';
/** A socket's path may have about 100 bytes, and the rest of them go to the names below. */
const LONGEST_TEMP = 70;

/** Where the workers of every run on this machine meet. */
export function poolFolder(): string {
  const fits = process.platform === 'win32' || Buffer.byteLength(tmpdir()) <= LONGEST_TEMP;
  return path.join(fits ? tmpdir() : '/tmp', NAME);
}

export async function makePoolFolder(): Promise<void> {
  // Open to all, since a phone is shared by all who use the machine.
  if (await mkdir(poolFolder(), { recursive: true })) await chmod(poolFolder(), 0o777);
}

export function unusableFolder(cause: unknown): DeviceError {
  return new DeviceError(
    `Phones are shared out through ${poolFolder()}, which cannot be used (${messageOf(cause)}). ` +
      'Make it writable, or set TMPDIR to a folder that is.',
  );
}

/** The file appears whole, and takes the place of a link that another user may have left there. */
export async function writePoolFile(name: string, content: object): Promise<void> {
  const draft = path.join(poolFolder(), `${newId()}.draft`);
  await writeFile(draft, JSON.stringify(content), { flag: 'wx' });
  await chmod(draft, 0o644);
  await rename(draft, path.join(poolFolder(), name));
}

/** Undefined for a file that has gone, or that is not what the schema says. */
export async function readPoolFile<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
  try {
    return schema.safeParse(JSON.parse(await readFile(path.join(poolFolder(), name), 'utf8'))).data;
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw unusableFolder(error);
  }
}

export async function removePoolFile(name: string): Promise<void> {
  await rm(path.join(poolFolder(), name), { force: true }).catch(() => {});
}
