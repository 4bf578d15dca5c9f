import { lstat, readdir, readFile, rmdir, unlink } from 'node:fs/promises';
import path from 'node:path';
import type { Retention } from '../../core/settings.js';
import { DRAFT } from '../../flows/store/replace.js';
import { MANIFEST, parseManifest } from './manifest.js';

const DAY = 86_400_000;

/** False for a link, wherever it leads. */
async function isPlainFile(file: string): Promise<boolean> {
  return (await lstat(file).catch(() => undefined))?.isFile() ?? false;
}

async function removeIfOld(folder: string, oldest: number): Promise<void> {
  const manifestFile = path.join(folder, MANIFEST);
  if (!(await isPlainFile(manifestFile))) return;
  const manifest = parseManifest(await readFile(manifestFile, 'utf8'));
  if (!manifest || manifest.written.getTime() >= oldest) return;
  // The manifest goes last, so that a clean-up that breaks off can be taken up again.
  for (const name of [...manifest.files.flatMap((file) => [file, file + DRAFT]), MANIFEST]) {
    const file = path.join(folder, name);
    if (await isPlainFile(file)) await unlink(file).catch(unlessGone);
  }
  await rmdir(folder);
}

function unlessGone(error: NodeJS.ErrnoException): void {
  if (error.code !== 'ENOENT') throw error;
}

/**
 * Removes the traces directly in `root` that are older than the retention: the files that their manifests list, and
 * then the folder if that leaves it empty. It never fails, and several may run at once.
 */
export async function removeOldTraces(root: string, retention: Retention, now = Date.now()): Promise<void> {
  if (retention === 'off') return;
  const entries = await readdir(root, { withFileTypes: true }).catch(() => []);
  for (const folder of entries.filter((entry) => entry.isDirectory()))
    await removeIfOld(path.join(root, folder.name), now - retention * DAY).catch(() => {});
}
