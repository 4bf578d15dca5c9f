import { lstat, readdir, rm, unlink } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod/v4';
import type { FilePayload } from '../../core/files.js';
import { hashOf, readPlainFile, writePrivately } from './disk.js';
import { damaged, parseChat, type StoredChat } from './format.js';

const CHAT_ID = /^[\w-]{1,64}$/;
const PICTURE_NAME = /^[\da-f]{24}\.jpg$/;

const filesShape = z.array(z.object({ name: z.string(), mimeType: z.string().optional(), base64: z.string() }));

export function isChatId(name: string): boolean {
  return CHAT_ID.test(name);
}

export function pictureNameOf(jpeg: Buffer): string {
  return `${hashOf(jpeg)}.jpg`;
}

/** The files of one chat. No name that comes from outside becomes part of a path unchecked. */
export class ChatFolder {
  readonly file: string;
  readonly #id: string;
  readonly #path: string;

  constructor(root: string, id: string) {
    if (!isChatId(id)) throw new RangeError(`A chat's id has only letters, digits, "-" and "_", and at most 64.`);
    this.#id = id;
    this.#path = path.join(root, id);
    this.file = path.join(this.#path, 'chat.json');
  }

  /** Undefined for a folder that holds no chat. */
  async read(): Promise<StoredChat | undefined> {
    const content = await readPlainFile(this.file);
    const stored = content && parseChat(content.toString());
    if (stored && stored.chat.id !== this.#id) throw damaged('its id is not the name of its folder');
    return stored;
  }

  write(stored: StoredChat): Promise<void> {
    return writePrivately(this.file, JSON.stringify(stored));
  }

  remove(): Promise<void> {
    return rm(this.#path, { recursive: true, force: true });
  }

  /** One that is there already is written again, so that its age counts from its last use. */
  writePicture(jpeg: Buffer): Promise<void> {
    return writePrivately(path.join(this.#pictures, pictureNameOf(jpeg)), jpeg);
  }

  async picture(name: string): Promise<Buffer | undefined> {
    return PICTURE_NAME.test(name) ? readPlainFile(path.join(this.#pictures, name)) : undefined;
  }

  /** A picture is known for one of ours by a name that is the hash of its content. */
  async removePicturesBefore(oldest: number): Promise<void> {
    if (!(await lstat(this.#pictures).catch(() => undefined))?.isDirectory()) return;
    for (const name of await readdir(this.#pictures)) {
      const file = path.join(this.#pictures, name);
      const stats = await lstat(file);
      const jpeg = stats.isFile() && stats.mtimeMs < oldest ? await this.picture(name) : undefined;
      if (jpeg && pictureNameOf(jpeg) === name) await unlink(file);
    }
  }

  /** Not under their own names, by which Playwright could take one for a spec. */
  writeFiles(task: string, files: FilePayload[]): Promise<void> {
    const listed = files.map(({ name, mimeType, buffer }) => ({ name, mimeType, base64: buffer.toString('base64') }));
    return writePrivately(this.#filesOf(task), JSON.stringify(listed));
  }

  async files(task: string): Promise<FilePayload[]> {
    const content = await readPlainFile(this.#filesOf(task));
    const listed = content ? filesShape.parse(JSON.parse(content.toString())) : [];
    return listed.map(({ base64, ...file }) => ({ ...file, buffer: Buffer.from(base64, 'base64') }));
  }

  get #pictures(): string {
    return path.join(this.#path, 'pictures');
  }

  #filesOf(task: string): string {
    return path.join(this.#path, 'files', `${hashOf(task)}.json`);
  }
}
