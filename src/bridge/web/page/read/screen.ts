// The last pass: keeps the drafts that are in sight, and finds where a finger reaches each.
import type { Point, Rect } from '../../../../core/geometry.js';
import { isContainer, type ScreenNode, type ScreenSource } from '../../../../screen/screen.js';
import { viewport } from '../dom/boxes.js';
import { topmostAt } from './covers.js';
import type { Draft } from './draft.js';
import { reach } from './reach.js';
import { tidy } from './tidy.js';
import { readDocument } from './walk.js';

export interface Reading {
  source: ScreenSource;
  elementAt(point: Point): Element | undefined;
}

/** Left out when empty or false, unlike a value and `checked`, of which that is worth saying. */
const FLAGS = ['hint', 'id', 'selected', 'disabled', 'focused', 'secure', 'invalid'] as const;
const FACTS = ['value', 'checked', 'options', 'range', 'scroll'] as const;

export function readScreen(): Reading {
  // No two nodes share a point, so that a point says which was meant.
  const elements = new Map<string, Element>();
  const keyOf = ({ x, y }: Point) => `${Math.round(x)},${Math.round(y)}`;

  const show = (draft: Draft): ScreenNode[] => {
    const children = draft.children.flatMap(show);
    if (children.length === 0 && isContainer(draft) && draft.role !== 'area') return [];
    const { seen, point } = reach(draft, (each) => elements.has(keyOf(each)));
    if (!seen && children.length === 0) return [];
    if (point && !elements.has(keyOf(point))) elements.set(keyOf(point), draft.control ?? draft.element);
    return [{ ...nodeOf(draft), ...(point && { point }), ...(children.length > 0 && { children }) }];
  };

  const { width, height } = viewport();
  const nodes = tidy(readDocument(document, viewport())).flatMap(show);
  return {
    source: { size: { width, height }, nodes },
    elementAt: (point) => elements.get(keyOf(point)) ?? topmostAt(point),
  };
}

function nodeOf(draft: Draft): ScreenNode {
  const keys = [...FLAGS.filter((key) => draft[key]), ...FACTS.filter((key) => draft[key] !== undefined)];
  const details = Object.fromEntries(keys.map((key) => [key, draft[key]]));
  return { role: draft.role, name: draft.name, ...details, bounds: rounded(draft.bounds) };
}

function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
