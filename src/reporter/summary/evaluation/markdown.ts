import { count } from '../../../core/text.js';
import { code, codeCell, own } from '../markdown-text.js';
import type { Evaluation } from './evaluation.js';
import { footnotesOf, headlineOf, missNameOf, scoreColumnsOf, scoreTablesOf } from './words.js';

function lineOf(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** `shown` is the most entries that a list or a table may have. */
export function evaluationBlocks(evaluation: Evaluation, shown: number): string[] {
  const columns = scoreColumnsOf(evaluation);
  const rest = ({ length }: unknown[], noun: string) =>
    length > shown ? `${count(length - shown, `more ${noun}`)} did not fit here.` : '';
  const tables = scoreTablesOf(evaluation).flatMap(({ heading, rows }) => [
    [
      lineOf([heading, ...columns.map((column) => column.heading)]),
      lineOf([':--', ...columns.map(() => '--:')]),
      ...rows
        .slice(0, shown)
        .map(({ name, score }) => lineOf([codeCell(name), ...columns.map(({ cell }) => own(cell(score)))])),
    ].join('\n'),
    rest(rows, heading.toLowerCase()),
  ]);
  return [
    headlineOf(evaluation)
      .map(([label, text]) => `- **${label}:** ${own(text)}`)
      .join('\n'),
    ...footnotesOf(evaluation),
    ...tables,
    evaluation.misses
      .slice(0, shown)
      .map((miss) => `- **${miss.kind}:** ${code(missNameOf(miss))}${miss.why && ` ${code(miss.why)}`}`)
      .join('\n'),
    rest(evaluation.misses, 'run'),
  ];
}

/** The entries of its longest list. */
export function lengthOf({ byProfile, byTag, misses }: Evaluation): number {
  return Math.max(byProfile.length, byTag.length, misses.length);
}
