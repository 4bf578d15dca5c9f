import stringWidth from 'string-width';
import { count } from '../../core/text.js';
import { fit, padded } from './columns.js';
import { evaluationParagraphs } from './evaluation/terminal.js';
import { triesIn } from './retried.js';
import { namesIn, rowsOf, type Row } from './rows.js';
import type { TerminalScreen, Style } from './screen.js';
import type { GoalCounts, Outcome, RunSummary } from './summary.js';
import { adviceOn, caveatsOf, oneLine, totalsOf } from './words.js';

export interface Layout {
  screen: Pick<TerminalScreen, 'width' | 'paint'>;
  maxRows: number;
  /** The overview's path, if it was written. */
  overview: string | undefined;
}

interface Column {
  heading: string;
  cell: (row: Row) => string;
  style?: (row: Row) => Style;
  isText?: boolean;
}

const INDENT = '  ';
const GAP = '  ';
const MOST_WIDTH = 120;
const LEAST_NAME = 24;
const MOST_WARNINGS = 5;

const STYLES: Record<Outcome, Style> = {
  passed: 'green',
  failed: 'red',
  flaky: 'yellow',
  interrupted: 'yellow',
  skipped: 'dim',
};

function goalColumn(heading: string, ending: keyof GoalCounts): Column {
  return { heading, cell: ({ attempt }) => String(attempt.figures.goals[ending] || '') };
}

const RESULT: Column = { heading: '', cell: ({ result }) => result, style: ({ tone }) => STYLES[tone], isText: true };
const NAME: Column = { heading: 'Agent test', cell: ({ name }) => name, isText: true };
const USE: Column[] = [
  { heading: 'Steps', cell: ({ steps }) => steps },
  { heading: 'Cost', cell: ({ cost }) => cost },
];
const TIME: Column = { heading: 'Time', cell: ({ time }) => time };
const GOALS = [goalColumn('Replayed', 'replayed'), goalColumn('Healed', 'healed'), goalColumn('Recorded', 'recorded')];
const BRIEF_GOALS = GOALS.map((column, at) => ({ ...column, heading: ['Rep', 'Heal', 'Rec'][at] ?? '' }));
/** From the widest to the narrowest. */
const CHOICES = [
  [...USE, ...GOALS, TIME],
  [...USE, ...GOALS],
  [...USE, ...BRIEF_GOALS],
];

function widthOf({ heading, cell }: Column, rows: Row[]): number {
  return rows.reduce((most, row) => Math.max(most, stringWidth(cell(row))), heading.length);
}

/** The most figures that leave the names enough room. A column that is empty throughout is left out. */
function columnsFor(rows: Row[], width: number): Column[] {
  const choices = CHOICES.map((choice) => choice.filter(({ cell }) => rows.some(cell)));
  const roomBeside = (columns: Column[]) =>
    [RESULT, ...columns].reduce((left, column) => left - widthOf(column, rows) - GAP.length, width - INDENT.length);
  const needed = Math.min(LEAST_NAME, widthOf(NAME, rows));
  const figures = choices.find((columns) => roomBeside(columns) >= needed) ?? choices.at(-1) ?? [];
  const room = Math.max(roomBeside(figures), LEAST_NAME / 2);
  return [RESULT, { ...NAME, cell: ({ name }) => fit(name, room) }, ...figures];
}

function tableOf(rows: Row[], screen: Layout['screen']): string[] {
  const columns = columnsFor(rows, Math.min(screen.width, MOST_WIDTH));
  const widths = columns.map((column) => widthOf(column, rows));
  const lineOf = (textOf: (column: Column) => string) => {
    const cells = columns.map((column, at) =>
      padded(textOf(column), widths[at] ?? 0, column.isText ? 'left' : 'right'),
    );
    return cells.join(GAP).trimEnd();
  };
  return [
    lineOf(({ heading }) => screen.paint('dim', heading)),
    ...rows.map((row) => lineOf(({ cell, style }) => (style ? screen.paint(style(row), cell(row)) : cell(row)))),
  ];
}

function warningsOf({ warnings }: RunSummary): string[] {
  const more = warnings.length - MOST_WARNINGS;
  const shown = warnings.slice(0, MOST_WARNINGS).map((warning) => `Warning: ${oneLine(warning)}`);
  return more > 0 ? [...shown, `… and ${count(more, 'more warning')}`] : shown;
}

export function terminalOf(summary: RunSummary, { screen, maxRows, overview }: Layout): string {
  const { tests, pendingHeals, evaluation } = summary;
  const indented = { paint: screen.paint, width: Math.min(screen.width, MOST_WIDTH) - INDENT.length };
  const nameOf = namesIn(summary);
  const rows = tests.slice(0, maxRows).flatMap((test) => rowsOf(test, nameOf(test)));
  const more =
    tests.length > maxRows ? [screen.paint('dim', `… and ${count(tests.length - maxRows, 'more test')}`)] : [];
  const totals = [...totalsOf(summary), ...(overview ? [['Report', oneLine(overview)] as const] : [])];
  const paragraphs = [
    [...tableOf(rows, screen), ...more],
    totals.map(([label, text]) => screen.paint('dim', label.padEnd(8)) + text),
    triesIn(tests.slice(0, maxRows)).flatMap(({ goal, ending, tries }) => [
      screen.paint('yellow', fit(`${ending}: ${goal}`, screen.width - INDENT.length)),
      ...tries.map((line) => fit(INDENT + line, screen.width - INDENT.length)),
    ]),
    ...(evaluation ? evaluationParagraphs(evaluation, { screen: indented, maxRows }) : []),
    [...caveatsOf(summary), ...warningsOf(summary)].map((line) => screen.paint('yellow', line)),
    pendingHeals ? [adviceOn(pendingHeals), INDENT + screen.paint('bold', pendingHeals.command)] : [],
  ];
  const texts = paragraphs
    .filter((lines) => lines.length)
    .map((lines) => lines.map((line) => INDENT + line).join('\n'));
  return `\n${texts.join('\n\n')}\n\n`;
}
