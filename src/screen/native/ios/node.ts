import type { Rect } from '../../../core/geometry.js';
import type { Tag } from '../xml.js';

export function boundsOf({ attributes: { x, y, width, height } }: Tag): Rect {
  return { x: Number(x) || 0, y: Number(y) || 0, width: Number(width) || 0, height: Number(height) || 0 };
}

/** `name` is the label again unless the app gave an identifier. */
export function idOf({ attributes: { name, label } }: Tag): string | undefined {
  return name && name !== label ? name : undefined;
}

export function hasTrait({ attributes }: Tag, trait: string): boolean {
  return attributes.traits?.includes(trait) === true && attributes.traits.split(', ').includes(trait);
}
