import { createHash } from 'node:crypto';
import { asciiDigits, normalize } from '../../../core/text.js';
import { labelOf } from '../../../screen/context.js';
import { withVars } from '../../../screen/generalize.js';
import type { Element } from '../../../screen/screen.js';
import { datesIn } from '../../../screen/values/dates.js';
import { numbersIn } from '../../../screen/values/numbers.js';
import type { BindingContext } from '../binding.js';
import { cellsOf, rowsOf, type Scope } from '../layout.js';

/** A digest of what the scope shows besides the cells and rows that were read, whatever its numbers and dates. */
export function digestOfRest(scope: Scope, used: Set<Element>, context: BindingContext): string {
  const unread = (inner: Scope): Element[] => [
    ...cellsOf(inner).filter((cell) => !used.has(cell) && cell.role !== 'tab' && cell.parent?.role !== 'tab'),
    ...rowsOf(inner).flatMap((row) => (used.has(row) ? [] : unread(row))),
  ];
  const lines = unread(scope).map((cell) => masked(`${labelOf(cell)}=${cell.value ?? ''}`, context));
  return createHash('sha256').update(lines.sort().join('\n')).digest('base64url').slice(0, 8);
}

/** Zero stays, since "Discount $0.00" may be how a screen says that there is none. */
function masked(text: string, { wording, locale }: BindingContext): string {
  // A stored digest has every date as "@" and every amount as "#", whether a var or not.
  const plain = normalize(withVars(text, { ...wording, values: undefined }));
  const dateless = datesIn(plain, locale).reduce((rest, date) => rest.replace(date.text, '@'), plain);
  const amounts = numbersIn(dateless).filter((number) => /[1-9]/.test(asciiDigits(number)));
  return amounts.reduce((rest, number) => rest.replace(number, '#'), dateless);
}
