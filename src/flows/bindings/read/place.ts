import { quote } from '../../../core/text.js';
import type { Path } from '../../../model/output/schema.js';
import { labelOf } from '../../../screen/context.js';
import { ANY_TEXT, fill, matches } from '../../../screen/pattern.js';
import type { Element } from '../../../screen/screen.js';
import type { BindingContext, RowStep } from '../binding.js';
import { cellsOf, listsOf, rowsOf, type Scope, titleOfList } from '../layout.js';
import { Miss } from '../miss.js';

/** Where on the screen, and where in the output, a reading has got to. */
export interface Place {
  context: BindingContext;
  scope: Scope;
  path: Path;
}

/** The row that the steps lead to, each from the one before. */
export function narrow(steps: RowStep[], place: Place): Scope {
  return steps.reduce<Scope>((scope, step) => {
    const [row, ...others] = rowsAt(step, { ...place, scope });
    if (row && !others.length) return row;
    const wanted = describeStep(step, place.context);
    throw new Miss(place.path, row ? `${others.length + 1} rows could be ${wanted}` : `${wanted} is not there`);
  }, place.scope);
}

/** The cells that the steps lead to. */
export function cellsAt(steps: RowStep[], place: Place): Element[] {
  const inAnyRow = (scope: Scope): Element[] => rowsOf(scope).flatMap((row) => [...cellsOf(row), ...inAnyRow(row)]);
  return steps[0] === ANY_TEXT ? inAnyRow(place.scope) : cellsOf(narrow(steps, place));
}

function rowsAt(step: RowStep, { scope, context: { screen, wording } }: Place): Element[] {
  if (typeof step === 'string') {
    const having = (test: (cell: Element) => boolean) =>
      rowsOf(scope).filter((row) => cellsOf(row).some((cell) => test(cell) && matches(step, labelOf(cell), wording)));
    // A slider or a field often repeats, as its own name, the caption in the row above it.
    const captioned = having(({ value }) => value === undefined);
    return captioned.length ? captioned : having(() => true);
  }
  const list = listsOf(scope).find((each) => matches(step.of, titleOfList(each, screen), wording));
  const rows = list ? rowsOf(list) : [];
  if (step.row === 'only') return rows;
  const row = rows.at(step.row > 0 ? step.row - 1 : step.row);
  return row ? [row] : [];
}

function describeStep(step: RowStep, { wording: { vars } }: BindingContext): string {
  if (typeof step === 'string') return `the row with ${quote(fill(step, vars))}`;
  const row = step.row === 'only' ? 'the only row' : step.row === -1 ? 'the last row' : `row ${step.row}`;
  return step.of ? `${row} under ${quote(fill(step.of, vars))}` : row;
}
