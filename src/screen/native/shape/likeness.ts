// React Native, Compose and Flutter have no list class, so their rows are known by looking alike.
import { isControl } from '../../screen.js';
import { areSideBySide, SLACK } from '../rects.js';
import { isWords, ungrouped, type View } from '../view.js';
import { withoutLoneGroup } from './groups.js';
import { isCutOff, joined, type Item } from './siblings.js';

/** Fewer plain pairs than this are labels with their amounts, as under a bill. */
const MANY_PAIRS = 6;

export function rowsAmong(items: Item[]): Set<Item> {
  const runs = new Map<string, Item[]>();
  for (const item of items) {
    const key = item.view.children.length ? likenessOf(item) : undefined;
    if (key && !runs.get(key)?.push(item)) runs.set(key, [item]);
  }
  const followsItsLike = (run: Item[]) => run.some((item, at) => item.at - 1 === run[at - 1]?.at);
  const rows = new Set([...runs.values()].filter((run) => followsItsLike(run) && isRunOfRows(run)).flat());
  if (rows.size === 0) return rows;
  // A row with a badge more, or one that is cut off and has lost some of its parts, is still one of them.
  const frames = new Set([...rows].map(frameOf));
  const hasRowBeside = (at: number) => [items[at - 1], items[at + 1]].some((item) => item && rows.has(item));
  const fits = (item: Item, at: number) => frames.has(frameOf(item)) && hasRowBeside(at) && isVariant(item, rows);
  return new Set([...rows, ...items.filter(fits)]);
}

function frameOf({ view }: Item): string {
  return `${view.kind} ${view.role} ${view.bounds.width} ${view.id?.replace(/\d+/g, '')}`;
}

function isVariant(item: Item, rows: Set<Item>): boolean {
  if (rows.has(item) || item.view.id || isCutOff(item.view)) return true;
  return likenessOf(item) !== undefined && (item.view.role === 'button' || !isPair(item));
}

function thingsIn({ parts }: Item): View[] {
  return joined(ungrouped(parts), (part) => (isControl(part) ? [part, ...part.children] : [part]));
}

/** Equal for siblings that could be rows of one list. Fields under their labels make a form, however alike they look. */
function likenessOf(item: Item): string | undefined {
  const { view, parts } = item;
  if (view.layer || (view.role !== 'group' && view.role !== 'button') || parts.length > 12) return undefined;
  const things = thingsIn(item);
  const fields = things.filter(({ role }) => role === 'field').length;
  if (things.length < 2 || (fields && things.length - fields < 3) || !things.some(isWords)) return undefined;
  if (things.some(({ role }) => role === 'area' || role === 'tab')) return undefined;
  if (!view.id && view.role === 'group' && isBlockOfPairs(parts)) return undefined;
  const roles = new Set(things.map(({ role }) => role));
  return `${view.kind} ${Math.round(view.bounds.width / (2 * SLACK))} ${[...roles].join()}`;
}

/** A part of a bill, such as its totals. */
function isBlockOfPairs(parts: View[]): boolean {
  const lines = withoutLoneGroup(parts);
  return lines.length > 1 && lines.every(({ role, children }) => role === 'group' && arePair(children));
}

function isPair(item: Item): boolean {
  return arePair(thingsIn(item));
}

function arePair([label, amount, third]: View[]): boolean {
  return !third && label?.role === 'text' && amount?.role === 'text' && areSideBySide(label.bounds, amount.bounds);
}

function isRunOfRows(run: Item[]): boolean {
  const [first, second] = run;
  if (!first || !second) return false;
  const shareId = first.view.id !== undefined && frameOf(first) === frameOf(second);
  return shareId || run.length >= MANY_PAIRS || !run.every(isPair);
}
