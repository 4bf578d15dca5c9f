import { z } from 'zod/v4';
import { parseOptions } from '../../core/options.js';
import { definitions } from './categories.js';
import type { Note } from './message.js';
import { categorize, dropStaleTotals, keepLastTotals, putPlayerFirst, takeNotes, type Result } from './result.js';

/** The options of allure-playwright. Those that are not named here are passed on as they are. */
export interface AllureOptions {
  /** Your own, which come before this package's. */
  categories?: object[];
  /** Your own entries, which win over those gathered from the tests. */
  environmentInfo?: Record<string, unknown>;
  /** Your own, which run after this package's. */
  listeners?: object[];
  [option: string]: unknown;
}

const list = z.array(z.unknown(), { error: 'a list.' }).optional();
const schema = z.looseObject(
  { categories: list, listeners: list, environmentInfo: z.looseObject({}, { error: 'an object.' }).optional() },
  { error: "an object of allure-playwright's options." },
);

/** Gathers what the tests ran on. allure-playwright holds `info`, and writes it once the last test has ended. */
function gatherInto(info: Record<string, unknown>): (note: Note) => void {
  const users = new Set(Object.keys(info));
  const seen = new Map<string, string[]>();
  return ({ environment }) => {
    for (const [name, values] of Object.entries(environment)) {
      if (users.has(name) || !values.length) continue;
      const all = [...new Set([...(seen.get(name) ?? []), ...values])].toSorted();
      seen.set(name, all);
      info[name] = all.join(', ');
    }
  };
}

/**
 * Options for allure-playwright that sort failures into categories, fill in the environment, and put the player first.
 * Your own categories, environment and listeners are kept.
 *
 * @example
 * reporter: [['allure-playwright', allureOptions({ resultsDir: 'out/allure' })]]
 */
export function allureOptions(own: AllureOptions = {}): AllureOptions {
  parseOptions(schema, own, 'The argument of allureOptions');
  const environmentInfo = { ...own.environmentInfo };
  const gather = gatherInto(environmentInfo);
  const beforeTestResultStop = (result: Result) => {
    const notes = takeNotes(result);
    notes.forEach(gather);
    categorize(result, notes);
    keepLastTotals(result, notes);
    dropStaleTotals(result);
    putPlayerFirst(result);
  };
  return {
    ...own,
    categories: [...(own.categories ?? []), ...definitions()],
    environmentInfo,
    listeners: [{ beforeTestResultStop }, ...(own.listeners ?? [])],
  };
}
