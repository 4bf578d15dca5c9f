import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import type { Region } from '../../core/moment.js';
import type { Change } from '../state/diff.js';
import type { Json } from '../state/json.js';
import { markerOf } from './answer.js';
import { rowOf, type Grounds, type Row } from './criteria.js';
import type { Answers, Rules } from './definition.js';
import type { Draw } from './draw.js';
import { sideEffectsOf } from './side-effects.js';
import { calling } from './slots.js';

export interface Findings {
  rows: Row[];
  sideEffects: Change[];
  /** Whether the state is as it should be, whatever the answer. */
  isStateRight: boolean;
}

interface Setting {
  region?: Region;
  ignore?: readonly string[];
}

/** No rows would pass for success. */
const checkRows = z
  .array(
    z.object({
      field: z.string(),
      passed: z.boolean(),
      expected: z.unknown().optional(),
      actual: z.unknown().optional(),
    }),
  )
  .min(1);

/** The judge of one run, which knows the state at its start. A task that it could not judge is refused at once. */
export class Judge {
  readonly #rules: Rules;
  readonly #start: Grounds;
  readonly #ignore: readonly string[];
  readonly #mark: (answer: Answers) => Row[];
  readonly #rowsAtStart: Row[];

  constructor(rules: Rules, { state, parameters, slots }: Draw, { region = {}, ignore = [] }: Setting = {}) {
    this.#rules = rules;
    this.#start = { before: state, after: state, parameters: { ...parameters }, slots };
    this.#ignore = ignore;
    this.#mark = markerOf(rules, this.#start, region);
    this.#rowsAtStart = [...this.#criteria(this.#start), ...this.#checkAtStart()];
    this.#expectSomethingToDo();
  }

  /** `answer` is unset if the agent gave none. */
  findings(after: Json, answer: Answers | undefined): Findings {
    const grounds = { ...this.#start, after };
    const ofState = [...this.#criteria(grounds), ...this.#check(grounds, answer)];
    const sideEffects = sideEffectsOf(this.#rules, grounds, this.#ignore);
    const isStateRight = ofState.every(({ passed }) => passed) && sideEffects.length === 0;
    return { rows: [...ofState, ...this.#mark(answer ?? {})], sideEffects, isStateRight };
  }

  /** The rows that progress counts. One that was true at the start and still is shows no progress. */
  atStake(rows: Row[]): Row[] {
    const wasTrue = ({ field }: Row) => this.#rowsAtStart.some((row) => row.field === field && row.passed);
    return rows.filter((row) => !row.passed || !wasTrue(row));
  }

  #criteria(grounds: Grounds): Row[] {
    return Object.entries(this.#rules.criteria ?? {}).map(([path, criterion]) => rowOf(path, criterion, grounds));
  }

  #check({ before, after, parameters }: Grounds, answer: Answers = {}): Row[] {
    const { check } = this.#rules;
    if (!check) return [];
    const rows = checkRows.safeParse(
      calling('The check', () => check(structuredClone({ before, after, parameters, answer }))),
    );
    if (rows.success) return rows.data;
    throw new ConfigError('The check must return one or more rows, as in [{ field, passed: true, expected, actual }].');
  }

  /** A check may well throw on a state in which nothing has been done yet. */
  #checkAtStart(): Row[] {
    try {
      return this.#check(this.#start);
    } catch {
      return [{ field: 'check', passed: false }];
    }
  }

  #expectSomethingToDo(): void {
    const { criteria, answer } = this.#rules;
    if (answer && !criteria) return;
    const rows = this.#rowsAtStart;
    if (rows.length === 0 || rows.some(({ passed }) => !passed)) return;
    throw new ConfigError(
      `The task is already true at the start, so to do nothing would pass it: ${rows.map(({ field }) => field).join(', ')}. ` +
        'Have its setup make it false, with invert: true or a patch.',
    );
  }
}
