// The last pass: keeps the drafts that are in sight, and finds where a finger reaches each.
import type { Point, Rect } from '../../../../core/geometry.js';
import { isContainer, isControl, type ScreenNode, type ScreenSource } from '../../../../screen/screen.js';
import { viewport } from '../dom/boxes.js';
import { topmostAt } from './covers.js';
import { everyDraft, type Draft } from './draft.js';
import { rowsKnownBySample } from './long-lists.js';
import { serialOf } from './messages.js';
import { reach } from './reach.js';
import { tidy } from './tidy.js';
import { readDocument } from './walk.js';

export interface PageReading {
  source: ScreenSource;
  elementAt(point: Point): Element | undefined;
}

/** Left out when empty or false, unlike a value and `checked`, of which that is worth saying. */
const FLAGS = ['hint', 'id', 'selected', 'disabled', 'focused', 'secure', 'invalid', 'isWheel', 'type'] as const;
const FACTS = ['value', 'checked', 'options', 'range', 'scroll'] as const;

export function readScreen(): PageReading {
  const drafts = readDocument(document, viewport());
  const untidied = everyDraft(drafts);
  // Nodes keep off each other's points, so that a point says which was meant.
  const elements = new Map<string, Element>();
  const keyOf = ({ x, y }: Point) => `${Math.round(x)},${Math.round(y)}`;
  const isTaken = (point: Point) => elements.has(keyOf(point));

  const show = (draft: Draft, clear?: boolean): ScreenNode[] => {
    if (clear === false) return [];
    const known = rowsKnownBySample(draft, untidied);
    const children = draft.children.flatMap((child) => show(child, known.get(child) ?? clear));
    if (children.length === 0 && isContainer(draft) && draft.role !== 'area') return [];
    const { seen, point = pointWithin(children) } = reach(draft, { isTaken, clear });
    if (!seen && children.length === 0) return [];
    if (point && !isTaken(point)) elements.set(keyOf(point), draft.control ?? draft.element);
    return [{ ...nodeOf(draft), ...(point && { point }), ...(children.length > 0 && { children }) }];
  };

  const { width, height } = rounded(viewport());
  return {
    source: { size: { width, height }, nodes: tidy(drafts).flatMap((draft) => show(draft)) },
    elementAt: (point) => elements.get(keyOf(point)) ?? topmostAt(point),
  };
}

/** What shows only a strip of itself can still be touched on a text in that strip. */
function pointWithin(children: ScreenNode[]): Point | undefined {
  return children.find((child) => child.point && !isControl(child))?.point;
}

function nodeOf(draft: Draft): ScreenNode {
  const keys = [...FLAGS.filter((key) => draft[key]), ...FACTS.filter((key) => draft[key] !== undefined)];
  const details = Object.fromEntries(keys.map((key) => [key, draft[key]]));
  const serial = draft.role === 'toast' ? serialOf(draft.element) : undefined;
  return { role: draft.role, name: draft.name, ...details, ...(serial && { serial }), bounds: rounded(draft.bounds) };
}

function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
