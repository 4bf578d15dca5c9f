import { mkdir, open, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { FlowError } from '../../core/errors.js';
import { updateFlow } from '../../flows/store/files.js';
import { shownPath } from '../../flows/store/names.js';
import { cannotWrite } from '../../flows/store/replace.js';
import { isRival, isSameRoute } from '../../flows/store/routes.js';
import { exists } from './place.js';
import type { NewRoutes } from './routes.js';

/** Writes that only ever add, and that are all taken back if one fails. */
export class Writes {
  readonly #undoings: (() => Promise<void>)[] = [];

  static async allOrNone(work: (writes: Writes) => Promise<void>): Promise<void> {
    const writes = new Writes();
    try {
      await work(writes);
    } catch (error) {
      for (const undo of writes.#undoings.toReversed()) await undo().catch(() => {});
      throw error;
    }
  }

  /** False where the name is taken, even by a link that leads nowhere. */
  async create(file: string, content: string | Buffer): Promise<boolean> {
    try {
      await this.#makeFolder(path.dirname(file));
      const handle = await open(file, 'wx');
      this.#undoings.push(() => rm(file));
      await handle.writeFile(content).finally(() => handle.close());
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw cannotWrite(file, error);
    }
  }

  async addRoutes({ file, key, routes }: NewRoutes): Promise<void> {
    await this.#makeFolder(path.dirname(file)).catch((error: unknown) => Promise.reject(cannotWrite(file, error)));
    const isNew = !exists(file);
    let added = routes;
    await updateFlow(file, key, (stored) => {
      added = routes.filter((route) => !stored.some((other) => isSameRoute(route, other)));
      if (added.some((route) => stored.some((other) => isRival(route, other))))
        throw new FlowError(`${shownPath(file)} has just got another route from the same screen. Save again.`);
      return [...stored, ...added];
    });
    this.#undoings.push(() =>
      isNew
        ? rm(file)
        : updateFlow(file, key, (all) => all.filter((one) => !added.some((own) => isSameRoute(one, own)))),
    );
  }

  async #makeFolder(folder: string): Promise<void> {
    if (exists(folder)) return;
    await this.#makeFolder(path.dirname(folder));
    await mkdir(folder, { recursive: true });
    this.#undoings.push(() => rmdir(folder));
  }
}
