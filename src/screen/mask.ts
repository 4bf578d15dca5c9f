import type { Rect } from '../core/geometry.js';
import type { Secrets } from '../core/secret.js';
import type { ScreenNode, ScreenSource } from './screen.js';

const TEXTS = ['name', 'value', 'hint'] as const;

/** The source with each secret replaced by its `{{name}}`, and the places where a picture would show one. */
export function maskSecrets(source: ScreenSource, secrets: Secrets): { source: ScreenSource; blanks: Rect[] } {
  const blanks: Rect[] = [];
  const mask = (node: ScreenNode): ScreenNode => {
    const masked = { ...node, options: node.options?.map((option) => secrets.mask(option)) };
    for (const key of TEXTS) {
      const text = node[key];
      if (text) masked[key] = secrets.mask(text);
    }
    // Masked, the id "password" would say what the secret is.
    if (node.id && secrets.mask(node.id) !== node.id) masked.id = undefined;
    if (masked.name !== node.name || masked.value !== node.value) blanks.push(node.bounds);
    return { ...masked, children: node.children?.map(mask) };
  };
  return { source: { ...source, nodes: source.nodes.map(mask) }, blanks };
}
