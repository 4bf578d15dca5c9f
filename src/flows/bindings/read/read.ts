import type { Cited, Leaf, Shape } from '../../../core/shape.js';
import { labelOf } from '../../../screen/context.js';
import type { Element } from '../../../screen/screen.js';
import { hasDigit, readingsOf, scanNumbers } from '../../../screen/values/numbers.js';
import { type Binding, type BindingContext, type CellBinding, isCellBinding, many } from '../binding.js';
import { attempt, Miss, succeeds } from '../miss.js';
import { isLeaf, itemShapeOf } from '../tree.js';
import { looksLike, readCell } from './cell.js';
import { cellsAt, type Place } from './place.js';
import { digestOfRest } from './rest.js';
import { findRows, hasRoles, type ListBinding } from './rows.js';

/** A value that may be absent. `miss` is why it was not found; `rest` is set once its whole scope has been read. */
export interface Absence {
  binding: Binding;
  miss?: Miss;
  rest?: string;
}

interface Result {
  cited: Cited;
  used: Element[];
  absences: Absence[];
}

/** While a binding is being inferred, it is `trusting`: its digests are not known yet. */
type Reading = Place & { trusting?: boolean };

/** Reads an output live, or says why the screen no longer fits. */
export function readBinding(binding: Binding, context: BindingContext): { cited: Cited } | { miss: string } {
  const result = attempt(() => readScope(binding, context.shape, { context, scope: context.screen, path: [] }));
  return result instanceof Miss ? { miss: result.message } : { cited: result.cited };
}

/** Reads a screen or a row, and holds each absence in it against the text that was left unread. */
export function readScope(binding: Binding, shape: Shape, reading: Reading): Result {
  const result = read(binding, shape, reading);
  const open = result.absences.filter(({ rest }) => rest === undefined);
  const rest = open.length ? digestOfRest(reading.scope, new Set(result.used), reading.context) : '';
  for (const absence of open) {
    absence.rest = rest;
    if (absence.miss && !reading.trusting && !absence.binding.absent?.includes(rest)) throw absence.miss;
  }
  return result;
}

function read(binding: Binding, shape: Shape, reading: Reading): Result {
  if (!shape.missing || !binding.absent || isPresence(binding)) return readPresent(binding, shape, reading);
  const result = attempt(() => readPresent(binding, shape, reading));
  if (result instanceof Miss) return { cited: { kind: 'missing' }, used: [], absences: [{ binding, miss: result }] };
  return { ...result, absences: [...result.absences, { binding }] };
}

function isPresence(binding: Binding): binding is CellBinding {
  return isCellBinding(binding) && binding.as === 'present';
}

function readPresent(binding: Binding, shape: Shape, reading: Reading): Result {
  if ('unseen' in binding) throw new Miss(reading.path, 'was missing when recorded, and the screen has changed since');
  if ('count' in binding && shape.kind === 'number') return readCount(binding, reading);
  if ('each' in binding && (shape.kind === 'list' || shape.kind === 'record')) return readList(binding, shape, reading);
  if ('fields' in binding && (shape.kind === 'object' || shape.kind === 'record')) {
    return readFields(binding.fields, shape, reading);
  }
  if ('items' in binding && shape.kind === 'tuple') {
    const results = shape.items.map((item, at) => readChild(binding.items[at], item, inside(reading, at)));
    return joined({ kind: 'list', items: results.map(({ cited }) => cited) }, results);
  }
  if ('either' in binding && shape.kind === 'union') return readUnion(binding.either, shape.options, reading);
  if (isPresence(binding) && shape.kind === 'boolean') return readPresence(binding, reading);
  if (isCellBinding(binding) && isLeaf(shape)) return readLeaf(binding, shape, reading);
  throw new Miss(reading.path, `the flow's binding is not one for a ${shape.kind}`);
}

function readChild(binding: Binding | undefined, shape: Shape, reading: Reading): Result {
  if (!binding) throw new Miss(reading.path, 'the flow has no binding for it');
  return read(binding, shape, reading);
}

function readLeaf(cell: CellBinding, leaf: Leaf, reading: Reading): Result {
  const { element, value, used } = readCell({ cell, leaf, context: reading.context }, reading);
  return { cited: { kind: 'leaf', value, ref: element.ref }, used, absences: [] };
}

