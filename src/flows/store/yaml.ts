import { Document, LineCounter, isMap, isNode, isScalar, parseDocument, visit, type ScalarTag } from 'yaml';
import { FlowError, messageOf } from '../../core/errors.js';
import { ROLES } from '../../screen/screen.js';
import { carryComments } from './comments.js';
import { FLOW_VERSION, flowSchema, writeFlow, type WrittenFlow } from './format.js';
import { faultOf, wordIssue } from './issues.js';
import { explainSyntax, findSlip, keepNumbersAsWritten } from './slips.js';

/** A stored answer can hold a `Date`. It is tagged, so that text that looks like a date stays text. */
const DATE: ScalarTag = {
  tag: '!date',
  identify: (value) => value instanceof Date,
  resolve: (text) => new Date(text),
  stringify: ({ value }) => (value as Date).toISOString(),
};

/** Text that the yaml package writes in a way that it cannot read back. */
const MISWRITTEN = /[:?-]\n|(^|\n)[ \t]+\n/;

const ONE_LINE_KEYS: unknown[] = [...ROLES, 'absent', 'screen', 'key', 'address', 'x'];

/**
 * The text of a flow file. The same flow always gives the same text, with one check to a line. The text that it
 * replaces lends it its comments and its line endings.
 */
export function stringifyFlow(flow: WrittenFlow, replaced = ''): string {
  const document = new Document(writeFlow(flow), { customTags: [DATE], aliasDuplicateObjects: false });
  let needsEscapes = false;
  visit(document, {
    Map(_, map) {
      const isFlat = map.items.every(({ value }) => !isMap(value));
      const first = map.items[0]?.key;
      if (isFlat && isScalar(first) && ONE_LINE_KEYS.includes(first.value)) map.flow = true;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value !== 'string' || !MISWRITTEN.test(scalar.value)) return;
      scalar.type = 'QUOTE_DOUBLE';
      needsEscapes = true;
    },
  });
  if (replaced) carryComments(parseDocument(withLineFeeds(replaced), { customTags: [DATE] }), document);
  const text = document.toString({
    lineWidth: 0,
    ...(needsEscapes ? { doubleQuotedMinMultiLineLength: Infinity } : {}),
  });
  return replaced.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Where the field's name is written, or else the nearest thing around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

export function faultAt(place: string, problem: string, fix = 'Mend the file, or delete it to record the goal again.') {
  return new FlowError(`${place}: ${problem}\n${fix}`, { suspect: 'goal' });
}

/** Reads a flow file's text. A fault is a `FlowError` that names `file` and the line. */
export function parseFlow(written: string, file: string): WrittenFlow {
  const text = withLineFeeds(written);
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, customTags: [DATE], prettyErrors: false });
  const fault = (offset: number, problem: string, fix?: string) =>
    faultAt(`${file}:${Math.max(1, lines.linePos(offset).line)}`, problem, fix);

  const conflict = text.search(/(?<=^|\n)(<{7}|={7}|>{7})( |\n|$)/);
  if (conflict !== -1)
    throw fault(
      conflict,
      'The flow has merge conflict markers.',
      'Keep either side, or delete the file to record the goal again.',
    );
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw fault(error.pos[0], explainSyntax(error, text));
  if (!isMap(document.contents)) throw fault(0, 'The file holds no flow.');
  const version = document.get('version');
  if (typeof version === 'number' && version > FLOW_VERSION) {
    const problem = `The flow has version ${version}, and this release reads up to version ${FLOW_VERSION}.`;
    throw fault(offsetOf(document, ['version']), problem, 'Update playwright-mobile-agent.');
  }
  keepNumbersAsWritten(document);
  const slip = findSlip(document);
  if (slip) throw fault(slip.offset, slip.problem);

  let data: unknown;
  try {
    data = document.toJS();
  } catch (cause) {
    throw fault(0, `${messageOf(cause)}.`);
  }
  const result = flowSchema.safeParse(data, { error: wordIssue });
  if (result.success) return result.data;
  const { path, problem } = faultOf(result.error, (field) => document.hasIn(field));
  throw fault(offsetOf(document, path), problem);
}
