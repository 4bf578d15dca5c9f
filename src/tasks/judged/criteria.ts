import { ConfigError } from '../../core/errors.js';
import { escapeRegExp } from '../../core/text.js';
import type { VerdictRow } from '../../core/verdict.js';
import { formerValue } from '../state/align.js';
import { isSame, type Json } from '../state/json.js';
import type { Slots } from '../state/path.js';
import { search, type Match } from '../state/select.js';
import { showValue, spellValue } from '../state/show.js';
import type { Comparison, Criterion, Evidence } from './definition.js';
import { countAt, expectGrounded, gather } from './gather.js';
import { calling, filled, fillText } from './slots.js';

export interface Grounds extends Evidence {
  slots: Slots;
}

export interface Row extends VerdictRow {
  /** Why the path gave no value to compare. */
  fault?: string;
  /** `expected` is words about the value, and not the value. */
  isWorded?: boolean;
}

interface Test {
  /** What is expected, in words. */
  says: string;
  holds(match: Match): boolean;
}

/** It also allows for the error of binary fractions, by which 0.1 + 0.2 is not 0.3. */
export function isNear(actual: number, expected: number, within = 0): boolean {
  return Math.abs(actual - expected) <= within + 4 * Number.EPSILON * Math.max(Math.abs(actual), Math.abs(expected));
}

export function amountOf(written: number | string, slots: Slots): number {
  if (typeof written === 'number') return written;
  const value = filled(written.replace(/^-/, ''), slots);
  if (typeof value !== 'number') throw new ConfigError(`${written} must be a number, and is ${showValue(value)}.`);
  return written.startsWith('-') ? -value : value;
}

export function comparisonOf(criterion: Exclude<Criterion, (...all: never) => unknown>): Comparison {
  const isComparison = typeof criterion === 'object' && criterion !== null && !Array.isArray(criterion);
  return isComparison ? (criterion as Comparison) : { equals: criterion as Json };
}

type Operators = {
  [Name in Exclude<keyof Comparison, 'within' | 'absent' | 'count'>]: (
    operand: Exclude<Comparison[Name], undefined>,
    grounds: Grounds & { within: number | undefined },
  ) => Test;
};

function numeric(says: string, holds: (value: number, match: Match) => boolean): Test {
  return { says, holds: (match) => typeof match.value === 'number' && holds(match.value, match) };
}

const give = (within: number | undefined) => (within ? ` ± ${within}` : '');

const OPERATORS: Operators = {
  equals(operand, { slots }) {
    const wanted = filled(operand, slots);
    return { says: spellValue(wanted), holds: ({ value }) => isSame(value, wanted) };
  },
  not(operand, { slots }) {
    const banned = filled(operand, slots);
    // That 3 is not "3" proves nothing.
    const isComparable = (value: Json) => value === null || banned === null || typeof value === typeof banned;
    return { says: `not ${spellValue(banned)}`, holds: ({ value }) => isComparable(value) && value !== banned };
  },
  oneOf(operand, { slots }) {
    const all = operand.map((each) => filled(each, slots));
    return { says: `one of ${spellValue(all)}`, holds: ({ value }) => all.some((each) => isSame(each, value)) };
  },
  near(operand, { slots, within }) {
    const wanted = amountOf(operand, slots);
    return numeric(`${wanted}${give(within)}`, (value) => isNear(value, wanted, within));
  },
  min(operand, { slots }) {
    const least = amountOf(operand, slots);
    return numeric(`at least ${least}`, (value) => value >= least);
  },
  max(operand, { slots }) {
    const most = amountOf(operand, slots);
    return numeric(`at most ${most}`, (value) => value <= most);
  },
  changedBy(operand, { slots, within, before, after }) {
    const step = amountOf(operand, slots);
    return numeric(`a change by ${step}${give(within)}`, (value, { trail }) => {
      const former = formerValue(before, after, trail);
      return typeof former === 'number' && isNear(value - Math.min(step, 0), former + Math.max(step, 0), within);
    });
  },
  contains(operand, { slots }) {
    const part = filled(operand, slots);
    const isIn = (text: Json) => typeof text === 'string' && typeof part === 'string' && !!part && text.includes(part);
    const holds = ({ value }: Match) => (Array.isArray(value) ? value.includes(part) : isIn(value));
    return { says: `something that contains ${spellValue(part)}`, holds };
  },
  matches(operand, { slots }) {
    const pattern = new RegExp(fillText(operand, slots, escapeRegExp), 'u');
    return {
      // A secret with its signs escaped would no longer be recognised and masked.
      says: `text that matches /${fillText(operand, slots)}/`,
      holds: ({ value }) => typeof value === 'string' && pattern.test(value),
    };
  },
};

function testsOf(path: string, criterion: Criterion, grounds: Grounds): Test[] {
  if (typeof criterion !== 'function') {
    const { within, absent: _absent, count: _count, ...rest } = comparisonOf(criterion);
    const set = Object.entries(rest).filter(([, operand]) => operand !== undefined);
    return set.map(([name, operand]) => OPERATORS[name as keyof Operators](operand as never, { ...grounds, within }));
  }
  const holds = (match: Match) => {
    const { before, after, parameters } = grounds;
    const [value, evidence] = structuredClone([match.value, { before, after, parameters }] as const);
    const ruling: unknown = calling(`The predicate of ${path}`, () => criterion(value, evidence));
    if (typeof ruling === 'boolean') return ruling;
    throw new ConfigError(`The predicate of ${path} returned a value of type ${typeof ruling}. Return true or false.`);
  };
  return [{ says: 'what its predicate accepts', holds }];
}

function presenceRow(path: string, { absent, count }: Comparison, grounds: Grounds): Omit<VerdictRow, 'field'> {
  const { before, after, slots } = grounds;
  const wanted = count === undefined ? undefined : amountOf(count, slots);
  if (absent || wanted === 0) expectGrounded([after, before], path, slots);
  if (wanted !== undefined) {
    const actual = countAt(after, path, slots);
    return { passed: actual === wanted, expected: `a count of ${wanted}`, actual };
  }
  const { matches, hasGaps } = gather(after, path, slots);
  const found = matches.map(({ value }) => value);
  const actual = found.length > 1 ? found : found[0];
  if (absent) return { passed: found.length === 0, expected: 'nothing there', actual };
  const { isMany, matches: former } = search(before, path, slots);
  // The path excuses all that it matches, so nothing else would notice a form that was sent twice.
  const isDoubled = !isMany && found.length > Math.max(former.length, 1);
  const passed = found.length > 0 && !found.includes(null) && !hasGaps && !isDoubled;
  return { passed, expected: isMany ? 'something there, in every item' : 'one thing there', actual };
}

export function rowOf(path: string, criterion: Criterion, grounds: Grounds): Row {
  const field = fillText(path, grounds.slots);
  const comparison = typeof criterion === 'function' ? {} : comparisonOf(criterion);
  const tests = testsOf(path, criterion, grounds);
  if (tests.length === 0) return { field, isWorded: true, ...presenceRow(path, comparison, grounds) };

  const isExact = tests.length === 1 && comparison.equals !== undefined;
  const expected = isExact
    ? filled(comparison.equals ?? null, grounds.slots)
    : tests.map(({ says }) => says).join(' and ');
  const { matches, isMany, fault } = search(grounds.after, path, grounds.slots);
  if (fault) return { field, passed: false, expected, fault, isWorded: !isExact };
  const values = matches.map(({ value }) => value);
  const passed = matches.every((match) => tests.every((test) => test.holds(match)));
  return { field, passed, expected, actual: isMany ? values : values[0], isWorded: !isExact };
}
