import path from 'node:path';
import type { Flow, FlowKey, Route } from '../flow.js';
import { diffOf, loadFlow, readFlow, rewrite, updateFlow } from './files.js';
import { applyHeal, healsFolderOf, readHeals, writeHeal } from './heals.js';
import { fileOf, portablePath } from './names.js';
import { applyChange, isSameRoute, predecessorOf, type RouteChange } from './routes.js';
import { onTakenBack } from './tentative.js';

/** What `--update-snapshots` means for flows: write none, write new ones, write heals too, or record all anew. */
export type Update = 'none' | 'new' | 'changed' | 'all';

export interface BookSettings {
  flowsDir: string;
  outputDir: string;
  projectDir: string;
  update: Update;
}

interface HeldChange extends RouteChange {
  key: FlowKey;
  file: string;
}

/** One test's view of the flows: the files, this run's heals, and what the test itself has recorded so far. */
export class FlowBook {
  readonly settings: BookSettings;
  /** The files of the flows that the test asked for. */
  readonly used = new Set<string>();
  /** Each of those as it was last found, without what the test has recorded. */
  readonly found = new Map<string, Flow>();
  #entries: HeldChange[] = [];
  readonly #otherWrites: (() => Promise<void>)[] = [];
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
    // Read even when it will not be used, so that a broken file fails the test that needs it.
    const stored = await this.stored(key);
    const routes = this.settings.update === 'all' ? (this.#fresh.get(file) ?? []) : stored;
    this.found.set(file, { key, routes: [...routes] });
    return own.reduce(applyChange, routes);
  }

  /** The routes in the file, with this run's heals. */
  async stored(key: FlowKey): Promise<Route[]> {
    const file = this.fileOf(key);
    const [flow, heals] = await Promise.all([readFlow(file), readHeals(healsFolderOf(this.settings.outputDir, key))]);
    return heals.filter((heal) => heal.flow === this.#relative(file)).reduce(applyHeal, flow?.routes ?? []);
  }

  /** Holds a route until the test has passed. */
  add(key: FlowKey, change: RouteChange): void {
    const entry = { ...change, key, file: this.fileOf(key) };
    this.#entries.push(entry);
    onTakenBack(() => this.drop(entry));
  }

  /** What it holds, in order. */
  get changes(): readonly HeldChange[] {
    return this.#entries;
  }

  drop(change: RouteChange): void {
    this.#entries = this.#entries.filter((other) => other !== change);
  }

  /** Holds something else that the test has learnt, to be written when a new flow would be. */
  onCommit(write: () => Promise<void>): void {
    this.#otherWrites.push(write);
  }

  /** The files whose heals `commit` would leave for `flows accept`. */
  get healedFlows(): string[] {
    return [
      ...new Set(this.#entries.filter((entry) => this.#awaitsReview(entry)).map(({ file }) => this.#relative(file))),
    ];
  }

  /** Each heal as a unified diff of its flow's file. */
  async diffs(): Promise<{ name: string; diff: string }[]> {
    const heals = this.#entries.filter(({ replaces }) => replaces);
    const files = new Map(heals.map(({ file, key }) => [file, key]));
    return Promise.all(
      [...files].map(async ([file, key]) => {
        const was = await loadFlow(file);
        const now = rewrite(was, { key, routes: await this.routes(key) });
        return { name: path.basename(file), diff: await diffOf(this.#relative(file), was?.text ?? '', now) };
      }),
    );
  }

  /** Writes what the test recorded. Call it only once the test has passed for good. */
  async commit(): Promise<void> {
    const { update, outputDir } = this.settings;
    for (const entry of this.#entries) {
      const { key, file, route, replaces } = entry;
      const fresh = this.#fresh.get(file) ?? [];
      this.#fresh.set(file, applyChange(fresh, entry));
      if (replaces && this.#awaitsReview(entry)) {
        await writeHeal(healsFolderOf(outputDir, key), { flow: this.#relative(file), key, route, replaces });
      } else if (update !== 'none') {
        await updateFlow(file, key, (routes) => {
          const isAnew = update === 'all' && key.kind !== 'interruptions';
          const old = routes.filter((each) => isAnew && !fresh.some((other) => isSameRoute(each, other)));
          return applyChange(routes, { route, replaces: replaces ?? predecessorOf(route, old) });
        });
      }
    }
    if (update !== 'none') for (const write of this.#otherWrites) await write();
  }

  #awaitsReview({ replaces }: RouteChange): boolean {
    return replaces !== undefined && ['none', 'new'].includes(this.settings.update);
  }

  #relative(file: string): string {
    return portablePath(this.settings.projectDir, file);
  }
}
