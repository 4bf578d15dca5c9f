import type { Picture } from '../core/listener.js';
import { pictureHash } from '../drive/picture.js';
import { playerCopyOf } from './print.js';

/** The player's copies are made once the test has ended, but for those of a long test, whose teardown has a time limit. */
const MOST_WAITING = 40;

type Copy = () => Promise<Buffer | undefined>;

/** One test's pictures, each kept once. */
export class Album {
  /** By the hash of the screenshot. */
  readonly #names = new Map<string, string>();
  readonly #byName = new Map<string, Copy>();
  readonly #byPicture = new Map<string, Copy>();

  /** Returns the name under which it is kept, which is another one where the same screenshot was added before. */
  add(name: string, picture: Picture, screenshot: Buffer): string {
    const hash = pictureHash({ jpeg: screenshot });
    const earlier = this.#names.get(hash);
    if (earlier) return earlier;
    this.#names.set(hash, name);
    this.#byName.set(name, this.#copyOf(picture));
    return name;
  }

  /** For the player, by the names of their screenshots. */
  async copies(): Promise<Map<string, Buffer>> {
    const made = await Promise.all([...this.#byName].map(async ([name, copy]) => ({ name, body: await copy() })));
    return new Map(made.flatMap(({ name, body }) => (body ? [[name, body]] : [])));
  }

  #copyOf(picture: Picture): Copy {
    const key = pictureHash(picture) + JSON.stringify(picture.blanks);
    let made: ReturnType<Copy> | undefined;
    const copy = this.#byPicture.get(key) ?? (() => (made ??= playerCopyOf(picture).catch(() => undefined)));
    this.#byPicture.set(key, copy);
    void [...this.#byPicture.values()].at(-1 - MOST_WAITING)?.();
    return copy;
  }
}
