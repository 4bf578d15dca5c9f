import path from 'node:path';
import type { FlowKey, Route } from '../flow.js';
import { applyChange, fileOf, readFlow, updateFlow, type Change } from './files.js';
import { applyHeal, healsFolderOf, readHeals, writeHeal } from './heals.js';
import { stringifyFlow } from './yaml.js';

/** What `--update-snapshots` means for flows: write none, write new ones, write heals too, or record all anew. */
export type Update = 'none' | 'new' | 'changed' | 'all';

export interface BookSettings {
  flowsDir: string;
  outputDir: string;
  projectDir: string;
  update: Update;
}

interface Entry extends Change {
  key: FlowKey;
  file: string;
}

/** One test's view of the flows: the files, this run's heals, and what the test itself has recorded so far. */
export class FlowBook {
  readonly settings: BookSettings;
  /** The files of the flows that the test asked for. */
  readonly used = new Set<string>();
  readonly #entries: Entry[] = [];
  /** What earlier tests of this worker recorded. It is all that counts when everything is recorded anew. */
  readonly #fresh: Map<string, Route[]>;

  constructor(settings: BookSettings, fresh = new Map<string, Route[]>()) {
    this.settings = settings;
    this.#fresh = fresh;
  }

  fileOf(key: FlowKey): string {
    return fileOf(this.settings.flowsDir, key);
  }

  async routes(key: FlowKey): Promise<Route[]> {
    const file = this.fileOf(key);
    this.used.add(file);
    const own = this.#entries.filter((entry) => entry.file === file);
    return own.reduce(
      applyChange,
      this.settings.update === 'all' ? (this.#fresh.get(file) ?? []) : await this.stored(key),
    );
  }

  /** The routes in the file, with this run's heals. */
  async stored(key: FlowKey): Promise<Route[]> {
    const file = this.fileOf(key);
    const [flow, heals] = await Promise.all([readFlow(file), readHeals(healsFolderOf(this.settings.outputDir, key))]);
    return heals.filter((heal) => heal.flow === this.#relative(file)).reduce(applyHeal, flow?.routes ?? []);
  }

  /** Holds a route until the test has passed. */
  add(key: FlowKey, change: Change): void {
    this.#entries.push({ ...change, key, file: this.fileOf(key) });
  }

  /** Each heal as a unified diff of its flow's file. */
  async diffs(): Promise<{ name: string; diff: string }[]> {
    const heals = this.#entries.filter(({ replaces }) => replaces);
    if (heals.length === 0) return [];
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
    const files = new Map(heals.map(({ file, key }) => [file, key]));
    return Promise.all(
      [...files].map(async ([file, key]) => {
        const was = stringifyFlow({ key, routes: (await readFlow(file))?.routes ?? [] });
        const now = stringifyFlow({ key, routes: await this.routes(key) });
        const name = this.#relative(file);
        const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, was, now, undefined, undefined, {
          headerOptions: FILE_HEADERS_ONLY,
        });
        return { name: path.basename(file), diff };
      }),
    );
  }

  /** Writes what the test recorded. Call it only once the test has passed for good. */
  async commit(): Promise<void> {
    const { update, outputDir } = this.settings;
    for (const entry of this.#entries) {
      const { key, file, route, replaces } = entry;
      this.#fresh.set(file, applyChange(this.#fresh.get(file) ?? [], entry));
      if (replaces && (update === 'none' || update === 'new')) {
        await writeHeal(healsFolderOf(outputDir, key), { flow: this.#relative(file), key, route, replaces });
      } else if (update !== 'none') {
        await updateFlow(file, key, (routes) => applyChange(routes, entry));
      }
    }
  }

  #relative(file: string): string {
    return path.relative(this.settings.projectDir, file).replaceAll(path.sep, '/');
  }
}
