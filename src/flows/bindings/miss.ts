import { type Path, pathText } from '../../model/output/schema.js';

/** Ends the reading or the inferring of a value. It never leaves this folder. */
export class Miss extends Error {
  constructor(path: Path, why: string) {
    super(`${pathText(path)}: ${why}`);
  }
}

export function attempt<T>(work: () => T): T | Miss {
  try {
    return work();
  } catch (error) {
    if (error instanceof Miss) return error;
    throw error;
  }
}

export function succeeds(work: () => unknown): boolean {
  return !(attempt(work) instanceof Miss);
}
