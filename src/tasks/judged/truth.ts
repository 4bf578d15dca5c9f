import { ConfigError } from '../../core/errors.js';
import { isSame, snapshot, type Json } from '../state/json.js';
import type { Slots } from '../state/path.js';
import { search, select } from '../state/select.js';
import { showValue } from '../state/show.js';
import type { Grounds } from './criteria.js';
import type { AnswerField } from './definition.js';
import { countAt, expectGrounded, gather, itemsAt } from './gather.js';
import { calling, filled } from './slots.js';

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

const AGGREGATES = {
  sum,
  min: (numbers: number[]) => numbers.reduce((a, b) => Math.min(a, b)),
  max: (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b)),
  mean: (numbers: number[]) => sum(numbers) / numbers.length,
};
const AGGREGATE_NAMES = ['sum', 'min', 'max', 'mean'] as const;

/** The keys of a field that hold a path into the state. */
export const TRUTH_PATHS = ['path', 'count', 'exists', ...AGGREGATE_NAMES] as const;
export const TRUTH_SOURCES = [...TRUTH_PATHS, 'value', 'truth'] as const;

function allAt(state: Json, path: string, slots: Slots): Json[] {
  expectGrounded([state], path, slots);
  return itemsAt(state, path, slots);
}

function someAt(state: Json, path: string, slots: Slots): Json[] {
  const items = allAt(state, path, slots);
  if (items.length === 0) throw new ConfigError(search(state, path, slots).fault ?? `The list ${path} is empty.`);
  return items;
}

function aggregate(name: keyof typeof AGGREGATES, path: string, { before, slots }: Grounds): number {
  const values = (name === 'sum' ? allAt : someAt)(before, path, slots);
  if (gather(before, path, slots).hasGaps) throw new ConfigError(`Some items lack the field of ${path}.`);
  const stray = values.find((value) => typeof value !== 'number');
  if (stray !== undefined) throw new ConfigError(`The ${name} needs numbers, and ${path} has ${showValue(stray)}.`);
  return AGGREGATES[name](values as number[]);
}

/** ISO text sorts by itself, unless it has zones, which may differ. */
function ranksOf(values: Json[]): (number | string)[] | undefined {
  if (values.every((value) => typeof value === 'number')) return values;
  if (!values.every((value): value is string => typeof value === 'string' && /^\d{4}-\d\d/.test(value)))
    return undefined;
  const instants = values.map((value) => (/:\d\d.*(Z|[+-]\d\d:?\d\d)$/.test(value) ? Date.parse(value) : Number.NaN));
  return instants.some(Number.isNaN) ? values : instants;
}

function valueAt(path: string, { highest, lowest, pick }: AnswerField, { before, slots }: Grounds): Json {
  const picked = (item: Json) => (pick ? select(item, pick, slots) : item);
  const by = highest ?? lowest;
  if (by === undefined) return picked(select(before, path, slots));
  const items = someAt(before, path, slots);
  const ranks = ranksOf(items.map((item) => select(item, by, slots)));
  if (!ranks) throw new ConfigError(`To be ranked, the ${by} of ${path} must be all numbers or all ISO dates.`);
  const ranked = items.map((item, at) => ({ item, rank: ranks[at] as number }));
  const best = ranked.reduce((a, b) => ((highest ? b.rank > a.rank : b.rank < a.rank) ? b : a));
  const truth = picked(best.item);
  if (ranked.some(({ item, rank }) => rank === best.rank && !isSame(picked(item), truth)))
    throw new ConfigError(
      `Several of ${path} tie for the ${highest ? 'highest' : 'lowest'} ${by}, so no one is right.`,
    );
  return truth;
}

/** The field's true value, as the state at the start has it. */
export function truthOf(field: AnswerField, grounds: Grounds): Json {
  const { before, slots, parameters } = grounds;
  const { truth, path, count, exists } = field;
  if (truth) {
    const value = calling('Its truth', () => truth(structuredClone(before), parameters));
    return snapshot(value, 'Its truth');
  }
  if (path !== undefined) return valueAt(path, field, grounds);
  if (count !== undefined) {
    expectGrounded([before], count, slots);
    return countAt(before, count, slots);
  }
  if (exists !== undefined) return allAt(before, exists, slots).some((item) => item !== null);
  const name = AGGREGATE_NAMES.find((each) => field[each] !== undefined);
  return name ? aggregate(name, field[name] ?? '', grounds) : filled(field.value ?? null, slots);
}
