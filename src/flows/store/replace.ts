import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { FlowError, messageOf } from '../../core/errors.js';
import { shownPath } from './names.js';

/** The ending of a file that is still being written. */
export const DRAFT = '.draft';

/**
 * Leaves the file either as it was or whole. The draft's name is fixed, so that the next writer clears away that of one
 * who was killed; writers who may meet each give an `ending` of their own. write-file-atomic would not do, as it takes a
 * write that a full disk has cut short for a whole one.
 */
export async function replaceFile(file: string, content: string | Buffer, ending = DRAFT): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const old = await stat(target).catch(() => undefined);
  const draft = target + ending;
  try {
    await writeFile(draft, content, { flush: true });
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}

/** Node's recursive `mkdir` reports a read-only disk as a missing file, so one that fails is asked again for the cause. */
export async function makeFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
  } catch (error) {
    if (path.dirname(folder) === folder) throw error;
    await makeFolder(path.dirname(folder));
    await mkdir(folder);
  }
}

export function cannotWrite(file: string, cause: unknown): FlowError {
  return new FlowError(`Cannot write ${shownPath(file)}: ${messageOf(cause)}`, { cause });
}
