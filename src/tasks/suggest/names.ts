// Names in flows are patterns, and here they are compared with each other, with no screen to fill them in.
import { WILDCARD_SIGNS } from '../../agent/titles.js';
import { escapeRegExp, normalize, printable } from '../../core/text.js';
import { parts, type Pattern } from '../../screen/pattern.js';
import type { Target } from '../../screen/target.js';
import { NUMBER } from '../../screen/values/numbers.js';

type Named = Pick<Target, 'role' | 'name'>;

const signOf = (slot: string) => (Object.hasOwn(WILDCARD_SIGNS, slot) ? WILDCARD_SIGNS[slot] : undefined);

export const oneLine = (text: string) => printable(text).replace(/\s+/g, ' ').trim();

/** As a person reads it: a wildcard is a sign, and a var keeps its name. */
export function shown(pattern: Pattern): string {
  const pieces = parts(pattern).map((part) => ('text' in part ? part.text : (signOf(part.slot) ?? `{{${part.slot}}}`)));
  return oneLine(pieces.join(''));
}

export function labelOf({ role, name }: Named): string {
  return name ? `${role} "${shown(name)}"` : `${role} with no name`;
}

/** Whether it is only data, as `{{product}}` is. */
export function isData(pattern: Pattern): boolean {
  const all = parts(pattern);
  return all.length > 1 && all.every((part) => 'slot' in part || !/[\p{L}\p{N}]/u.test(part.text));
}

function covers(pattern: Pattern, other: Pattern): boolean {
  const sources = parts(normalize(pattern).trim()).map((part) => {
    if ('text' in part) return escapeRegExp(part.text);
    return part.slot === '#' ? `(?:${NUMBER}|#)` : '.*';
  });
  return new RegExp(`^${sources.join('')}$`, 'iu').test(normalize(shown(other)));
}

/** Data is like other data only, or a tap on `{{product}}` would count for every button. */
export function areAlike(a: Pattern, b: Pattern): boolean {
  if (isData(a) || isData(b)) return isData(a) && isData(b);
  return covers(a, b) || covers(b, a);
}

export function isSame(a: Named, b: Named): boolean {
  return a.role === b.role && areAlike(a.name, b.name);
}

/** Numbers the names that come more than once. */
export function namer(numbered: (name: string, number: number) => string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = numbered(wanted, number);
    taken.add(name);
    return name;
  };
}

/** The item with the highest score above zero. The first wins a tie. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item | undefined {
  const scores = items.map(scoreOf);
  const top = Math.max(0, ...scores);
  return top > 0 ? items[scores.indexOf(top)] : undefined;
}
