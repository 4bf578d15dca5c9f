import type { Marks, Picture } from '../core/record.js';
import { pictureHash, render, shrink } from '../drive/picture.js';

/** Bytes. A step has 60 KB for its screenshot, the player's copy of it in base64, and its texts. */
const HEAVIEST = 21_000;

/** A picture in the two forms that reports hold. */
export interface Print {
  /** The player draws the marks by itself. */
  plain: Buffer;
  marked: Buffer;
}

export async function develop(picture: Picture, marks: Marks | undefined): Promise<Print> {
  const print = async (drawn?: Marks) => shrink(await render(picture, drawn), HEAVIEST);
  const [plain, marked] = await Promise.all([print(), print(marks)]);
  return { plain, marked };
}

/** One test's pictures, each kept once. */
export class Album {
  /** Without their marks, by the name of their attachment. */
  readonly pictures = new Map<string, Buffer>();
  readonly #names = new Map<string, string>();

  /** Returns the name under which it is kept, which is another one where the same was added before. */
  add(name: string, { plain, marked }: Print): string {
    const hash = pictureHash({ jpeg: marked });
    const earlier = this.#names.get(hash);
    if (earlier) return earlier;
    this.#names.set(hash, name);
    this.pictures.set(name, plain);
    return name;
  }
}
