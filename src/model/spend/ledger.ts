import { appendFile, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../core/errors.js';
import { entriesIn, lineOf, type Entry } from './entries.js';

/** Before today. A run that goes on past midnight still has to find what it spent. */
const DAYS_KEPT = 7;
const PAGE = /^spend-\d{4}-\d\d-\d\d\.jsonl$/;
const IGNORED = '/spend-*.jsonl\n';

/** The local midnight that begins the day of `time`, or a day so many later. Not every day has 24 hours. */
export function midnight(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

function pageOf(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return `spend-${local.toISOString().slice(0, 10)}.jsonl`;
}

function orIfMissing<T>(fallback: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code === 'ENOENT') return fallback;
    throw error;
  };
}

/** A folder with a file for each day, to which processes only append. So there is no lock for a kill to leave behind. */
export class Ledger {
  static readonly #open = new Map<string, Ledger>();
  readonly folder: string;
  /** The whole lines of each file that have been parsed already. */
  #parsed = new Map<string, { text: string; entries: Entry[] }>();

  /** The same one for all of a worker's tests, so that no line is parsed twice. */
  static at(folder: string): Ledger {
    const ledger = Ledger.#open.get(folder) ?? new Ledger(folder);
    Ledger.#open.set(folder, ledger);
    return ledger;
  }

  private constructor(folder: string) {
    this.folder = folder;
  }

  async append(entry: Entry, now: number): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const pages = await this.#pages();
    if (!pages.includes(pageOf(now))) await this.#beginDay(pages, now);
    await appendFile(path.join(this.folder, pageOf(now)), lineOf(entry));
  }

  /** Every entry, the oldest first. */
  async read(): Promise<Entry[]> {
    const pages = await this.#pages();
    this.#parsed = new Map([...this.#parsed].filter(([page]) => pages.includes(page)));
    return (await Promise.all(pages.map((page) => this.#readPage(page)))).flat();
  }

  async #pages(): Promise<string[]> {
    const names = await readdir(this.folder).catch(orIfMissing<string[]>([]));
    return names.filter((name) => PAGE.test(name)).sort();
  }

  async #readPage(page: string): Promise<Entry[]> {
    const text = await readFile(path.join(this.folder, page), 'utf8').catch(orIfMissing(''));
    const last = this.#parsed.get(page);
    const known = last && text.startsWith(last.text) ? last : { text: '', entries: [] };
    // The last line may be on its way.
    const end = text.lastIndexOf('\n') + 1;
    try {
      const entries = known.entries.concat(entriesIn(text.slice(known.text.length, end)));
      this.#parsed.set(page, { text: text.slice(0, end), entries });
      return entries.concat(entriesIn(text.slice(end)));
    } catch (error) {
      throw new Error(`${page} ${messageOf(error)}`, { cause: error });
    }
  }

  async #beginDay(pages: string[], now: number): Promise<void> {
    const ignoreFile = path.join(this.folder, '.gitignore');
    const rules = await readFile(ignoreFile, 'utf8').catch(orIfMissing(''));
    // One that was there already is the user's, and stays in git.
    if (!rules.includes(IGNORED)) await appendFile(ignoreFile, (rules ? '\n' : '/.gitignore\n') + IGNORED);
    const old = pages.filter((page) => page < pageOf(midnight(now, -DAYS_KEPT)));
    await Promise.all(old.map((page) => rm(path.join(this.folder, page), { force: true })));
  }
}
