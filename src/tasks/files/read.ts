import { readFileSync } from 'node:fs';
import { ConfigError, messageOf } from '../../core/errors.js';
import { decode, withLineFeeds } from '../../flows/store/source.js';

/** What is wrong with a file, at its line. */
export class FileFault extends Error {
  readonly line: number;

  constructor(line: number, problem: string) {
    super(problem);
    this.line = line;
  }
}

/** Does work on a file, and turns a fault in it into an error that says where. `shown` is the file's name for that. */
export function inFile<Result>(shown: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof FileFault ? new ConfigError(`${shown}:${error.line}: ${error.message}`) : error;
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Zeros are UTF-16 with no byte order mark. The rest is what UTF-8 and other alphabets become in Windows-1252. */
const MISREAD = /\0|[ÂÃ][^\0-\x7f]|^ï»¿|^[ÿþ]{2}|[^\0-\x7f]{4}/;

/** The text of a file as editors and spreadsheets save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252. */
export function readText(file: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new FileFault(1, `The file cannot be read: ${messageOf(error)}`);
  }
  const { text, badLine } = decode(bytes);
  if (!badLine && !text.includes('\0')) return withLineFeeds(text);
  if (text.split('\0').length === 2)
    throw new FileFault(lineAt(text, text.indexOf('\0')), 'The line has a NUL character. Remove it.');
  // Unless it is streaming, Node 20 reads this encoding as Latin-1, and loses € and curly quotes.
  const western = new TextDecoder('windows-1252').decode(bytes, { stream: true });
  if (MISREAD.test(western)) throw new FileFault(badLine ?? 1, 'The file is not UTF-8. Save it again as UTF-8.');
  return withLineFeeds(western);
}
