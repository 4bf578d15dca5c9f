// Which fields of a step go together. One that would do nothing is refused, since its writer counts on it.
import type { StepDefinition } from './definition.js';

type Key = keyof StepDefinition;

/** A step has exactly one of these. */
export const KINDS = ['goal', 'task', 'handler', 'expect', 'when', 'steps', 'goTo'] as const satisfies Key[];

const OF_TASKS: Key[] = ['goal', 'task'];
const OF_LOOPS: Key[] = ['loopOver', 'inputFile'];

/** Each field needs one of its list beside it. */
const NEEDS: Partial<Record<Key, Key[]>> = {
  when: ['then'],
  // oxlint-disable-next-line unicorn/no-thenable -- it is a list, so nothing takes the table for a promise
  then: ['when'],
  else: ['when', 'branches'],
  branches: [...OF_TASKS, 'handler'],
  maxRounds: ['goTo'],
  read: OF_TASKS,
  context: OF_TASKS,
  loopVar: OF_LOOPS,
  allowEmpty: OF_LOOPS,
};

const EXCLUSIVE: Key[][] = [[...KINDS], [...OF_LOOPS, 'goTo']];

const either = (keys: readonly string[]) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(keys);

export const NO_KIND = `A step needs one of ${KINDS.join(', ')}.`;

export function misfitsIn(step: StepDefinition, taskOptions: [string, unknown][]): { key: string; problem: string }[] {
  const has = (key: string) => step[key as Key] !== undefined;
  if (!KINDS.some(has)) return [{ key: 'goal', problem: NO_KIND }];
  const needs = [...Object.entries(NEEDS), ...taskOptions.map(([key]) => [key, OF_TASKS] as const)];
  const alone = needs
    .filter(([key, others]) => has(key) && !others.some(has))
    .map(([key, others]) => ({ key, problem: `A step with ${key} needs ${either(others)} too.` }));
  const clashes = EXCLUSIVE.map((keys) => keys.filter(has)).flatMap(([first, key]) =>
    key ? { key, problem: `A step cannot have both ${first} and ${key}. Make two steps of it.` } : [],
  );
  const answers = Object.keys(step.branches ?? {}).map(answerOf);
  const isUnclear = has('branches') && (answers.length === 0 || new Set(answers).size < answers.length);
  const unclear = { key: 'branches', problem: 'A decision needs answers, and they must differ by more than case.' };
  return [...alone, ...clashes, ...(isUnclear ? [unclear] : [])];
}

/** An answer as it is matched with a branch. */
export function answerOf(text: string): string {
  return text.normalize().trim().toLowerCase();
}
