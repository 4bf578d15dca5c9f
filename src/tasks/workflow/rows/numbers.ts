// Which columns of a CSV file hold numbers, and what they are.
import { normalize } from '../../../core/text.js';
import { readingsOf, valueWith, type Decimal, type ShownNumber } from '../../../screen/values/numbers.js';
import { FileFault } from '../../files/read.js';

export interface Cell {
  line: number;
  text: string;
}

const NUMERIC = /^[-−]?\d+([.,'’\s]\d+)*$/;
/** Leading zeros, more digits than a number keeps, or groups as a phone number has them. */
const CODE = /^0\d|^(\D?\d){16}|^\d+( \d+)+$/;

export const looksNumeric = (text: string) => NUMERIC.test(text);

function shown(text: string): ShownNumber {
  return { digits: normalize(text).replace(/^[-−]/, ''), negative: /^[-−]/.test(text), at: 0 };
}

function isOfNumbers(cells: Cell[]): boolean {
  return cells.every(({ text }) => !text || (looksNumeric(text) && !CODE.test(text) && readingsOf(shown(text)).length));
}

/** The decimal mark, if the columns' fractions show one and only one. */
export function markOf(columns: Cell[][]): Decimal | undefined {
  const marks = columns
    .filter(isOfNumbers)
    .flat()
    .filter(({ text }) => readingsOf(shown(text)).length === 1)
    .flatMap(({ text }) =>
      (['.', ','] as const).filter((mark) => text.split(mark).length === 2 && lastMarkOf(text) === mark),
    );
  return new Set(marks).size === 1 ? marks[0] : undefined;
}

const lastMarkOf = (text: string) => /([.,])\d+$/.exec(text)?.[1];

/** Numbers if every filled cell is one, and else the texts. */
export function typed(cells: Cell[], mark: Decimal | undefined): (string | number)[] {
  const texts = cells.map(({ text }) => text);
  if (!isOfNumbers(cells)) return texts;
  const unsure = mark ? undefined : cells.find(({ text }) => text && readingsOf(shown(text)).length > 1);
  if (unsure) {
    const readings = readingsOf(shown(unsure.text)).join(' or ');
    const advice = 'Name the decimal mark, as in inputFile: { path: …, decimal: "," }.';
    throw new FileFault(unsure.line, `${unsure.text} may be ${readings}. ${advice}`);
  }
  const numbers = texts.map((text) => text && valueWith(shown(text), mark ?? '.'));
  return numbers.every((number) => number !== undefined) ? numbers : texts;
}
