import { createRequire } from 'node:module';
import type * as Csv from 'csv-parse/sync';
import { messageOf } from '../../../core/errors.js';
import { didYouMean } from '../../../core/suggest.js';
import { count, quote } from '../../../core/text.js';
import { FileFault } from '../../files/read.js';
import { varNameOf, type Source } from '../step.js';
import { expectOnlyData } from './strays.js';
import type { Row } from './index.js';
import { looksNumeric, markOf, typed, type Cell } from './numbers.js';

export interface Line {
  line: number;
  cells: string[];
}

interface Table {
  delimiter: string;
  header: Line;
  body: Line[];
}

const require = createRequire(import.meta.url);

/** A comma is last, since it is the likeliest to be a part of a cell. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Excel's way to name the delimiter. */
const SEP = /^"?sep=(.)"?.*/i;

const filledIn = ({ cells }: Line) => cells.filter(Boolean).length;

function linesOf(text: string, delimiter: string): Line[] {
  const { parse } = require('csv-parse/sync') as typeof Csv;
  const lines: Line[] = [];
  const keep = (record: string[], { lines: line }: { lines: number }) =>
    // ="007" is how a file keeps Excel from dropping the zeros.
    void lines.push({ line, cells: record.map((cell) => cell.trim().replace(/^="(.*)"$/, '$1')) });
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      trim: delimiter !== '\t',
      on_record: keep,
    });
  } catch (error) {
    throw new FileFault((lines.at(-1)?.line ?? 0) + 1, `${messageOf(error)}.`);
  }
  return lines.filter(filledIn);
}

/** A title above the header names no column that is wanted, and usually fills few of them. */
function tableOf(text: string, delimiter: string, wanted: string[]): Table {
  const lines = linesOf(text, delimiter);
  const widest = lines.reduce((most, line) => Math.max(most, filledIn(line)), 0);
  const isWide = (line: Line) => filledIn(line) > widest / 2;
  const named = lines.findIndex((line) => isWide(line) && line.cells.some((cell) => wanted.includes(varNameOf(cell))));
  const [header = { line: 1, cells: [] }, ...body] = lines.slice(named === -1 ? lines.findIndex(isWide) : named);
  return { delimiter, header, body: body.filter(({ cells }) => String(cells) !== String(header.cells)) };
}

/** How well a delimiter explains the file: by the lines that it splits as it does the header. */
function fitOf({ header, body }: Table): number {
  if (filledIn(header) < 2) return 0;
  // Numbers in the first line are a missing header, and further down they are decimal commas in a single column.
  if (header.cells.some(looksNumeric)) return header.line === 1 ? 0.5 : -1;
  return 1 + body.filter(({ cells }) => cells.length === header.cells.length).length;
}

function likeliestTable(text: string, wanted: string[]): Table {
  const named = SEP.exec(text)?.[1];
  if (named) return tableOf(text.replace(SEP, ''), named, wanted);
  const tables = DELIMITERS.flatMap((delimiter) => {
    try {
      return tableOf(text, delimiter, wanted);
    } catch (error) {
      // Quotes that are open for one delimiter may be closed for another, but only in a file that has that one.
      if (text.split('\n', 1)[0]?.includes(delimiter)) throw error;
      return [];
    }
  });
  return tables.sort((one, other) => fitOf(other) - fitOf(one))[0] ?? tableOf(text, ',', wanted);
}

function namesOf({ line, cells }: Line): string[] {
  const number = cells.find(looksNumeric);
  if (number) throw new FileFault(line, `Expected the names of the columns, but found ${number}. Add a header.`);
  const names = cells.map((cell) => cell && varNameOf(cell));
  const twin = names.find((name, at) => name && names.indexOf(name) < at);
  if (twin) throw new FileFault(line, `Two columns are named ${quote(twin)}. Rename one.`);
  return names;
}

function expectEven({ header, body, delimiter }: Table): void {
  const width = header.cells.findLastIndex(Boolean) + 1;
  const odd = body.find(({ cells }) => cells.length < width || cells.slice(width).some(Boolean));
  if (!odd) return;
  const advice = odd.cells.length > width ? `Put quotes round a cell with ${quote(delimiter)}` : 'Fill it or remove it';
  const sizes = `The row has ${count(odd.cells.length, 'cell')}, and the header on line ${header.line} has ${width}`;
  throw new FileFault(odd.line, `${sizes}. ${advice}.`);
}

export function csvRows(text: string, options: Source): Row[] {
  const table = likeliestTable(text, options.wanted ?? []);
  const names = namesOf(table.header);
  expectEven(table);
  expectOnlyData(table.body);
  const asText = options.text?.map(varNameOf) ?? [];
  const stray = asText.find((name) => !names.includes(name));
  if (stray) throw new FileFault(table.header.line, `There is no column ${quote(stray)}.${didYouMean(stray, names)}`);

  const columns = names.map((_, at) => table.body.map(({ line, cells }): Cell => ({ line, text: cells[at] ?? '' })));
  const usual = markOf(columns) ?? (table.delimiter === ',' ? '.' : undefined);
  const values = columns.map((cells, at) =>
    asText.includes(names[at] ?? '')
      ? cells.map((cell) => cell.text)
      : typed(cells, options.decimal ?? markOf([cells]) ?? usual),
  );
  return table.body.map(({ line }, row) => ({
    where: `line ${line}`,
    values: Object.fromEntries(names.flatMap((name, at) => (name ? [[name, values[at]?.[row]]] : []))),
  }));
}
