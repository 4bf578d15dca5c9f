import type { SideEffect, VerdictRow } from '../../core/verdict.js';
import { HIDDEN } from '../../core/secret.js';
import type { Json } from '../state/json.js';
import { isCredential, showChanges, showValue, type Mask } from '../state/show.js';
import type { Row } from './criteria.js';
import type { Findings } from './judge.js';

/** As plain JSON with no secret in it. A check's rows may hold anything. */
export function presentable(value: unknown, path: string, mask: Mask): Json | undefined {
  const replace = (key: string, each: unknown) => {
    if (isCredential(key || path) && each && each !== true) return HIDDEN;
    if (['string', 'bigint', 'function'].includes(typeof each) || each instanceof RegExp)
      return mask(String(each as string));
    if (typeof each === 'number')
      return Number.isFinite(each) && mask(`${each}`) === `${each}` ? each : mask(`${each}`);
    if (typeof each !== 'object' || each === null || Array.isArray(each)) return each;
    if (each instanceof Set || each instanceof Map) return [...each];
    return Object.fromEntries(Object.entries(each).map(([name, item]) => [mask(name), item]));
  };
  return value === undefined ? undefined : (JSON.parse(JSON.stringify(value, replace)) as Json);
}

export function recordOf(
  { rows, sideEffects }: Findings,
  mask: Mask,
): { rows: VerdictRow[]; sideEffects: SideEffect[] } {
  return {
    rows: rows.map(({ field, passed, expected, actual, fault }) => ({
      field: mask(field),
      passed,
      expected: presentable(expected, field, mask),
      actual: fault ? mask(fault) : presentable(actual, field, mask),
    })),
    sideEffects: sideEffects.map(({ path, before, after }) => ({
      path: mask(path),
      before: presentable(before, path, mask),
      after: presentable(after, path, mask),
    })),
  };
}

function showRow({ field, expected, actual, fault, isWorded }: Row, mask: Mask): string {
  const [wanted, got] = [expected, actual].map((value) => presentable(value, field, mask));
  const found = fault ? `. ${mask(fault)}` : `, got ${showValue(got)}`;
  return `${mask(field)}: expected ${isWorded && typeof wanted === 'string' ? wanted : showValue(wanted)}${found}`;
}

/** A line for each row that failed, and for each side effect. */
export function showFindings({ rows, sideEffects }: Findings, mask: Mask = (text) => text): string[] {
  const under = (heading: string, lines: string[]) =>
    lines.length ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  const failed = rows.filter(({ passed }) => !passed).map((row) => showRow(row, mask));
  const changes = sideEffects.length ? showChanges(sideEffects, mask).split('\n') : [];
  return [...under('Not as expected:', failed), ...under('Side effects:', changes)];
}
