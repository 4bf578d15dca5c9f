import { KEPT_UNPACKED, pack } from '../../core/pack.js';
import type { Move } from './move.js';

/** A goal's moves. Each has two screens, so all but the latest are packed, and changes to those are not kept. */
export class Trail {
  readonly #older: (() => Move)[] = [];
  readonly #latest: Move[] = [];

  constructor(moves: Iterable<Move> = []) {
    for (const move of moves) this.push(move);
  }

  get length(): number {
    return this.#older.length + this.#latest.length;
  }

  at(index: number): Move | undefined {
    const at = index < 0 ? index + this.length : index;
    return this.#older[at]?.() ?? this.#latest[at - this.#older.length];
  }

  push(move: Move): void {
    this.#latest.push(move);
    this.#older.push(...this.#latest.splice(0, this.#latest.length - KEPT_UNPACKED).map(pack));
  }

  some(test: (move: Move) => boolean): boolean {
    for (const move of this) if (test(move)) return true;
    return false;
  }

  *[Symbol.iterator](): Iterator<Move> {
    for (const unpack of this.#older) yield unpack();
    yield* this.#latest;
  }
}
