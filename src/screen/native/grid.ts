import type { Point, Rect } from '../../core/geometry.js';
import { bottom, contains, right } from './rects.js';

/** A thing that spans more cells than this is looked at for every point instead. */
const MOST_CELLS = 256;
/** Of a deeper pile only the top counts, or a source with thousands of controls in one place would take minutes. */
const DEEPEST_PILE = 32;
const STRIDE = 2 ** 12;

function median(numbers: number[]): number {
  return Math.max(1, new Float64Array(numbers).sort()[numbers.length >> 1] ?? 1);
}

export type Grid<T> = (point: Point, test: (thing: T) => boolean) => T[];

/** Finds what lies at a point without looking at everything. A cell is as large as the usual thing. */
export function gridOf<T extends { shown: Rect }>(things: T[]): Grid<T> {
  const width = median(things.map(({ shown }) => shown.width));
  const height = median(things.map(({ shown }) => shown.height));
  const cells = new Map<number, T[]>();
  const large: T[] = [];
  const add = (pile: T[], thing: T) => pile.length < DEEPEST_PILE && pile.push(thing);
  for (const thing of things.toReversed()) {
    const { shown } = thing;
    if ((shown.width / width + 1) * (shown.height / height + 1) > MOST_CELLS) {
      add(large, thing);
      continue;
    }
    for (let row = Math.floor(shown.y / height); row * height < bottom(shown); row++) {
      for (let column = Math.floor(shown.x / width); column * width < right(shown); column++) {
        const pile = cells.get(row * STRIDE + column);
        if (pile) add(pile, thing);
        else cells.set(row * STRIDE + column, [thing]);
      }
    }
  }
  return (point, test) => {
    const near = cells.get(Math.floor(point.y / height) * STRIDE + Math.floor(point.x / width)) ?? [];
    const found: T[] = [];
    for (const thing of near) if (contains(thing.shown, point) && test(thing)) found.push(thing);
    for (const thing of large) if (contains(thing.shown, point) && test(thing)) found.push(thing);
    return found;
  };
}
