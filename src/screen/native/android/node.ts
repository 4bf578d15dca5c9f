import type { Rect } from '../../../core/geometry.js';
import { NOWHERE } from '../rects.js';
import type { Tag } from '../xml.js';

const BOUNDS = /^\[-?\d+,-?\d+\]\[-?\d+,-?\d+\]$/;
const ZERO = '0'.charCodeAt(0);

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
export function boundsOf({ attributes: { bounds = '' } }: Tag): Rect {
  if (!BOUNDS.test(bounds)) return NOWHERE;
  const middle = bounds.indexOf(']');
  const x = integerAt(bounds, 1);
  const y = integerAt(bounds, bounds.indexOf(',') + 1);
  const width = integerAt(bounds, middle + 2) - x;
  const height = integerAt(bounds, bounds.indexOf(',', middle) + 1) - y;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

/** In place, because to cut four strings out of each node's bounds keeps the collector busy. */
function integerAt(text: string, start: number): number {
  if (text[start] === '-') return 0 - integerAt(text, start + 1);
  let value = 0;
  for (let at = start, digit; (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) value = value * 10 + digit;
  return value;
}