function readPresence(cell: CellBinding, reading: Reading): Result {
  const { context, path } = reading;
  // "0 in stock" has the pattern of "3 in stock", and the opposite meaning.
  const hasZero = (element: Element) => scanNumbers(labelOf(element)).numbers.flatMap(readingsOf).includes(0);
  const used = cellsAt(many(cell.in), reading).filter((each) => looksLike(each, { cell, context }) && !hasZero(each));
  const miss = used.length ? undefined : new Miss(path, 'the text that showed it is not there, and other text is');
  const cited: Cited = { kind: 'leaf', value: used.length > 0 !== (cell.not ?? false), ref: used[0]?.ref ?? null };
  return { cited, used, absences: [{ binding: cell, miss }] };
}

function readFields(bindings: Record<string, Binding>, shape: Shape, reading: Reading): Result {
  const keys = shape.kind === 'record' ? Object.keys(bindings).map((key) => [key, shape.value] as const) : [];
  const results = (shape.kind === 'object' ? Object.entries(shape.fields) : keys).map(([key, field]) => {
    return { key, ...readChild(Object.hasOwn(bindings, key) ? bindings[key] : undefined, field, inside(reading, key)) };
  });
  if (shape.kind === 'object') {
    return joined(
      { kind: 'object', fields: Object.fromEntries(results.map(({ key, cited }) => [key, cited])) },
      results,
    );
  }
  const entries = results.map(({ key, cited }) => ({
    key: { kind: 'leaf', value: key, ref: null } as const,
    value: cited,
  }));
  return joined({ kind: 'record', entries }, results);
}

function readList(
  binding: ListBinding & { each: Binding },
  shape: Extract<Shape, { kind: 'list' | 'record' }>,
  reading: Reading,
): Result {
  const readRow = (row: Element, at = 0) =>
    readScope(binding.each, itemShapeOf(shape), { ...inside(reading, at), scope: row });
  const { rows } = findRows(binding, reading, (row) => succeeds(() => readRow(row)));
  const results = rows.map(readRow);
  const items = results.map(({ cited }) => cited);
  return { ...joined(shape.kind === 'list' ? { kind: 'list', items } : recordOf(items, reading), results), used: rows };
}

function recordOf(items: Cited[], { path }: Reading): Cited {
  const entries = items.flatMap((item) => {
    const { key, value } = item.kind === 'object' ? item.fields : {};
    return key && value ? [{ key, value }] : [];
  });
  const keys = new Set(entries.map(({ key }) => (key.kind === 'leaf' ? key.value : key)));
  if (keys.size < items.length) throw new Miss(path, 'two rows have the same key');
  return { kind: 'record', entries };
}

function readCount(binding: Extract<Binding, { count: unknown }>, reading: Reading): Result {
  const fits = (row: Element) => hasRoles(row, binding.count);
  const { list, rows } = findRows(binding, reading, fits);
  const odd = rows.findIndex((row) => !fits(row));
  if (odd >= 0) throw new Miss(reading.path, `row ${odd + 1} is not like the rows that were counted`);
  return { cited: { kind: 'leaf', value: rows.length, ref: list?.ref ?? null }, used: rows, absences: [] };
}

function readUnion(bindings: (Binding | null)[], options: Shape[], reading: Reading): Result {
  const takesFigures = options.some(({ kind }) => kind === 'number' || kind === 'date');
  const results = options.flatMap((shape, option) => {
    const result = attempt(() => readChild(bindings[option] ?? undefined, shape, reading));
    if (result instanceof Miss) return [];
    // Any text is a string, but one with figures may be meant for the other option.
    const { cited } = result;
    if (takesFigures && shape.kind === 'string' && cited.kind === 'leaf' && hasDigit(String(cited.value))) return [];
    return [joined({ kind: 'union', option, value: cited }, [result])];
  });
  if (results.length === 1 && results[0]) return results[0];
  throw new Miss(reading.path, `the screen fits ${results.length ? 'several' : 'none'} of the recorded forms`);
}

function inside(reading: Reading, key: string | number): Reading {
  return { ...reading, path: [...reading.path, key] };
}

function joined(cited: Cited, parts: Result[]): Result {
  return { cited, used: parts.flatMap(({ used }) => used), absences: parts.flatMap(({ absences }) => absences) };
}
