import type { z } from 'zod/v4';
import { removePoolFile, readPoolFile, writePoolFile } from './folder.js';

/** Something that a phone's holders tell one another, across workers and runs. */
export class Note<T extends object> {
  readonly #file: string | undefined;
  readonly #schema: z.ZodType<T>;

  /** Without a file nothing is kept, as for a phone that no one will have again. */
  constructor(file: string | undefined, schema: z.ZodType<T>) {
    this.#file = file;
    this.#schema = schema;
  }

  async read(): Promise<T | undefined> {
    return this.#file === undefined ? undefined : readPoolFile(this.#file, this.#schema);
  }

  async write(content: T): Promise<void> {
    if (this.#file) await writePoolFile(this.#file, content);
  }

  async discard(): Promise<void> {
    if (this.#file) await removePoolFile(this.#file);
  }
}
