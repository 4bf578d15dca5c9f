// All that an expression can do. Where JavaScript would convert a value and guess, these refuse.
import { inspect } from 'node:util';
import { shorten } from '../../../core/text.js';

/** An operand is worked out only if it is asked for, so that `&&` and `||` can guard their right side. */
type Operand = () => unknown;

export interface Operation {
  apply(left: Operand, right: Operand): unknown;
  isArithmetic?: boolean;
}

const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
/** A thousand and more in one country, and a little over one in another. */
const AMBIGUOUS = /^-?[1-9]\d{0,2}\.\d{3}$/;

export function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${shorten(inspect(value), 80)}`;
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? 'a function' : String(value);
  return Array.isArray(value) ? 'a list' : value instanceof Date ? 'a date' : 'an object';
}

function numberOf(value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (typeof value === 'string' && PLAIN_NUMBER.test(value) && !AMBIGUOUS.test(value)) return Number(value);
  throw new Error(`It needs a number, but got ${describe(value)}. To read one, give the step an output of that type`);
}

export function truthOf(value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  if (typeof value === 'string' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new Error(`It needs true or false, but got ${describe(value)}`);
}

/** Texts that look the same must be equal, or `!=` would hold for a cell that was pasted from a web page. */
function textOf(value: unknown): string {
  if (typeof value === 'string') return value.normalize().replace(/[\u00a0\u202f]/g, ' ');
  throw new Error(`It needs text, but got ${describe(value)}`);
}

/** Below 0 if the left is less. */
function compare(left: unknown, right: unknown): number {
  const areDates = left instanceof Date && right instanceof Date;
  return areDates ? numberOf(left.getTime()) - numberOf(right.getTime()) : numberOf(left) - numberOf(right);
}

function isEqual(left: unknown, right: unknown): boolean {
  const both = [left, right];
  if (both.includes(null)) return left === right;
  if (both.every((value) => typeof value === 'string')) return textOf(left) === textOf(right);
  if (both.some((value) => typeof value === 'boolean')) return truthOf(left) === truthOf(right);
  if (both.some((value) => typeof value === 'number' || value instanceof Date)) return compare(left, right) === 0;
  throw new Error(`It cannot compare ${describe(left)} with ${describe(right)}`);
}

/** Empty text is in every text, so a blank cell would pass any check. */
function partOf(value: unknown): string {
  if (value === '') throw new Error('It looks for empty text, which is in any text');
  return textOf(value);
}

function contains(whole: unknown, part: unknown): boolean {
  return Array.isArray(whole) ? whole.some((item) => isEqual(item, part)) : textOf(whole).includes(partOf(part));
}

const eager = (work: (left: unknown, right: unknown) => boolean): Operation => ({
  apply: (left, right) => work(left(), right()),
});

const arithmetic = (work: (left: number, right: number) => number): Operation => ({
  isArithmetic: true,
  apply(left, right) {
    const result = work(numberOf(left()), numberOf(right()));
    if (!Number.isFinite(result)) throw new Error('It divides by zero, or comes to too large a number');
    // So that 0.1 + 0.2 is 0.3 and 10.1 - 10 is 0.1, as they are on a receipt.
    return Number(Number(result.toPrecision(15)).toFixed(9));
  },
});

const equal = eager(isEqual);
const unequal = eager((left, right) => !isEqual(left, right));

const UNARY = new Map<string, Operation>([
  ['!', { apply: (operand) => !truthOf(operand()) }],
  ['-', { apply: (operand) => -numberOf(operand()), isArithmetic: true }],
]);

const BINARY = new Map<string, Operation>([
  ['&&', { apply: (left, right) => truthOf(left()) && truthOf(right()) }],
  ['||', { apply: (left, right) => truthOf(left()) || truthOf(right()) }],
  ['==', equal],
  ['===', equal],
  ['!=', unequal],
  ['!==', unequal],
  ['<', eager((left, right) => compare(left, right) < 0)],
  ['<=', eager((left, right) => compare(left, right) <= 0)],
  ['>', eager((left, right) => compare(left, right) > 0)],
  ['>=', eager((left, right) => compare(left, right) >= 0)],
  ['+', arithmetic((left, right) => left + right)],
  ['-', arithmetic((left, right) => left - right)],
  ['*', arithmetic((left, right) => left * right)],
  ['/', arithmetic((left, right) => left / right)],
  ['%', arithmetic((left, right) => left % right)],
  ['contains', eager(contains)],
  ['startsWith', eager((whole, part) => textOf(whole).startsWith(partOf(part)))],
  ['endsWith', eager((whole, part) => textOf(whole).endsWith(partOf(part)))],
]);

export function operationOf(sign: string, operands: number): Operation | undefined {
  return [UNARY, BINARY][operands - 1]?.get(sign);
}
