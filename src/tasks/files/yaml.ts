import type { Document, Node } from 'yaml';
import { messageOf } from '../../core/errors.js';
import { explainSyntax, findSlips, keepAsWritten, type Slip } from '../../flows/store/slips.js';
import { CONFLICT_MARKER, offsetOf, yaml } from '../../flows/store/source.js';
import type { Task } from '../task.js';
import { parseTask } from './format.js';
import { judgedFieldsIn } from './judged.js';
import { lineAt } from './read.js';
import { findLostText, takesText } from './text.js';
import { workflowFieldsIn, type Draft } from './workflow.js';

/** A task as a file has it, or a part of the file that cannot be read. It has either a task or faults. */
export interface Entry {
  /** Where its name is. */
  line: number;
  name?: string;
  task?: Task<unknown>;
  /** A workflow is checked later, once the tasks that it may name are known. */
  draft?: Draft;
  /** So is a judged task, whose start is a file beside its own. */
  judgedDraft?: Draft;
  faults: { line: number; problem: string }[];
}

interface Placed {
  fields: Draft['fields'];
  placeOf: (path: PropertyKey[]) => number;
}

type Found = Pick<Entry, 'name' | 'task'> & {
  offset: number;
  slips: Slip[];
  workflow?: Placed;
  judged?: Placed;
};

const unreadable = (slip: Slip): Found => ({ offset: slip.offset, slips: [slip] });

/** A file holds any number of documents, and each of them a task, a workflow or a list of those. */
export function entriesOf(text: string): Entry[] {
  const lineOf = (offset: number) => lineAt(text, offset);
  const draftOf = ({ fields, placeOf }: Placed): Draft => ({ fields, lineOf: (path) => lineOf(placeOf(path)) });
  return readDocuments(text).map(({ offset, slips, workflow, judged, ...entry }) => ({
    ...entry,
    draft: workflow && draftOf(workflow),
    judgedDraft: judged && draftOf(judged),
    line: lineOf(offset),
    faults: slips.map(({ offset, problem }) => ({ line: lineOf(offset), problem })).sort((a, b) => a.line - b.line),
  }));
}

function readDocuments(text: string): Found[] {
  const offset = text.search(CONFLICT_MARKER);
  if (offset !== -1) return [unreadable({ offset, problem: 'The file has merge conflict markers. Keep either side.' })];
  // Whatever version the file names, since YAML 1.1 reads `no` as false and `12:30` as 750.
  const documents = yaml().parseAllDocuments(text, { schema: 'core', prettyErrors: false, logLevel: 'error' });
  return documents.flatMap((document) => readDocument(document, text));
}

function readDocument(document: Document, text: string): Found[] {
  const { isNode, isScalar, isSeq } = yaml();
  const { contents, errors, warnings } = document;
  // The errors after the first are mostly its echoes.
  const [error] = [...errors, ...warnings];
  if (error) return [unreadable({ offset: error.pos[0], problem: explainSyntax(error, text, 'task') })];
  if (!contents || (isScalar(contents) && contents.value === null)) return [];

  keepAsWritten(document, takesText);
  const [fatal, lost] = [findSlips(document), findLostText(document)];
  const nodes = isSeq(contents) ? contents.items.filter(isNode) : [contents];
  return nodes.flatMap((node, index) => {
    const [start = 0, , end = 0] = node.range ?? [];
    const isWithin = ({ offset }: Slip) => start <= offset && offset <= end;
    if (fatal.some(isWithin)) return fatal.filter(isWithin).map(unreadable);
    const found = readNode(document, node, isSeq(contents) ? [index] : []);
    return lost.some(isWithin)
      ? { ...found, task: undefined, slips: [...lost.filter(isWithin), ...found.slips] }
      : found;
  });
}

function readNode(document: Document, node: Node, root: number[]): Found {
  const placeOf = (path: PropertyKey[]) => offsetOf(document, [...root, ...path]);
  let data: unknown;
  try {
    data = node.toJS(document);
  } catch (error) {
    return unreadable({ offset: placeOf([]), problem: `${messageOf(error)}.` });
  }
  const fields = workflowFieldsIn(data);
  if (fields) return { offset: placeOf(['name']), slips: [], workflow: { fields, placeOf } };
  const judged = judgedFieldsIn(data);
  if (judged) return { offset: placeOf(['name']), slips: [], judged: { fields: judged, placeOf } };
  const { faults, ...parsed } = parseTask(data);
  const slips = faults.map(({ path, problem }) => ({ offset: placeOf(path), problem }));
  return { ...parsed, offset: placeOf(['name']), slips };
}
