// Every path of a task can be read, every slot has a value, and every parameter has a use.
import { LOCKED_APP } from '../../agent/goal.js';
import { didYouMean } from '../../core/suggest.js';
import { expectOnlyVars, placeholdersIn } from '../../core/vars.js';
import type { Fault } from '../../flows/store/issues.js';
import { checkPath } from '../state/path.js';
import { goalOf } from '../task.js';
import type { Patch, Rules } from './definition.js';
import { ROOT } from './patch.js';
import { problemOf } from './sense.js';
import { stepsOf } from './setup.js';
import { TRUTH_PATHS } from './truth.js';

/** A text of the task that may hold slots. */
interface Use {
  at: PropertyKey[];
  text: string;
  kind: keyof typeof CHECKS;
}

const CHECKS = {
  template: goalOf,
  path: checkPath,
  value: (text: string) => expectOnlyVars(text.replace(/\{\{\s*(.*?)\s*\}\}/g, '{{$1}}')),
};

function values(at: PropertyKey[], value: unknown): Use[] {
  if (typeof value === 'string') return [{ at, text: value, kind: 'value' }];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [...values(at, key), ...values(at, item)]);
}

const paths = (at: PropertyKey[], list: readonly string[] = []): Use[] =>
  list.map((text, index) => ({ at: [...at, index], text, kind: 'path' }));

const fields = (at: PropertyKey[], owner: object, keys: readonly string[]): Use[] =>
  Object.entries(owner).flatMap(([key, text]) =>
    keys.includes(key) && text ? { at: [...at, key], text, kind: 'path' } : [],
  );

const byPath = (at: PropertyKey[], map: object = {}): Use[] =>
  Object.entries(map).flatMap(([text, value]) => [
    { at: [...at, text], text, kind: 'path' },
    ...values([...at, text], value),
  ]);

function ofPatch(at: PropertyKey[], { remove, set, add }: Patch = {}): Use[] {
  const changes = [...byPath([...at, 'set'], set), ...byPath([...at, 'add'], add)];
  return [...paths([...at, 'remove'], remove), ...changes.filter(({ text }) => text !== ROOT)];
}

function usesIn(rules: Rules): Use[] {
  const { goal, templates = [], parameters = {}, answer = {}, setup } = rules;
  return [
    ...(goal ? [goal] : []).map((text): Use => ({ at: ['goal'], text, kind: 'template' })),
    ...templates.map((text, index): Use => ({ at: ['templates', index], text, kind: 'template' })),
    ...Object.entries(parameters).flatMap(([name, each]) =>
      fields(['parameters', name], each, ['path', 'shown', 'stored']),
    ),
    ...stepsOf(rules).flatMap((step, index) =>
      typeof step === 'function' ? [] : ofPatch(Array.isArray(setup) ? ['setup', index] : ['setup'], step),
    ),
    ...byPath(['criteria'], rules.criteria),
    ...Object.entries(answer).flatMap(([name, field]) => [
      ...fields(['answer', name], field, [...TRUTH_PATHS, 'highest', 'lowest', 'pick']),
      ...values(['answer', name, 'value'], field.value),
    ]),
    ...paths(['expectedChanges'], rules.expectedChanges),
  ];
}

function hasCode({ check, criteria = {}, answer = {}, setup }: Rules): boolean {
  const parts = [check, setup, Object.values(criteria), Object.values(answer).map(({ truth }) => truth)];
  return parts.flat().some((part) => typeof part === 'function');
}

function faultsOfParameters(rules: Rules, uses: Use[]): Fault[] {
  const entries = Object.entries(rules.parameters ?? {});
  const used = [...uses.flatMap(({ text }) => placeholdersIn(text)), ...entries.map(([, each]) => each.differsFrom)];
  return entries.flatMap(([name, { differsFrom }], index) => {
    const own = uses
      .filter(({ at }) => at[0] === 'parameters' && at[1] === name)
      .flatMap(({ text }) => placeholdersIn(text));
    const later = entries.slice(index).map(([other]) => other);
    const isEarlier = entries.slice(0, index).some(([other]) => other === differsFrom);
    const problems = [
      !used.includes(name) && !hasCode(rules) && `No template or path uses the parameter ${name}.`,
      differsFrom !== undefined && !isEarlier && `${name} can differ only from a parameter before it.`,
      own.some((slot) => later.includes(slot)) && `The path of ${name} can use only the parameters before it.`,
    ];
    return problems.flatMap((problem) => (problem ? { path: ['parameters', name], problem } : []));
  });
}

/** `vars` are the names of the task's own vars. */
export function faultsOfWiring(rules: Rules, vars: string[]): Fault[] {
  const { parameters = {}, needs = [], cases = [] } = rules;
  const known = [...Object.keys(parameters), ...vars, ...needs];
  const unknown = (name: string) =>
    known.includes(name.replace(/\.time$/, '')) || name === LOCKED_APP
      ? []
      : `{{${name}}} has no parameter.${didYouMean(name, known) || ' Add one, or list it under needs if it is a var.'}`;
  const uses = usesIn(rules);
  const ofCases = cases.flatMap((each, index) => [
    ...ofPatch(['cases', index], each),
    ...ofPatch(['cases', index, 'before'], each.before),
    ...values(['cases', index, 'answer'], each.answer),
    ...Object.keys(each.vars ?? {}).flatMap((name) => values(['cases', index, 'vars', name], `{{${name}}}`)),
  ]);
  const faults = [...uses, ...ofCases].flatMap(({ at, text, kind }) => {
    const problems = [problemOf(() => CHECKS[kind](text)) ?? [], placeholdersIn(text).flatMap(unknown)].flat();
    return problems.map((problem) => ({ path: at, problem }));
  });
  return [...faults, ...faultsOfParameters(rules, uses)];
}
