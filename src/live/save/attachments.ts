import path from 'node:path';
import type { FilePayload } from '../../core/files.js';
import { exists } from './place.js';

/** The copies of a spec's attached files. Each keeps its name, by which a flow knows it. */
export class Attachments {
  readonly copies = new Map<string, Buffer>();
  readonly #folder: string;

  /** Their folder is named as Playwright names that of the snapshots, and is always a new one. */
  constructor(spec: string) {
    let folder = `${spec}-files`;
    for (let number = 2; exists(folder); number++) folder = `${spec}-files-${number}`;
    this.#folder = folder;
  }

  /** Returns the copy's path. A second file of one name goes a folder deeper. */
  add({ name, buffer }: FilePayload): string {
    for (let number = 1; ; number++) {
      const file = path.join(this.#folder, number === 1 ? '' : String(number), name);
      // Some file systems ignore case.
      const [same, content] = [...this.copies].find(([other]) => other.toLowerCase() === file.toLowerCase()) ?? [];
      if (same && !(same === file && content?.equals(buffer))) continue;
      this.copies.set(file, buffer);
      return file;
    }
  }
}
