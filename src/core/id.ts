import { randomBytes } from 'node:crypto';

/** Random, and fit for a file's name. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}
