import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Size } from '../../core/geometry.js';
import { type NativeSource, parseSource } from '../../screen/native/index.js';
import type { Display } from './phone.js';
import type { Remote } from './remote.js';
import { inUnits } from './units.js';

/** Two reads that start within a few frames of each other could miss a slow movement. */
const SHORTEST_GAP = 50;
/** How long a helper waits for the screen after one of its own touches. */
const PATIENCE = 2500;

/** Reads page sources. A phone does not say when it is at rest, so that takes two reads that agree. */
export class Reader {
  readonly #remote: Remote;
  readonly #display: Display;
  #last: NativeSource | undefined;
  #lastAt = -Infinity;
  /** Something was done since the last read, which therefore says nothing about rest. */
  #isDisturbed = true;

  constructor(remote: Remote, display: Display) {
    this.#remote = remote;
    this.#display = display;
  }

  /** The screen as it was last seen, which costs no round trip. */
  async latest(): Promise<NativeSource> {
    return this.#last ?? this.read();
  }

  /** The screen at rest, read anew only if something was done since. */
  async current(): Promise<NativeSource> {
    return this.#last && !this.#isDisturbed ? this.#last : this.rest(PATIENCE);
  }

  disturb(): void {
    this.#isDisturbed = true;
  }

  async read(): Promise<NativeSource> {
    const wait = this.#lastAt + SHORTEST_GAP - performance.now();
    if (wait > 0 && !this.#isDisturbed) await sleep(wait);
    this.#lastAt = performance.now();
    const xml = await this.#remote.session.get<string>('/source');
    const { maxDepth, size = this.#last?.size } = this.#display;
    this.#last = inUnits(parseSource(xml, { maxDepth, size }), this.#remote.scale);
    this.#isDisturbed = false;
    return this.#last;
  }

  async rest(patience: number): Promise<NativeSource> {
    const deadline = performance.now() + patience;
    const isAfterAction = this.#isDisturbed;
    let before = (!isAfterAction && this.#last) || (await this.read());
    for (let reads = isAfterAction ? 1 : 0; ; reads++) {
      const now = await this.read();
      const isLate = performance.now() >= deadline;
      // An app that has drawn nothing yet is still, but not ready.
      const isStarting = isAfterAction && now.nodes.length === 0 && !isLate;
      if (isDeepStrictEqual(before, now) && !isStarting) return now;
      // To differ from a read of long ago is not to move.
      if (isLate && reads > 0) return { ...now, moving: true };
      before = now;
    }
  }

  /** The screen once it has come to rest after a touch. */
  settle(): Promise<NativeSource> {
    this.disturb();
    return this.rest(PATIENCE);
  }

  /** Reads until the test holds, and says whether it did in time. */
  async until(test: (screen: NativeSource) => boolean, timeout: number): Promise<boolean> {
    const deadline = performance.now() + timeout;
    while (!test(await this.read())) if (performance.now() >= deadline) return false;
    return true;
  }
}

export function isWide({ width, height }: Size): boolean {
  return width > height;
}
