import type { Cited, Leaf, Scalar, Shape } from '../../core/shape.js';
import { normalize } from '../../core/text.js';
import type { Path } from '../../model/output/schema.js';

export type CitedLeaf = Extract<Cited, { kind: 'leaf' }>;

export function isLeaf(shape: Shape): shape is Shape & Leaf {
  return ['string', 'number', 'boolean', 'date', 'enum'].includes(shape.kind);
}

/** What one row gives. A record is read as a list of keys and values. */
export function itemShapeOf(shape: Extract<Shape, { kind: 'list' | 'record' }>): Shape {
  return shape.kind === 'list' ? shape.item : { kind: 'object', fields: { key: shape.key, value: shape.value } };
}

export function itemsOf(cited: Cited): Cited[] {
  if (cited.kind === 'record') return cited.entries.map((fields) => ({ kind: 'object', fields }));
  return cited.kind === 'list' ? cited.items : [];
}

/** The parts of a value, one level down. The option of a union has no key of its own. */
function childrenOf(cited: Cited): [Path, Cited][] {
  switch (cited.kind) {
    case 'leaf':
    case 'missing':
      return [];
    case 'list':
    case 'record':
      return itemsOf(cited).map((item, at) => [[at], item]);
    case 'object':
      return Object.entries(cited.fields).map(([key, field]) => [[key], field]);
    case 'union':
      return [[[], cited.value]];
  }
}

export function leavesOf(cited: Cited, path: Path = []): (CitedLeaf & { path: Path })[] {
  if (cited.kind === 'leaf') return [{ ...cited, path }];
  return childrenOf(cited).flatMap(([keys, child]) => leavesOf(child, [...path, ...keys]));
}

/** Models write a plain space or quote where the screen has a fancy one. */
export function isSameScalar(a: Scalar | undefined, b: Scalar): boolean {
  return typeof a === 'string' && typeof b === 'string' ? normalize(a).trim() === normalize(b).trim() : a === b;
}

/** Whether two outputs are equal, whatever they cite. */
export function isSameValue(a: Cited, b: Cited): boolean {
  if (a.kind === 'leaf' && b.kind === 'leaf') return isSameScalar(a.value, b.value);
  const ours = childrenOf(a);
  const theirs = new Map(childrenOf(b).map(([keys, child]) => [keys[0], child]));
  const isShared = ([keys, child]: [Path, Cited]) => {
    const other = theirs.get(keys[0]);
    return other !== undefined && isSameValue(child, other);
  };
  return a.kind === b.kind && ours.length === theirs.size && ours.every(isShared);
}
