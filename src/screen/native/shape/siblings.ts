import { bottom, SLACK } from '../rects.js';
import type { View } from '../view.js';

export type Shape = (view: View) => View[];

/** A child, and what was left of it once shaped. */
export interface Item {
  view: View;
  parts: View[];
  /** Its place among those that were left anything. */
  at: number;
}

export function itemsOf(children: View[], shape: Shape): Item[] {
  const items: Item[] = [];
  for (const view of children) {
    const parts = shape(view);
    if (parts.length) items.push({ view, parts, at: items.length });
  }
  return items;
}

/** `flatMap`, which takes several times as long. */
export function joined(children: View[], shape: Shape): View[] {
  const all: View[] = [];
  for (const child of children) for (const part of shape(child)) all.push(part);
  return all;
}

export function isCutOff({ bounds, clip }: View): boolean {
  return bounds.y <= clip.y + SLACK || bottom(bounds) >= bottom(clip) - SLACK;
}
