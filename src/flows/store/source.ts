// The text of a YAML file that people edit, be it a flow or a task.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';

const require = createRequire(import.meta.url);

export const CONFLICT_MARKER = /(?<=^|\n)(<{7}|={7}|>{7})( |\n|$)/;

/** The library, loaded on first use. It is required, since tasks are loaded with no `await`. */
export function yaml(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}

/** Windows editors save UTF-16 and add a byte order mark. `badLine` is the first that is in some other encoding. */
export function decode(bytes: Buffer): { text: string; badLine?: number } {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    return { text, badLine: text.split('\n').findIndex((line) => line.includes('\ufffd')) + 1 };
  }
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Where the field's name is written, or else the nearest thing around it. */
export function offsetOf(document: Yaml.Document, path: PropertyKey[]): number {
  const { isMap, isNode } = yaml();
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
