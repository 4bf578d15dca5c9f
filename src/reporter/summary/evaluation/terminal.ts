import stringWidth from 'string-width';
import { count, shorten } from '../../../core/text.js';
import { fit, padded } from '../columns.js';
import type { Layout } from '../terminal.js';
import { oneLine } from '../words.js';
import type { Evaluation } from './evaluation.js';
import { footnotesOf, headlineOf, missNameOf, scoreColumnsOf, scoreTablesOf } from './words.js';

const GAP = '  ';
const LEAST_NAME = 20;
/** The columns that make way for the names in a narrow terminal, the first to go first. */
const SPARE = ['Progress', 'Steps', 'Cost'];
const MOST_MISSES = 10;
const LEGEND = {
  False: 'false completions',
  Side: 'runs with side effects',
  Died: 'no verdict',
};

type Room = Pick<Layout, 'screen' | 'maxRows'>;

function widest(texts: string[]): number {
  return Math.max(0, ...texts.map((text) => stringWidth(text)));
}

function rest(amount: number, noun: string, { screen }: Room): string[] {
  return amount > 0 ? [screen.paint('dim', `… and ${count(amount, `more ${noun}`)}`)] : [];
}

/** The tables share their widths, so that a column can be read down through both. */
function tablesOf(evaluation: Evaluation, room: Room): string[][] {
  const { screen, maxRows } = room;
  const tables = scoreTablesOf(evaluation);
  const all = tables.flatMap(({ rows }) => rows.slice(0, maxRows));
  const every = scoreColumnsOf(evaluation).map((column) => ({
    ...column,
    width: widest([column.brief, ...all.map(({ score }) => column.cell(score))]),
  }));
  const longest = widest([...tables.map(({ heading }) => heading), ...all.map(({ name }) => name)]);
  const roomBeside = (kept: typeof every) => kept.reduce((free, { width }) => free - width - GAP.length, screen.width);
  const columns = SPARE.reduce(
    (kept, spare) =>
      roomBeside(kept) < Math.min(longest, LEAST_NAME) ? kept.filter(({ brief }) => brief !== spare) : kept,
    every,
  );
  const nameWidth = Math.min(longest, Math.max(roomBeside(columns), LEAST_NAME / 2));
  const lineOf = (name: string, textOf: (column: (typeof columns)[number]) => string) =>
    [
      padded(fit(name, nameWidth), nameWidth, 'left'),
      ...columns.map((column) => padded(textOf(column), column.width, 'right')),
    ].join(GAP);
  return tables.map(({ heading, rows }) => [
    screen.paint(
      'dim',
      lineOf(heading, ({ brief }) => brief),
    ),
    ...rows
      .slice(0, maxRows)
      .map(({ name, score }) =>
        lineOf(name, ({ cell, isFault }) =>
          isFault && cell(score) !== '0' ? screen.paint('red', cell(score)) : cell(score),
        ),
      ),
    ...rest(rows.length - maxRows, heading.toLowerCase(), room),
  ]);
}

function legendOf(evaluation: Evaluation): string {
  const shown = scoreColumnsOf(evaluation).map(({ brief }) => brief);
  const entries = Object.entries(LEGEND).filter(([brief]) => shown.includes(brief));
  return entries.map(([brief, meaning]) => `${brief}: ${meaning}.`).join(' ');
}

function missesOf({ misses }: Evaluation, room: Room): string[] {
  const { screen } = room;
  const shown = misses.slice(0, Math.min(room.maxRows, MOST_MISSES));
  const lines = shown.flatMap((miss) => [
    `${screen.paint(miss.kind === 'no verdict' ? 'yellow' : 'red', miss.kind)}: ${fit(missNameOf(miss), screen.width - miss.kind.length - 2)}`,
    ...(miss.why
      ? [
          screen.paint(
            'dim',
            GAP + fit(shorten(oneLine(miss.why), screen.width - GAP.length), screen.width - GAP.length),
          ),
        ]
      : []),
  ]);
  return [...lines, ...rest(misses.length - shown.length, 'run', room)];
}

/** Each is a list of lines. */
export function evaluationParagraphs(evaluation: Evaluation, room: Room): string[][] {
  const { paint } = room.screen;
  return [
    [
      paint('bold', 'Evaluation'),
      ...headlineOf(evaluation).map(([label, text]) => paint('dim', label.padEnd(10)) + text),
    ],
    ...tablesOf(evaluation, room),
    [paint('dim', legendOf(evaluation)), ...footnotesOf(evaluation).map((note) => paint('yellow', note))],
    missesOf(evaluation, room),
  ];
}
