import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError } from '../../core/errors.js';
import type { Listener } from '../../core/listener.js';
import type { GoalKind, RunRecord } from '../../core/record.js';
import type { FileOptions, PictureMode, Retention } from '../../core/settings.js';
import { shownPath } from '../../flows/store/names.js';
import { Thoughts, withOutput, writeOutput } from './files.js';
import { TraceFolder } from './folder.js';
import { cannotWrite, Place, type Owner } from './place.js';
import { removeOldTraces } from './retention.js';
import { Trace } from './trace.js';

/** Whose files these are, such as a test's, and where they go. */
export interface Home extends Owner {
  /** What `{test}` stands for in a path. */
  name: string;
  /** In the name of a trace's folder. Unlike `name`, it tells one try from the next. */
  attempt: string;
  /** Relative paths start here. */
  baseDir: string;
  /** Where `trace: true` writes. */
  resultsDir: string;
}

/** The options for all goals. */
export interface ArchiveSettings extends FileOptions {
  pictures: PictureMode;
  retention: Retention;
}

/** A goal that is about to start. */
interface Upcoming {
  kind: GoalKind;
  options: FileOptions;
  /** Gives the record of its agent, as it then is. */
  record: () => RunRecord;
}

/** The folders that this process has cleaned, each with the retention and the day. */
const cleaned = new Set<string>();
/** How long the end of a test waits for old traces to go. What is left then goes on beside later tests. */
const CLEANING_WAIT = 10_000;

/** Goals on two phones may ask at the same moment. What fails is tried again for the next. */
function once<T>(made: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const making = made.get(key) ?? make();
  made.set(key, making);
  making.catch(() => made.delete(key));
  return making;
}

/** The traces, outputs and thoughts of one test. */
export class Archive {
  readonly #home: Home;
  readonly #settings: ArchiveSettings;
  readonly #traces = new Map<string, Promise<Trace>>();
  readonly #thoughts = new Map<string, Promise<Thoughts>>();
  readonly #cleanings: Promise<void>[] = [];

  /** A test that fails before its first goal must not leave an earlier run's files to pass for its own. */
  static async open(home: Home, settings: ArchiveSettings): Promise<Archive> {
    const archive = new Archive(home, settings);
    for (const option of ['outputFile', 'thoughtsFile'] as const)
      for (const place of archive.#placesOf(option, {})) await place.forget();
    return archive;
  }

  private constructor(home: Home, settings: ArchiveSettings) {
    this.#home = home;
    this.#settings = settings;
  }

  /** Readies all that the goal is to write, so that a bad path is found before it acts, and wraps its listener. */
  async around(inner: Listener, { kind, options, record }: Upcoming): Promise<Listener> {
    const outputs = this.#placesOf('outputFile', options);
    const thoughts = this.#placesOf('thoughtsFile', options);
    const both = outputs.find(({ file }) => thoughts.some((place) => place.file === file));
    if (both)
      throw new ConfigError(
        `The options outputFile and thoughtsFile both name ${shownPath(both.file)}. Give each its own.`,
      );

    let listener = inner;
    // A claim or a scripted step has no output, so it leaves the last goal's output as it is.
    for (const place of kind === 'see' || kind === 'step' ? [] : outputs) {
      await place.take();
      listener = withOutput(listener, place);
    }
    for (const place of thoughts) listener = (await this.#thoughtsAt(place)).around(listener);
    for (const [root, option] of this.#rootsOf(options))
      listener = (await this.#traceIn(root, option, record)).around(listener);
    return listener;
  }

  /** Readies a file for an output that is not a goal's, and gives the way to write it. */
  async outputAt(given: string): Promise<(output: unknown) => Promise<void>> {
    const place = new Place('outputFile', this.#resolve(given), this.#home);
    await place.take();
    return (output) => writeOutput(place, output);
  }

  /** Ends the traces. A later goal starts a new one. */
  async close(verdict: { hasFailed: boolean }): Promise<void> {
    for (const trace of this.#traces.values()) await (await trace.catch(() => undefined))?.close(verdict);
    this.#traces.clear();
    if (this.#cleanings.length)
      await Promise.race([Promise.all(this.#cleanings), sleep(CLEANING_WAIT, undefined, { ref: false })]);
  }

  #resolve(given: string): string {
    return path.resolve(this.#home.baseDir, given.split('{test}').join(this.#home.name));
  }

  #placesOf(option: 'outputFile' | 'thoughtsFile', own: FileOptions): Place[] {
    const files = [this.#settings[option], own[option]].flatMap((given) => (given ? this.#resolve(given) : []));
    return [...new Set(files)].map((file) => new Place(option, file, this.#home));
  }

  /** The folders that traces go in, each with the option that names it. */
  #rootsOf({ trace }: FileOptions): Map<string, string> {
    const roots = new Map<string, string>();
    if (trace === false) return roots;
    for (const [option, given] of Object.entries({ agentTrace: this.#settings.trace, trace }))
      if (given) roots.set(given === true ? this.#home.resultsDir : this.#resolve(given), option);
    return roots;
  }

  #thoughtsAt(place: Place): Promise<Thoughts> {
    return once(this.#thoughts, place.file, () => place.take().then(() => new Thoughts(place)));
  }

  #traceIn(root: string, option: string, record: Upcoming['record']): Promise<Trace> {
    return once(this.#traces, root, () => this.#startTrace(root, option, record));
  }

  async #startTrace(root: string, option: string, record: Upcoming['record']): Promise<Trace> {
    const { attempt: name, title } = this.#home;
    const { pictures } = this.#settings;
    this.#clean(root);
    const folder = await TraceFolder.create(root, { name, title }).catch((error: unknown) => {
      throw cannotWrite(option, root, error);
    });
    return new Trace(folder, { pictures, record });
  }

  #clean(root: string): void {
    const { retention } = this.#settings;
    const occasion = `${root} ${retention} ${new Date().toDateString()}`;
    if (!cleaned.has(occasion)) this.#cleanings.push(removeOldTraces(root, retention));
    cleaned.add(occasion);
  }
}
