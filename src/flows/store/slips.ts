import type { Document, Node, Scalar, YAMLError, YAMLMap } from 'yaml';
import { yaml } from './source.js';

/** A place where YAML would read something other than what its writer meant. */
export interface Slip {
  offset: number;
  problem: string;
}

export interface Spot {
  scalar: Scalar;
  /** Lead to it from the top of the file. */
  keys: string[];
  isKey: boolean;
  /** The nearest map around it. */
  map: YAMLMap | undefined;
}

const STARTS_WITH_VAR = 'Text that starts with {{ needs quotes round it.';

/** What a line with a syntax error may show of its cause. */
const CAUSES: [RegExp, string][] = [
  [/\u00a0/, 'The line has a no-break space, which is no space to YAML.'],
  [/^ *\t/, 'The line is indented with a tab. Use spaces.'],
  [/^[^'"]*:\s+\{\{/, STARTS_WITH_VAR],
  [/^[^'"]*?: +!(?!date )/, 'Text that starts with ! needs quotes round it.'],
  [/^[^'"]*[ [,]@/, 'Text that starts with @ needs quotes round it.'],
  [/^[^'"{]*?: +[^\s'"{[].*:( |$)/, 'Text with ": " in it needs quotes round it.'],
];

/** The scalars that have no quotes round them. */
export function plainScalarsOf(document: Document): Spot[] {
  const { isMap, isPair, visit } = yaml();
  const spots: Spot[] = [];
  visit(document, {
    Scalar(place, scalar, ancestors) {
      if (scalar.type !== 'PLAIN') return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      spots.push({ scalar, keys, isKey: place === 'key', map: ancestors.findLast(isMap) });
    },
  });
  return spots;
}

/** YAML reads an unquoted `12.50` or `007` as a number, and the text that was meant would be lost. */
export function keepAsWritten(document: Document, takesText: (spot: Spot) => boolean): void {
  for (const { scalar } of plainScalarsOf(document).filter(takesText))
    if (scalar.source && scalar.source !== String(scalar.value)) scalar.value = scalar.source;
}

/** YAML's own words, unless the line shows a cause that they would not lead to. */
export function explainSyntax({ code, message, pos: [offset] }: YAMLError, text: string, noun: string): string {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n');
  if (code === 'MULTIPLE_DOCS') return `A file holds one ${noun}.`;
  if (line.startsWith('```')) return `Markdown's \`\`\` is no part of a ${noun}.`;
  if (code === 'TAB_AS_INDENT') return `${message}.`;
  const [, cause] = CAUSES.find(([sign]) => sign.test(line)) ?? [];
  return cause ? `${message}. ${cause}` : `${message}.`;
}

/** The slips that leave no data worth checking. */
export function findSlips(document: Document): Slip[] {
  const { isMap, isScalar, visit } = yaml();
  const slips: Slip[] = [];
  const note = (node: Node, problem: string) => void slips.push({ offset: node.range?.[0] ?? 0, problem });
  visit(document, {
    Pair(_, { key }) {
      if (isMap(key)) note(key, STARTS_WITH_VAR);
    },
    Alias(_, alias, ancestors) {
      const anchored = alias.resolve(document);
      if (!anchored || ancestors.includes(anchored)) note(alias, 'Text that starts with * needs quotes round it.');
    },
    Value(_, node) {
      if (isScalar(node) && node.value instanceof Date && Number.isNaN(node.value.getTime()))
        note(node, 'Expected a date such as !date 2025-03-01T00:00:00Z.');
    },
  });
  return slips;
}
