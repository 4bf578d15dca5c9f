// Which children are the rows of a list: those of a collection, and like siblings anywhere.
import { isControl } from '../../screen.js';
import { around } from '../rects.js';
import { find, ungrouped, viewOf, type View } from '../view.js';
import { nameAsRow } from './controls.js';
import { isItems } from './items.js';
import { rowsAmong } from './likeness.js';
import { isCutOff, itemsOf, joined, type Item, type Shape } from './siblings.js';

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
  const isParent = (child: View) => child.children.length > 0;
  if (children.findIndex(isParent) === children.findLastIndex(isParent)) return joined(children, shape);
  const items = itemsOf(children, shape);
  return gather(items, rowsAmong(items));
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
  const line = only && !second && isItems(only) && only.children.length === 1 ? only.children[0] : undefined;
  if (line) return line;
  const children = ungrouped(parts);
  children.forEach(nameAsRow);
  // A view that is both a row and a control gives its id to the control alone.
  const id = children.some((child) => child.id === view.id) ? undefined : view.id;
  return viewOf('row', view.bounds, { children, id, clip: view.clip });
}
