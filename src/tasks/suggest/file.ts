import type { Document } from 'yaml';
import { ConfigError, messageOf } from '../../core/errors.js';
import { explainSyntax, findSlips, keepAsWritten, type Slip } from '../../flows/store/slips.js';
import { CONFLICT_MARKER, offsetOf, yaml } from '../../flows/store/source.js';
import { inFile, lineAt, readText } from '../files/read.js';
import { findLostText } from '../files/text.js';
import { parseDeclared, type Declared } from './format.js';

type Reading = { value?: Declared | undefined; slips: Slip[] };

function readDocument(document: Document): Reading {
  keepAsWritten(document, ({ keys, isKey, scalar }) => isKey || (keys[0] !== 'version' && scalar.value !== null));
  const fatal = findSlips(document);
  if (fatal.length) return { slips: fatal };
  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    return { slips: [{ offset: 0, problem: `${messageOf(error)}.` }] };
  }
  const { value, faults } = parseDeclared(data);
  const slips = faults.map(({ path, problem }) => ({ offset: offsetOf(document, path), problem }));
  return { value, slips: [...findLostText(document), ...slips] };
}

function read(text: string): Reading {
  const offset = text.search(CONFLICT_MARKER);
  if (offset !== -1) return { slips: [{ offset, problem: 'The file has merge conflict markers. Keep either side.' }] };
  const document = yaml().parseDocument(text, { schema: 'core', prettyErrors: false, logLevel: 'error' });
  const [error] = [...document.errors, ...document.warnings];
  if (error) return { slips: [{ offset: error.pos[0], problem: explainSyntax(error, text, 'graph') }] };
  return readDocument(document);
}

/** Reads a declared graph, or throws all that is wrong with it, each fault with its line. */
export function readDeclared(file: string): Declared {
  const text = inFile(file, () => readText(file));
  const { value, slips } = read(text);
  if (value && !slips.length) return value;
  const faults = slips
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, problem }) => `${file}:${lineAt(text, offset)}: ${problem}`);
  throw new ConfigError([...new Set(faults)].join('\n'));
}
