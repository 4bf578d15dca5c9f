import { randomUUID } from 'node:crypto';
import { link, lstat, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { shortHash } from '../../core/digest.js';
import { ConfigError, messageOf } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { shownPath } from '../../flows/store/names.js';
import { DRAFT, makeFolder, replaceFile } from '../../flows/store/replace.js';

/** Who writes, among all who may name the same file. */
export interface Owner {
  title: string;
  /** A folder that the processes of one run share, and no other run does. It records whose each file is. */
  claimsDir: string;
}

export function cannotWrite(option: string, file: string, cause: unknown): ConfigError {
  return new ConfigError(
    `The option ${option} names ${shownPath(file)}, which cannot be written: ${messageOf(cause)}\n` +
      'Give a path that can be, or remove the option.',
    { cause },
  );
}

/** A file that an option names. */
export class Place {
  readonly file: string;
  readonly #option: string;
  readonly #owner: Owner;
  readonly #claim: string;

  constructor(option: string, file: string, owner: Owner) {
    this.file = file;
    this.#option = option;
    this.#owner = owner;
    this.#claim = path.join(owner.claimsDir, shortHash(file));
  }

  get isJson(): boolean {
    return path.extname(this.file).toLowerCase() === '.json';
  }

  /** Proves that it can be written, makes it this owner's for the run, and removes what it held. */
  async take(): Promise<void> {
    await this.#explained(() => this.#probe());
    // Where the run's folder is read-only, files are written unguarded.
    await this.#stake().catch(() => {});
    const rival = await this.#rival();
    if (rival)
      throw new ConfigError(
        `The option ${this.#option} names ${shownPath(this.file)}, which ${quote(rival)} writes in this run too. ` +
          "Put {test} in the path, which stands for each test's name.",
      );
    await this.#explained(() => this.#remove());
  }

  /** Removes what an earlier run left, unless the file is another's by now. */
  async forget(): Promise<void> {
    if (!(await this.#rival())) await this.#remove().catch(() => {});
  }

  write(text: string): Promise<void> {
    return this.#explained(() => replaceFile(this.file, text, ownDraft()));
  }

  async #probe(): Promise<void> {
    const draft = this.file + ownDraft();
    await makeFolder(path.dirname(this.file));
    await writeFile(draft, '');
    await rm(draft);
  }

  /** A link is made whole or not at all, and only by the first to try. */
  async #stake(): Promise<void> {
    const draft = this.#claim + ownDraft();
    await makeFolder(this.#owner.claimsDir);
    await writeFile(draft, this.#owner.title);
    await link(draft, this.#claim).finally(() => rm(draft));
  }

  async #rival(): Promise<string | undefined> {
    const holder = await readFile(this.#claim, 'utf8').catch(() => undefined);
    return holder === this.#owner.title ? undefined : holder;
  }

  async #remove(): Promise<void> {
    const found = await lstat(this.file).catch(() => undefined);
    if (found && !found.isFile()) throw new Error(`it is ${found.isDirectory() ? 'a folder' : 'not a plain file'}.`);
    await rm(this.file, { force: true });
  }

  #explained(work: () => Promise<void>): Promise<void> {
    return work().catch((error: unknown) => Promise.reject(cannotWrite(this.#option, this.file, error)));
  }
}

/** Repeats of one test may write the same file at once. */
function ownDraft(): string {
  return `.${randomUUID().slice(0, 8)}${DRAFT}`;
}
