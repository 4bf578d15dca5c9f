import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ConfigError, messageOf } from '../../core/errors.js';
import { shownPath } from '../../flows/store/names.js';
import { DRAFT } from '../../flows/store/replace.js';

/** A chat shows all that was on the phone, so only its user may read it. */
async function makePrivateFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
}

/** Makes a folder that git leaves out, and resolves to its real path. */
export async function makeIgnoredFolder(folder: string): Promise<string> {
  try {
    await makePrivateFolder(folder);
    await writeFile(path.join(folder, '.gitignore'), '*\n', { flag: 'wx' }).catch(unlessThere);
    return await realpath(folder);
  } catch (cause) {
    const message = `Chats are kept in ${shownPath(folder)}, which cannot be used (${messageOf(cause)}). Make it writable.`;
    throw new ConfigError(message, { cause });
  }
}

function unlessThere(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EEXIST') throw error;
}

/** Leaves the file either as it was or whole. A link in its place is replaced, and not followed. */
export async function writePrivately(file: string, content: string | Buffer): Promise<void> {
  const draft = file + DRAFT;
  await makePrivateFolder(path.dirname(file));
  await rm(draft, { force: true });
  try {
    await writeFile(draft, content, { flag: 'wx', mode: 0o600, flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}

/** Undefined where there is no such file. A link is none. */
export function readPlainFile(file: string): Promise<Buffer | undefined> {
  return readFile(file, { flag: constants.O_RDONLY | constants.O_NOFOLLOW }).catch((error: NodeJS.ErrnoException) =>
    ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(error.code ?? '') ? undefined : Promise.reject(error),
  );
}

export function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 24);
}
