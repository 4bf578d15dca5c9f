import { readdir } from 'node:fs/promises';
import { messageOf } from '../../core/errors.js';
import type { FilePayload } from '../../core/files.js';
import type { Retention } from '../../core/settings.js';
import { count, printable } from '../../core/text.js';
import { shownPath } from '../../flows/store/names.js';
import { ChatFolder, isChatId, pictureNameOf } from './chat-folder.js';
import { Claims } from './claims.js';
import { makeIgnoredFolder } from './disk.js';
import type { StoredChat } from './format.js';

export { CHAT_VERSION, type Script, type StoredChat } from './format.js';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** A chat that this process may write. */
interface Held {
  folder: ChatFolder;
  /** Its writes, one after another. It never rejects. */
  queue: Promise<void>;
  /** Why nothing more is written of it. */
  closed?: 'removed' | 'foreign';
  /** What the next write will write, until that begins. */
  unwritten?: StoredChat;
}

/**
 * The chats of one folder. Each is written by one process only, which holds it until `close`. A write that fails is a
 * warning, since a full disk is no reason to stop a goal.
 */
export class ChatStore {
  readonly #root: string;
  readonly #claims: Claims;
  readonly #tell: (warning: string) => void;
  readonly #warnings = new Set<string>();
  readonly #held = new Map<string, Held>();
  readonly #loaded: StoredChat[] = [];
  #isClosed = false;
  #sweeper: NodeJS.Timeout | undefined;

  /** Takes the chats that no other process has, and removes pictures that are older than the retention, now and hourly. */
  static async open(folder: string, retention: Retention, warn = toTerminal): Promise<ChatStore> {
    const store = new ChatStore(await makeIgnoredFolder(folder), warn);
    await store.#takeAll();
    if (retention === 'off') return store;
    await store.#sweep(retention);
    store.#sweeper = setInterval(() => void store.#sweep(retention), HOUR).unref();
    return store;
  }

  private constructor(root: string, warn: (warning: string) => void) {
    this.#root = root;
    this.#claims = new Claims(root);
    this.#tell = warn;
  }

  /** The chats as they were at `open`, the oldest first. */
  load(): StoredChat[] {
    return this.#loaded.toSorted((a, b) => a.chat.created.localeCompare(b.chat.created));
  }

  /** Calls that come while the disk is busy make one write, of the last. It never rejects, so it need not be awaited. */
  write(stored: StoredChat): Promise<void> {
    const held = this.#hold(stored.chat.id);
    const isQueued = held.unwritten !== undefined;
    held.unwritten = stored;
    if (isQueued) return held.queue;
    return this.#enqueue(stored.chat.id, (folder) => {
      const latest = held.unwritten ?? stored;
      held.unwritten = undefined;
      return folder.write(latest);
    });
  }

  /** What is still written for it afterwards is dropped. */
  async remove(id: string): Promise<void> {
    const held = this.#held.get(id);
    await held?.queue;
    if (!held || held.closed === 'foreign') return;
    held.closed = 'removed';
    await held.queue;
    await held.folder.remove();
  }

  /** Returns its name, by which it can be asked for at once. Equal pictures share one. */
  addPicture(chat: string, jpeg: Buffer): string {
    void this.#enqueue(chat, (folder) => folder.writePicture(jpeg));
    return pictureNameOf(jpeg);
  }

  /** Undefined where there is none, as after the retention. */
  async picture(chat: string, name: string): Promise<Buffer | undefined> {
    return (await this.#settled(chat))?.picture(name);
  }

  async keepFiles(chat: string, task: string, files: FilePayload[]): Promise<void> {
    if (files.length) await this.#enqueue(chat, (folder) => folder.writeFiles(task, files));
  }

  async files(chat: string, task: string): Promise<FilePayload[]> {
    return (await this.#settled(chat))?.files(task) ?? [];
  }

  /** Finishes the writes, and lets other processes have the chats. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    await Promise.all([...this.#held.values()].map(({ queue }) => queue));
    await this.#claims.release();
  }

  async #takeAll(): Promise<void> {
    const entries = await readdir(this.#root, { withFileTypes: true });
    const ids = entries.filter((entry) => entry.isDirectory() && isChatId(entry.name)).map(({ name }) => name);
    const free = await this.#claims.take(ids);
    if (free.length < ids.length)
      this.#warn(
        `Left out: ${count(ids.length - free.length, 'chat')} that another live page of this project has open.`,
      );
    for (const id of free) {
      const folder = new ChatFolder(this.#root, id);
      const stored = await folder.read().catch((error: unknown) => {
        this.#warn(`Left out: the chat ${shownPath(folder.file)}. ${messageOf(error)}`);
      });
      if (!stored) continue;
      this.#loaded.push(stored);
      this.#held.set(id, { folder, queue: Promise.resolve() });
    }
  }

  async #sweep(days: number): Promise<void> {
    for (const id of this.#held.keys())
      await this.#enqueue(id, (folder) => folder.removePicturesBefore(Date.now() - days * DAY));
  }

  #hold(id: string): Held {
    const known = this.#held.get(id);
    if (known) return known;
    const held: Held = { folder: new ChatFolder(this.#root, id), queue: Promise.resolve() };
    this.#held.set(id, held);
    if (!this.#isClosed)
      held.queue = this.#claimNew(id, held.folder).catch((error: unknown) => {
        held.closed = 'foreign';
        this.#warnOfLoss(held, error);
      });
    return held;
  }

  async #claimNew(id: string, folder: ChatFolder): Promise<void> {
    const [free] = await this.#claims.take([id]);
    if (!free || (await folder.read())) throw new Error('Another chat has this id.');
  }

  #enqueue(id: string, work: (folder: ChatFolder) => Promise<void>): Promise<void> {
    const held = this.#hold(id);
    if (this.#isClosed) return held.queue;
    return (held.queue = held.queue
      .then(() => (held.closed ? undefined : work(held.folder)))
      .catch((error: unknown) => this.#warnOfLoss(held, error)));
  }

  async #settled(id: string): Promise<ChatFolder | undefined> {
    const held = this.#held.get(id);
    await held?.queue;
    return held?.closed ? undefined : held?.folder;
  }

  /** By its code where it has one, since the message would differ for each picture. */
  #warnOfLoss({ folder }: Held, error: unknown): void {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    this.#warn(`Not all of the chat ${shownPath(folder.file)} could be written: ${cause}`);
  }

  #warn(warning: string): void {
    if (!this.#warnings.has(warning)) this.#tell(warning);
    this.#warnings.add(warning);
  }
}

function toTerminal(warning: string): void {
  process.stderr.write(`${printable(warning)}\n`);
}
