import { isDeepStrictEqual } from 'node:util';
import { type Direction, type Point } from '../../core/geometry.js';
import type { ScreenNode, ScreenSource } from '../../screen/screen.js';
import { contains, flatten } from '../stroke.js';

interface Attempt {
  nodes: ScreenNode[];
  from: Point;
  direction: Direction;
}

/**
 * Remembers the scrolls that moved nothing, so that an area whose ends are a guess is not tried again. Any change of
 * the screen makes it forget, because a list may have grown.
 */
export class Ends {
  #attempts: Attempt[] = [];

  tried({ nodes }: ScreenSource, from: Point, direction: Direction): void {
    this.#attempts.push({ nodes, from, direction });
  }

  forget(): void {
    this.#attempts = [];
  }

  /** The screen without the guesses that have proved wrong. */
  correct(screen: ScreenSource): ScreenSource {
    const isUnchanged = ({ nodes }: Attempt) => !screen.moving && isDeepStrictEqual(nodes, screen.nodes);
    this.#attempts = this.#attempts.filter(isUnchanged);
    if (this.#attempts.length === 0) return screen;
    const nodes = structuredClone(screen.nodes);
    for (const { from, direction } of this.#attempts) {
      // A stroke that the inner area has no use for goes to those around it, so all of them are at their end.
      for (const { scroll, bounds } of flatten(nodes)) {
        if (scroll?.isGuess && contains(bounds, from)) scroll.more = scroll.more.filter((way) => way !== direction);
      }
    }
    return { ...screen, nodes };
  }
}
