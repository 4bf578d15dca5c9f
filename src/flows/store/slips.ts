import { isMap, isPair, isScalar, visit, type Document, type Node, type YAMLError } from 'yaml';

const NUMBER_FIELDS = ['version', 'position', 'rows', 'row', 'part', 'lookalikes', 'x', 'y'];

/** Whether a number belongs under these keys, which lead from the top of the file. */
function takesNumber(keys: string[]): boolean {
  const [parent, field = ''] = [keys.at(-2), keys.at(-1)];
  if (keys[1] === 'answer' && keys[2] === 'value') return true;
  return parent === 'means' || (parent !== 'vars' && NUMBER_FIELDS.includes(field));
}

/** YAML reads an unquoted `12.50` or `007` as a number, and the text that was meant would be lost. */
export function keepNumbersAsWritten(document: Document): void {
  visit(document, {
    Scalar(place, scalar, ancestors) {
      if (typeof scalar.value !== 'number' || !scalar.source || scalar.source === String(scalar.value)) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      if (place === 'key' || !takesNumber(keys)) scalar.value = scalar.source;
    },
  });
}

/** YAML's own words, unless the line shows a cause that they would not lead to. */
export function explainSyntax({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n');
  if (code === 'MULTIPLE_DOCS') return 'A file holds one flow.';
  if (line.startsWith('```')) return "Markdown's ``` is no part of a flow.";
  return line.includes('\u00a0')
    ? `${message}. The line has a no-break space, which is no space to YAML.`
    : `${message}.`;
}

/** The first place where YAML would read something other than what its writer meant. */
export function findSlip(document: Document): { offset: number; problem: string } | undefined {
  let slip: { offset: number; problem: string } | undefined;
  const note = (node: Node, problem: string) => {
    slip ??= { offset: node.range?.[0] ?? 0, problem };
  };
  visit(document, {
    Pair(_, { key }) {
      if (isMap(key)) note(key, 'Text that starts with {{ needs quotes round it.');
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
  return slip;
}
