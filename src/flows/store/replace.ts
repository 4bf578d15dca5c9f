import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { FlowError, messageOf } from '../../core/errors.js';
import { shownPath } from './names.js';

/**
 * Leaves the file either as it was or whole. It is for one writer at a time: the draft's name is fixed, so that the
 * next writer clears away that of one who was killed. write-file-atomic would not do, as it takes a write that a full
 * disk has cut short for a whole one.
 */
export async function replaceFile(file: string, text: string): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const old = await stat(target).catch(() => undefined);
  const draft = `${target}.draft`;
  try {
    await writeFile(draft, text, { flush: true });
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
