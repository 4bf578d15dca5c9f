import type { Rect } from '../../../core/geometry.js';
import { NOWHERE } from '../rects.js';
import type { Tag } from '../xml.js';

export function idOf({ attributes }: Tag): string {
  const full = attributes['resource-id'] ?? '';
  const at = full.indexOf(':id/');
  const id = at < 0 ? full : full.slice(at + ':id/'.length);
  return id === '0_resource_name_obfuscated' ? '' : id;
}

export function is({ attributes }: Tag, flag: keyof Tag['attributes']): boolean {
  return attributes[flag] === 'true';
}

/** What is scrolled out of view can have its bottom above its top, and so has no area. */
export function boundsOf({ attributes }: Tag): Rect {
  const edges = /^\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]$/.exec(attributes.bounds ?? '');
  if (!edges) return NOWHERE;
  const x = Number(edges[1]);
  const y = Number(edges[2]);
  return { x, y, width: Math.max(0, Number(edges[3]) - x), height: Math.max(0, Number(edges[4]) - y) };
}
