// A full or read-only disk under one folder: a real one where this process has mounts of its own, or else a feigned one.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** @typedef {'ENOSPC' | 'EROFS'} Ailment */

const PAGE = 4096;
export const IS_REAL = process.env.FAULTS_DISK === 'real';
export const FEIGNED = path.join(import.meta.dirname, 'feigned-disk.cjs');

/** Runs this program again in a mount namespace. Undefined where it may not mount, or has been told which disk to use. */
export function rerunWithMounts() {
  if (process.env.FAULTS_DISK) return undefined;
  if (spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'probe', import.meta.dirname]).status !== 0)
    return undefined;
  const env = { ...process.env, FAULTS_DISK: 'real' };
  return spawnSync('unshare', ['--mount', ...process.argv], { env, stdio: 'inherit' }).status ?? 1;
}

/** Returns what mends it, which keeps whatever was written meanwhile. @param {string} folder @param {Ailment} ailment */
export function spoil(folder, ailment) {
  mkdirSync(folder, { recursive: true });
  return IS_REAL ? mountOver(folder, ailment) : feign(folder, ailment);
}

/** @param {string} folder @param {Ailment} ailment */
function mountOver(folder, ailment) {
  const [copy, filler] = [`${folder}.copy`, path.join(folder, 'filler')];
  cpSync(folder, copy, { recursive: true });
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'faults', folder]);
  cpSync(copy, folder, { recursive: true });
  rmSync(copy, { recursive: true });
  if (ailment === 'EROFS') execFileSync('mount', ['-o', 'remount,ro', folder]);
  else {
    // One page stays free, so that a longer write is cut short before it is refused.
    const { bavail, bsize } = statfsSync(folder);
    writeFileSync(filler, Buffer.alloc(bavail * bsize - PAGE));
  }
  return () => {
    cpSync(folder, copy, { recursive: true, filter: (file) => file !== filler });
    execFileSync('umount', ['--lazy', folder]);
    rmSync(folder, { recursive: true });
    renameSync(copy, folder);
  };
}

/** @param {string} folder @param {Ailment} ailment */
function feign(folder, ailment) {
  writeFileSync(`${folder}.${ailment}`, '');
  return () => rmSync(`${folder}.${ailment}`);
}
