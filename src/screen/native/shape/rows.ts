// Which children are the rows of a list: those of a collection, and like siblings anywhere.
import { isControl } from '../../screen.js';
import { areSideBySide, around, bottom, SLACK } from '../rects.js';
import { find, isWords, ungrouped, viewOf, type View } from '../view.js';
import { nameAsRow } from './controls.js';
import { withoutLoneGroup } from './groups.js';
import { isItems } from './items.js';

type Shape = (view: View) => View[];

/** A child, and what was left of it once shaped. */
interface Item {
  view: View;
  parts: View[];
  /** Its place among those that were left anything. */
  at: number;
}

/** Fewer plain pairs than this are labels with their amounts, as under a bill. */
const MANY_PAIRS = 6;

function itemsOf(children: View[], shape: Shape): Item[] {
  const items: Item[] = [];
  for (const view of children) {
    const parts = shape(view);
    if (parts.length) items.push({ view, parts, at: items.length });
  }
  return items;
}

/** `flatMap`, which takes several times as long. */
function joined(children: View[], shape: Shape): View[] {
  const all: View[] = [];
  for (const child of children) for (const part of shape(child)) all.push(part);
  return all;
}

export function rowsOf(collection: View, shape: Shape): View[] {
  const items = withoutRims(itemsOf(collection.children, shape));
  const someTakeTaps = items.some(({ parts }) => find(parts, isControl));
  const hasCells = items.some(({ view }) => view.kind === 'Cell');
  for (const item of items) if (someTakeTaps && isSectionTitle(item) && item.parts[0]) item.parts[0].role = 'heading';
  const isRow = ({ view, parts }: Item) => {
    if (parts.length === 1 && ['heading', 'spinner'].includes(parts[0]?.role ?? '')) return false;
    return hasCells ? view.kind === 'Cell' : true;
  };
  const listed = gather(items, new Set(items.filter(isRow)));
  for (const list of listed) if (list.role === 'list') list.id ??= collection.id;
  return listed;
}

/** The wordless rim of a row, when too thin to be matched with another look at it, would count as one row more. */
function withoutRims(items: Item[]): Item[] {
  const isRim = ({ view, parts }: Item, beside?: Item) =>
    beside &&
    view.bounds.height < beside.view.bounds.height / 10 &&
    isCutOff(view) &&
    !find(parts, ({ name }) => name !== '');
  const last = items.length - 1;
  return items.filter(
    (item, at) => !(at === 0 && isRim(item, items[1])) && !(at === last && isRim(item, items[at - 1])),
  );
}

/** One text that takes no tap, among rows that do. A row that is cut off may only look like that. */
function isSectionTitle({ view, parts: [only, second] }: Item): boolean {
  if (second || only?.role !== 'text' || view.kind === 'Cell') return false;
  return /title|header|section/i.test(`${only.id} ${view.id}`) && (only.id === 'title' || !isCutOff(view));
}

export function inLists(children: View[], shape: Shape): View[] {
  if (children.filter((child) => child.children.length > 0).length < 2) return joined(children, shape);
  const items = itemsOf(children, shape);
  const runs = new Map<string, Item[]>();
  for (const item of items) {
    const key = item.view.children.length ? likenessOf(item) : undefined;
    if (key && !runs.get(key)?.push(item)) runs.set(key, [item]);
  }
  const followsItsLike = (run: Item[]) => run.some((item, at) => item.at - 1 === run[at - 1]?.at);
  const rows = new Set([...runs.values()].filter((run) => followsItsLike(run) && isRunOfRows(run)).flat());
  if (rows.size === 0) return items.flatMap(({ parts }) => parts);
  // A row with a badge more, or one that is cut off and has lost some of its parts, is still one of them.
  const frames = new Set([...rows].map(frameOf));
  const hasRowBeside = (at: number) => [items[at - 1], items[at + 1]].some((item) => item && rows.has(item));
  const fits = (item: Item, at: number) => frames.has(frameOf(item)) && hasRowBeside(at) && isVariant(item, rows);
  return gather(items, new Set([...rows, ...items.filter(fits)]));
}

function frameOf({ view }: Item): string {
  return `${view.kind} ${view.role} ${view.bounds.width} ${view.id?.replace(/\d+/g, '')}`;
}

function isVariant(item: Item, rows: Set<Item>): boolean {
  if (rows.has(item) || item.view.id || isCutOff(item.view)) return true;
  return likenessOf(item) !== undefined && (item.view.role === 'button' || !isPair(item));
}

function isCutOff({ bounds, clip }: View): boolean {
  return bounds.y <= clip.y + SLACK || bottom(bounds) >= bottom(clip) - SLACK;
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

/** Puts each unbroken run of rows in a list. */
function gather(items: Item[], rows: Set<Item>): View[] {
  const all: View[] = [];
  let list: View | undefined;
  for (const item of items) {
    if (!rows.has(item)) {
      list = undefined;
      for (const part of item.parts) all.push(part);
      continue;
    }
    if (!list) all.push((list = viewOf('list', item.view.bounds, { clip: item.view.clip, kind: 'rows' })));
    list.children.push(rowOf(item));
  }
  for (const each of all) if (each.kind === 'rows') each.bounds = around(each.children);
  return all;
}

function rowOf({ view, parts }: Item): View {
  const [only, second] = parts;
  const [line, another] = only && !second && isItems(only) ? only.children : [];
  if (line && !another) return line;
  const children = ungrouped(parts);
  children.forEach(nameAsRow);
  // A view that is both a row and a control gives its id to the control alone.
  const id = children.some((child) => child.id === view.id) ? undefined : view.id;
  return viewOf('row', view.bounds, { children, id, clip: view.clip });
}
