import { hasWildcard } from '../../screen/pattern.js';
import { decimalOf } from '../../screen/values/numbers.js';
import { isCellBinding, many, namesOf, roleOf, type Binding, type CellBinding } from '../bindings/binding.js';
import { NotExportable, type Code } from './code.js';
import { keyOf, objectOf, stringOf } from './syntax.js';

/** What tells a cell from its like, or gives it its meaning, by more than a selector can say. */
const BEYOND = ['place', 'except', 'chosen', 'means', 'absent'] as const;

function targetOf(cell: CellBinding, code: Code): string {
  const [name = '', value] = [namesOf(cell)[0], many(cell.value)[0]];
  const rows = many(cell.in);
  const field = BEYOND.find((each) => cell[each] !== undefined);
  if (field) throw new NotExportable(`its binding has "${field}"`);
  if (namesOf(cell).length > 1 || many(cell.value).length > 1) throw new NotExportable('it has several forms');
  if (!rows.every((row) => typeof row === 'string')) throw new NotExportable('it is known by the place of its row');
  if (name === '{{*}}' && !cell.id) throw new NotExportable('only the layout tells it from the text around it');
  const around = [...rows, ...many(cell.label)].filter((text) => text !== '{{*}}');
  return code.target({ role: roleOf(cell), name, id: cell.id, in: around, value });
}

function cellOf(cell: CellBinding, code: Code): string {
  const target = targetOf(cell, code);
  const part = cell.part && [...namesOf(cell), ...many(cell.value)].some(hasWildcard) ? `, ${cell.part}` : '';
  const text = `await read(browser, ${target}${part})`;
  const form = objectOf({ part: cell.part, decimal: stringOf(cell.decimal ?? decimalOf(code.key.locale) ?? '.') });
  const number = `await readNumber(browser, ${target}, ${form})`;
  switch (cell.as) {
    case undefined:
      return text;
    case 'number':
      return number;
    case 'cents':
      return `Math.round(100 * (${number}))`;
    case 'checked':
    case 'selected':
    case 'disabled':
      return `await hasState(browser, ${target}, { ${cell.as}: ${!cell.not} })`;
    case 'present':
    case 'date':
    case 'datetime':
      throw new NotExportable(`it is read as "${cell.as}"`);
  }
}

/** An expression for what a binding reads. */
export function outputOf(binding: Binding, code: Code, path: string[] = []): string {
  return code.attempt(['the output', ...path].join(' › '), () => {
    if (isCellBinding(binding)) return cellOf(binding, code);
    if (binding.absent) throw new NotExportable('it is optional');
    if ('items' in binding)
      return `[${binding.items.map((item, at) => outputOf(item, code, [...path, String(at)])).join(', ')}]`;
    if (!('fields' in binding)) throw new NotExportable('list' in binding ? 'it is a list' : 'it is a union');
    const indent = '  '.repeat(path.length + 1);
    const fields = Object.entries(binding.fields).map(
      ([name, field]) => `${keyOf(name)}: ${outputOf(field, code, [...path, name])}`,
    );
    return `{\n${fields.map((field) => `${indent}  ${field},\n`).join('')}${indent}}`;
  });
}
