import { Document, LineCounter, isMap, isNode, isPair, isScalar, parseDocument, visit, type ScalarTag } from 'yaml';
import type { z } from 'zod/v4';
import { FlowError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { ROLES } from '../../screen/screen.js';
import { FLOW_VERSION, flowSchema, writeFlow, type WrittenFlow } from './format.js';

/** A stored answer can hold a `Date`. It is tagged, so that text that looks like a date stays text. */
const DATE: ScalarTag = {
  tag: '!date',
  identify: (value) => value instanceof Date,
  resolve: (text) => new Date(text),
  stringify: ({ value }) => (value as Date).toISOString(),
};

const ONE_LINE_KEYS: unknown[] = [...ROLES, 'absent', 'screen', 'key', 'address', 'x'];

/** The text of a flow file. The same flow always gives the same text, with one check to a line. */
export function stringifyFlow(flow: WrittenFlow): string {
  const document = new Document(writeFlow(flow), { customTags: [DATE], aliasDuplicateObjects: false });
  visit(document, {
    Map(_, map) {
      const isFlat = map.items.every(({ value }) => !isMap(value));
      const first = map.items[0]?.key;
      if (isFlat && isScalar(first) && ONE_LINE_KEYS.includes(first.value)) map.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** Windows editors save UTF-16 and add a byte order mark. */
export function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
}

function offsetOf(document: Document, issue: z.core.$ZodIssue): number {
  for (let length = issue.path.length; length >= 0; length--) {
    const node = document.getIn(issue.path.slice(0, length), true);
    if (!isNode(node)) continue;
    const stray = issue.code === 'unrecognized_keys' && isMap(node) ? issue.keys[0] : undefined;
    const pair = isMap(node) ? node.items.find((item) => isPair(item) && String(item.key) === stray) : undefined;
    return (isNode(pair?.key) ? pair.key : node).range?.[0] ?? 0;
  }
  return 0;
}

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `Unknown field ${issue.keys.map(quote).join(', ')}.`;
  const field = issue.path.findLast((part) => typeof part === 'string');
  return `${field ? `In "${field}": ` : ''}${issue.message.replace(/^Invalid input: /, '')}.`;
}

/** Reads a flow file's text. A fault is a `FlowError` that names `file` and the line. */
export function parseFlow(text: string, file: string): WrittenFlow {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, customTags: [DATE], prettyErrors: false });
  const fault = (offset: number, problem: string, fix = 'Mend the file, or delete it to record the goal again.') =>
    new FlowError(`${file}:${Math.max(1, lines.linePos(offset).line)}: ${problem}\n${fix}`);

  const conflict = text.search(/^(<{7}|={7}|>{7})( |$)/m);
  if (conflict !== -1)
    throw fault(
      conflict,
      'The flow has merge conflict markers.',
      'Keep either side, or delete the file to record the goal again.',
    );
  const [error] = document.errors;
  if (error) throw fault(error.pos[0], `${error.message}.`);
  if (!isMap(document.contents)) throw fault(0, 'The file holds no flow.');
  const version = document.get('version', true);
  if (isScalar(version) && typeof version.value === 'number' && version.value > FLOW_VERSION) {
    const problem = `The flow has version ${version.value}, and this release reads up to version ${FLOW_VERSION}.`;
    throw fault(version.range?.[0] ?? 0, problem, 'Update playwright-mobile-agent.');
  }
  keepNumbersAsWritten(document);
  const unquoted = findBarePlaceholder(document);
  if (unquoted !== undefined) throw fault(unquoted, 'Text that starts with {{ needs quotes round it.');

  const result = flowSchema.safeParse(document.toJS());
  if (result.success) return result.data;
  // A misspelt field also leaves the right one missing, and the misspelling is the better thing to point at.
  const [issue] = result.error.issues.toSorted(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  throw issue ? fault(offsetOf(document, issue), explain(issue)) : result.error;
}

/** YAML reads an unquoted `12.50` or `007` as a number, and the text that was meant would be lost. */
function keepNumbersAsWritten(document: Document): void {
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && scalar.source && scalar.source !== String(scalar.value))
        scalar.value = scalar.source;
    },
  });
}

/** YAML reads an unquoted `{{name}}` as a map whose key is a map. */
function findBarePlaceholder(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Pair(_, { key }) {
      if (isMap(key)) offset ??= key.range?.[0];
    },
  });
  return offset;
}
