// A tree of native nodes: { type, key, rect, attributes, children, widget? }.

const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };

export function escapeXml(text) {
  return text.replace(/[&<>"\n]/g, (character) => ESCAPES[character]);
}

export function toXml({ type, attributes, children }, indent = '') {
  let tag = `${indent}<${type}`;
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined) tag += ` ${name}="${typeof value === 'string' ? escapeXml(value) : value}"`;
  }
  if (children.length === 0) return `${tag} />\n`;
  return `${tag}>\n${children.map((child) => toXml(child, `${indent}  `)).join('')}${indent}</${type}>\n`;
}

/** In document order, from the node itself. */
export function flatten(node) {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}
