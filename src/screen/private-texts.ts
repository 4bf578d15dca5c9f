import type { Privacy } from '../core/privacy.js';
import type { Piece } from './scattered.js';
import { flatten, type ScreenNode } from './screen.js';

/** Their names are labels, and what they hold is the data. */
const HOLDERS = ['field', 'picker', 'slider'];

function dataOf({ role, name, value, options = [], secure }: ScreenNode): string[] {
  const texts = HOLDERS.includes(role) ? [secure ? '' : value, ...options] : [name, value];
  return texts.flatMap((text) => text || []);
}

/**
 * For each node, the texts in it that are private by an id: its own, and those within it, since a row or a button is
 * often named by what it holds.
 */
export function privateTexts(roots: ScreenNode[], privacy: Privacy): Map<ScreenNode, string[]> {
  const found = new Map<ScreenNode, string[]>();
  const visit = (node: ScreenNode): string[] => {
    if (privacy.coversId(node.id)) for (const part of flatten([node])) found.set(part, dataOf(part));
    else found.set(node, node.children?.flatMap(visit) ?? []);
    return privacy.coversId(node.id) ? flatten([node]).flatMap(dataOf) : (found.get(node) ?? []);
  };
  if (privacy.isOn) roots.forEach(visit);
  return found;
}

export function holdsData({ node, key }: Piece): boolean {
  return key === 'value' || (key === 'name' && !HOLDERS.includes(node.role));
}
