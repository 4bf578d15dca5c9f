// What a spreadsheet leaves in a file that would run as a row, though it is none. Only its owner can say for sure.
import { FileFault } from '../../files/read.js';
import type { Line } from './csv.js';
import { looksNumeric } from './numbers.js';

const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|totaal|totale|somme|suma):?$/i;
const ROUNDED = /^\d[.,]\d+E\+\d\d$/;

function isTotal({ cells }: Line): boolean {
  const [label = '', ...figures] = cells.filter(Boolean);
  return TOTAL.test(label) && figures.length > 0 && figures.every(looksNumeric);
}

/** It has no first cell and no digit, and has signs where the next row has numbers. */
function isOfUnits({ cells }: Line, next: Line): boolean {
  const hasSign = cells.some((cell, at) => cell && looksNumeric(next.cells[at] ?? ''));
  return !cells[0] && !/\d/.test(cells.join('')) && hasSign;
}

export function expectOnlyData(body: Line[]): void {
  const [first, second] = body;
  const last = body.at(-1);
  if (first && second && isOfUnits(first, second))
    throw new FileFault(first.line, 'This looks like a row of units, which would run as any other row. Remove it.');
  if (second && last && isTotal(last))
    throw new FileFault(last.line, 'This looks like a row of totals, which would run as any other row. Remove it.');
  for (const { line, cells } of body) {
    const rounded = cells.find((cell) => ROUNDED.test(cell));
    if (rounded) throw new FileFault(line, `A spreadsheet may have cut digits off ${rounded}. Write it out in full.`);
  }
}
