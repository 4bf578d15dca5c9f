import { isDeepStrictEqual } from 'node:util';
import type { Direction, Rect } from '../../core/geometry.js';
import { flatten, type ScreenNode, type ScreenSource } from '../../screen/screen.js';
import { coincide } from './units.js';

/**
 * Remembers the scrolls that moved nothing, so that an area whose ends are a guess is not tried again. Any change of
 * the screen makes it forget, because a list may have grown.
 */
export class Ends {
  #nodes: ScreenNode[] = [];
  #attempts: { area: Rect; direction: Direction }[] = [];

  /** `screen` is as it was before the scroll. */
  tried(screen: ScreenSource, area: Rect, direction: Direction): void {
    this.#see(screen);
    this.#attempts.push({ area, direction });
  }

  forget(): void {
    this.#attempts = [];
  }

  /** The screen without the guesses that have proved wrong. */
  correct(screen: ScreenSource): ScreenSource {
    this.#see(screen);
    if (this.#attempts.length === 0) return screen;
    const nodes = structuredClone(screen.nodes);
    for (const { area, direction } of this.#attempts) {
      const scroll = flatten(nodes).findLast(
        (node) => node.scroll?.more.includes(direction) && coincide(node.bounds, area),
      )?.scroll;
      if (scroll?.isGuess) scroll.more = scroll.more.filter((way) => way !== direction);
    }
    return { ...screen, nodes };
  }

  #see({ nodes, moving }: ScreenSource): void {
    if (moving || !isDeepStrictEqual(nodes, this.#nodes)) this.forget();
    this.#nodes = nodes;
  }
}
