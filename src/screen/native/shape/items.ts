// The lines of an order or a receipt. They look like any label beside its amount, but for their quantities.
import { areSideBySide, around } from '../rects.js';
import { viewOf, type View } from '../view.js';

const QUANTITY = /^\d+ ?[×x](\s|$)|(^|\s)[×x] ?\d+$|^qty\b/i;
const KIND = 'items';

/** A group that is such a line becomes a list of one row, so that an order of one thing reads like any other. */
export function asItem(pair: View): View {
  const [first, second, third] = pair.children;
  if (third || first?.role !== 'text' || second?.role !== 'text') return pair;
  if (!areSideBySide(first.bounds, second.bounds) || !pair.children.some(({ name }) => QUANTITY.test(name)))
    return pair;
  pair.role = 'row';
  return viewOf('list', pair.bounds, { kind: KIND, clip: pair.clip, children: [pair] });
}

export function isItems(view: View): boolean {
  return view.kind === KIND;
}

/** Makes one list of those that follow each other. */
export function joinItems(siblings: View[]): View[] {
  if (!siblings.some(isItems)) return siblings;
  const all: View[] = [];
  for (const view of siblings) {
    const last = all.at(-1);
    if (last && isItems(last) && isItems(view)) {
      last.children.push(...view.children);
      last.bounds = around([last, view]);
    } else all.push(view);
  }
  return all;
}
