import { Document, LineCounter, isMap, isScalar, parseDocument, visit, type ScalarTag } from 'yaml';
import { FlowError, messageOf } from '../../core/errors.js';
import { ROLES } from '../../screen/screen.js';
import { carryComments } from './comments.js';
import { FLOW_VERSION, flowSchema, writeFlow, type WrittenFlow } from './format.js';
import { faultOf, wordIssue } from './issues.js';
import { explainSyntax, findSlips, keepAsWritten, type Spot } from './slips.js';
import { CONFLICT_MARKER, offsetOf, withLineFeeds } from './source.js';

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

const NUMBER_FIELDS = ['version', 'position', 'rows', 'row', 'part', 'lookalikes', 'x', 'y'];

function takesNumber({ keys, isKey }: Spot): boolean {
  const [parent, field = ''] = [keys.at(-2), keys.at(-1)];
  if (isKey) return false;
  if (keys[1] === 'answer' && keys[2] === 'value') return true;
  return parent === 'means' || (parent !== 'vars' && NUMBER_FIELDS.includes(field));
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

  const conflict = text.search(CONFLICT_MARKER);
  if (conflict !== -1)
    throw fault(
      conflict,
      'The flow has merge conflict markers.',
      'Keep either side, or delete the file to record the goal again.',
    );
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw fault(error.pos[0], explainSyntax(error, text, 'flow'));
  if (!isMap(document.contents)) throw fault(0, 'The file holds no flow.');
  const version = document.get('version');
  if (typeof version === 'number' && version > FLOW_VERSION) {
    const problem = `The flow has version ${version}, and this release reads up to version ${FLOW_VERSION}.`;
    throw fault(offsetOf(document, ['version']), problem, 'Update playwright-mobile-agent.');
  }
  keepAsWritten(document, (spot) => typeof spot.scalar.value === 'number' && !takesNumber(spot));
  const [slip] = findSlips(document);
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
