// Questions about widgets that both platforms ask.
import { flatten } from './xml.js';

export function textsOf(widget) {
  return flatten(widget).filter(({ kind }) => kind === 'text');
}

export function wordsOf(widget, separator = ' ') {
  return (
    textsOf(widget)
      .map(({ text }) => text)
      .join(separator) || undefined
  );
}

/** The widgets inside, without the layouts that only arrange them. */
export function partsOf({ children = [] }) {
  const isLayout = ({ kind, isTappable, label, depth }) => kind === 'group' && !isTappable && !label && !depth;
  return children.flatMap((child) => (isLayout(child) ? partsOf(child) : [child]));
}

/** A scroller that holds one list and at most a loading note is that list. Gives its rows, and the note. */
export function asList(scroller) {
  const parts = partsOf(scroller);
  const lists = parts.filter(({ kind }) => kind === 'list');
  const others = parts.filter(({ kind }) => kind !== 'list');
  if (others.length > 0 && others.every(({ kind }) => kind === 'row') && lists.length === 0) return others;
  const isNote = others.length === 0 || (others.length <= 2 && others.some(({ kind }) => kind === 'progress'));
  return lists.length === 1 && isNote ? parts.flatMap((it) => (it.kind === 'list' ? partsOf(it) : [it])) : undefined;
}

/** The dialog or sheet in front. */
export function modalOf({ overlays = [] }) {
  return overlays.findLast(({ kind }) => kind !== 'toast');
}

/** The option of a wheel that lies this many places from the chosen one. */
export function neighbourOf({ options, value }, places) {
  return options[options.indexOf(value) + places];
}

/** Wraps a node `depth` times, as the views of React Native do. */
export function nested(node, depth, wrap) {
  return depth > 0 ? wrap(nested(node, depth - 1, wrap)) : node;
}
