import { createHash } from 'node:crypto';
import path from 'node:path';
import type { FlowKey } from '../flow.js';

/** Leaves room for the hash and a lock's suffix within the 255 bytes of a file name, in any script. */
const SLUG_LENGTH = 48;

/** Words of any script, in a form that no file system changes: macOS would store "é" as two characters. */
export function slugOf(goal: string): string {
  const words =
    goal
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, SLUG_LENGTH).join('').replace(/-$/, '') || 'goal';
}

export function fileNameOf({ kind, goal, output, locale, variant, app }: Omit<FlowKey, 'platform'>): string {
  const identity = JSON.stringify([kind, goal.normalize('NFC'), output, locale, variant, app]);
  return `${slugOf(goal)}-${createHash('sha256').update(identity).digest('hex').slice(0, 8)}.yaml`;
}

export function fileOf(folder: string, key: FlowKey): string {
  return path.join(folder, key.platform, fileNameOf(key));
}

/** A path as a message shows it. */
export function shownPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith('..') ? file : relative.replaceAll(path.sep, '/');
}

/** A path as it is stored, so that it means the same on another machine. */
export function portablePath(projectDir: string, file: string): string {
  return path.relative(projectDir, file).replaceAll(path.sep, '/');
}
