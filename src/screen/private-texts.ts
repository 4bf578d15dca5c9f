import type { Privacy } from '../core/privacy.js';
import { BROKEN_VALUE, PROBLEM } from './problems.js';
import type { Piece } from './scattered.js';
import { flatten, type ScreenNode } from './screen.js';

/** Their names are labels, and what they hold is the data. */
const HOLDERS = ['field', 'picker', 'slider'];

/** Behind a stand-in, "$NaN" or "Could not load" would pass for a balance. */
function besideFaults(text: string): string[] {
  const parts = text.split(BROKEN_VALUE).flatMap((part) => part.split(PROBLEM));
  return parts.map((part) => part.trim()).filter(Boolean);
}

function dataOf({ role, name, value, options = [], secure }: ScreenNode): string[] {
  const texts = HOLDERS.includes(role) ? [secure ? '' : value, ...options] : [name, value];
  return texts.flatMap((text = '') => besideFaults(text));
}

/**
 * For each node, the texts in it that are private by an id: its own, and those within it, since a row or a button is
 * often named by what it holds.
 */
export function privateTexts(roots: ScreenNode[], privacy: Privacy): Map<ScreenNode, string[]> {
  const found = new Map<ScreenNode, string[]>();
  const visit = (node: ScreenNode): string[] => {
    const isPrivate = privacy.coversId(node.id);
    const texts = isPrivate ? flatten([node]).flatMap(dataOf) : (node.children ?? []).flatMap(visit);
    for (const part of isPrivate ? flatten([node]) : [node]) found.set(part, isPrivate ? dataOf(part) : texts);
    return texts;
  };
  if (privacy.isOn) roots.forEach(visit);
  return found;
}

export function holdsData({ node, key }: Piece): boolean {
  return key === 'value' || (key === 'name' && !HOLDERS.includes(node.role));
}
