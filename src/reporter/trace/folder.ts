import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Serial } from '../../core/serial.js';
import { makeFolder, replaceFile } from '../../flows/store/replace.js';
import { fileLine, headerLine, MANIFEST } from './manifest.js';

type Content = string | Buffer;

/** Making a folder is the one step that two processes cannot both succeed in. */
async function makeNewFolder(wanted: string): Promise<string> {
  for (let number = 1; ; number++) {
    const folder = number === 1 ? wanted : `${wanted}-${number}`;
    try {
      await mkdir(folder);
      return folder;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** The folder of one trace. Files are written one at a time and in order, while the goal goes on. */
export class TraceFolder {
  readonly path: string;
  readonly #listed = new Set<string>();
  readonly #serial = new Serial();
  #fault: unknown;

  /** It is named by the time and `name`, so that traces sort as they were made. */
  static async create(root: string, { name, title }: { name: string; title: string }): Promise<TraceFolder> {
    const now = new Date();
    await makeFolder(root);
    const time = now.toISOString().replace(/:|\.\d+/g, '');
    const folder = await makeNewFolder(path.join(root, `${time}-${name}`));
    await writeFile(path.join(folder, MANIFEST), headerLine(title, now));
    return new TraceFolder(folder);
  }

  private constructor(folder: string) {
    this.path = folder;
  }

  write(name: string, content: Content | (() => Promise<Content>)): void {
    this.#inTurn(async () => {
      if (!this.#listed.has(name)) await appendFile(path.join(this.path, MANIFEST), fileLine(name));
      this.#listed.add(name);
      await replaceFile(path.join(this.path, name), typeof content === 'function' ? await content() : content);
    });
  }

  /** Removes those of its own files that have this ending. */
  remove(ending: string): void {
    this.#inTurn(async () => {
      for (const name of this.#listed) if (name.endsWith(ending)) await rm(path.join(this.path, name), { force: true });
    });
  }

  /** Resolves once all that was asked for has been tried. */
  settle(): Promise<void> {
    return this.#serial.idle();
  }

  /** The first thing that went wrong since the last call. */
  takeFault(): unknown {
    const fault = this.#fault;
    this.#fault = undefined;
    return fault;
  }

  #inTurn(work: () => Promise<void>): void {
    void this.#serial.run(() => work().catch((error: unknown) => void (this.#fault ??= error)));
  }
}
