// How many digits a keypad says that it has taken.
import { asciiDigits, hasLetter } from '../core/text.js';
import { isReadout, keysAmong } from './keypad.js';
import { flatten, type ScreenNode } from './screen.js';

const ENTERED = /[\p{Nd}•●⬤∙*]/gu;

/** Every count on a screen that may go up with each digit, by what it counts. */
export type Counts = Map<string, number>;

/** All that is written on the screen, but for the keys, which may be shuffled. */
export function textsBesideKeys(nodes: ScreenNode[]): string[] {
  const keys = new Set(flatten(keysAmong(nodes)));
  return nodes.flatMap((node) => (keys.has(node) ? [] : [node.name, node.value ?? ''])).filter(Boolean);
}

/** The marks in its readouts, and the first number of each text such as "2 of 4 digits entered". */
export function countsIn(texts: string[]): Counts {
  const counts: Counts = new Map([['', texts.filter(isReadout).join('').match(ENTERED)?.length ?? 0]]);
  for (const text of texts.filter((each) => !isReadout(each) && hasLetter(each))) {
    const number = /(?<![\d:.,])\d{1,2}(?![\d:]|[.,]\d)/.exec(asciiDigits(text));
    // Only the start of each word, since "1 digit" becomes "2 digits".
    const words = text.match(/(?<!\p{L})\p{L}{1,3}/gu)?.join(' ') ?? '';
    if (number) counts.set(words, Number(number[0]));
  }
  return counts;
}

/** Undefined while nothing has gone up, as on a keypad that only draws its dots. */
export function digitsTaken(start: Counts, now: Counts, tapped: number): number | undefined {
  const rises = [...now].map(([what, count]) => count - (start.get(what) ?? 0));
  const possible = rises.filter((rise) => rise > 0 && rise <= tapped);
  return possible.length ? Math.max(...possible) : undefined;
}
