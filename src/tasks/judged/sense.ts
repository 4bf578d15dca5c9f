// What a schema cannot see: parts of a task that do not go together, or that would judge nothing.
import { messageOf } from '../../core/errors.js';
import type { Fault } from '../../flows/store/issues.js';
import { comparisonOf } from './criteria.js';
import type { AnswerField, Criterion, JudgeCase, Parameter, Rules } from './definition.js';
import { fixed, gridOf, listedFor } from './draw.js';
import { TRUTH_SOURCES } from './truth.js';

type Problem = string | false | undefined;

const OF_PARAMETER = {
  enum: ['values'],
  string: ['values', 'pattern'],
  integer: ['min', 'max'],
  float: ['min', 'max', 'decimals'],
  boolean: ['values'],
  state: ['path', 'shown', 'stored'],
};
const OF_ANSWER = { text: ['match'], number: ['within', 'scale'], choice: ['options'] };

const keysOf = (fields: object) => Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : key));

export function problemOf(attempt: () => unknown): string | undefined {
  try {
    return void attempt();
  } catch (error) {
    return messageOf(error);
  }
}

function idle(fields: object, known: readonly string[], owner: string): Problem[] {
  return keysOf(fields).map((key) => !known.includes(key) && `${owner} cannot have ${key}.`);
}

function lackOf(parameter: Parameter): Problem {
  const has = (key: string) => keysOf(parameter).includes(key);
  switch (parameter.type) {
    case 'enum':
      return !has('values') && 'An enum needs values.';
    case 'state':
      return !has('path') && 'A parameter of the type state needs a path.';
    case 'boolean':
      return (
        listedFor(parameter)?.some(({ stored }) => typeof stored !== 'boolean') && 'A boolean stores true or false.'
      );
    case 'string':
      if (has('values')) return (has('pattern') || !Array.isArray(parameter.values)) && 'Give a list or a pattern.';
      return !has('pattern') && !has('default') && 'A string needs values, a pattern or a default.';
    default: {
      const { from, to } = gridOf(parameter);
      if (!has('min') && !has('max') && has('default')) return false;
      return !(from <= to && Number.isSafeInteger(to - from)) && 'It needs a min and a max with a value between them.';
    }
  }
}

function ofParameter(name: string, parameter: Parameter): Problem[] {
  const { type, default: usual } = parameter;
  const known = ['type', 'default', 'differsFrom', ...OF_PARAMETER[type]];
  const ofDefault = () => problemOf(() => fixed(name, usual, { type, choices: listedFor(parameter) }));
  return [
    ...idle(parameter, known, `A parameter of the type ${type}`),
    lackOf(parameter) || (usual !== undefined && type !== 'state' && ofDefault()),
  ];
}

function ofCriterion(criterion: Criterion): Problem[] {
  if (typeof criterion === 'function') return [];
  const comparison = comparisonOf(criterion);
  const { near, within, changedBy, matches, contains, count } = comparison;
  const keys = keysOf(comparison);
  const lone = keys.find((key) => key === 'absent' || key === 'count');
  return [
    keys.length === 0 && 'The criterion compares nothing. For an empty object, write { equals: {} }.',
    lone && keys.length > 1 && `A criterion with ${lone} can have nothing else.`,
    near !== undefined && within === undefined && 'near needs within, to say how near.',
    within !== undefined && (near ?? changedBy) === undefined && 'within goes with near or changedBy.',
    contains === '' && 'All text contains the empty text.',
    typeof count === 'number' && !(Number.isInteger(count) && count >= 0) && 'A count is a whole number of 0 or more.',
    matches && problemOf(() => RegExp(matches.replace(/\{\{.*?\}\}/g, 'x'), 'u')),
  ];
}

function ofAnswer(field: AnswerField): Problem[] {
  const { type, match, path, highest, lowest, exists, options } = field;
  const known = [
    ['type', 'description', ...TRUTH_SOURCES, ...OF_ANSWER[type]],
    match === 'duration' ? ['unit', 'within'] : [],
    path ? ['highest', 'lowest', 'pick'] : [],
  ];
  const sources = TRUTH_SOURCES.filter((source) => field[source] !== undefined);
  return [
    ...idle(field, known.flat(), `This ${type} field`),
    sources.length !== 1 && `A field needs exactly one of ${TRUTH_SOURCES.join(', ')}.`,
    highest && lowest && 'A field has highest or lowest, and not both.',
    exists && type !== 'choice' && 'A field with exists is of the type choice.',
    type === 'choice' && !exists && Object.keys(options ?? {}).length < 2 && 'A choice needs two or more options.',
    field.description?.includes('{{') && 'A description is the same for every draw, and can have no slot.',
  ];
}

function ofCase({ passes, fails, answer = {} }: JudgeCase, rules: Rules): Problem[] {
  return [
    !passes === !fails && 'A case has either passes or fails, with its title.',
    ...Object.keys(answer).map((name) => !rules.answer?.[name] && `The task's answer has no field ${name}.`),
  ];
}

function ofWhole(rules: Rules): [key: string, Problem][] {
  const { goal, templates, criteria, answer, check, impossible, cases, start } = rules;
  const isJudged = Boolean(criteria ?? answer ?? check);
  return [
    ['templates', !goal === !templates && 'A judged task has either a goal or templates.'],
    ['name', !isJudged && !impossible && 'The task has nothing to judge. Give it criteria, an answer or a check.'],
    ['impossible', isJudged && impossible && 'A task that cannot be done has no criteria, answer or check.'],
    ['cases', cases && start === undefined && 'Cases need a start: a state, or its JSON file.'],
  ];
}

export function faultsOfSense(rules: Rules): Fault[] {
  const at = (path: PropertyKey[], problems: Problem[]) =>
    problems.flatMap((problem) => (problem ? { path, problem } : []));
  const { parameters = {}, criteria = {}, answer = {}, cases = [] } = rules;
  return [
    ...ofWhole(rules).flatMap(([key, problem]) => at([key], [problem])),
    ...Object.entries(parameters).flatMap(([name, each]) => at(['parameters', name], ofParameter(name, each))),
    ...Object.entries(criteria).flatMap(([path, each]) => at(['criteria', path], ofCriterion(each))),
    ...Object.entries(answer).flatMap(([name, each]) => at(['answer', name], ofAnswer(each))),
    ...cases.flatMap((each, index) => at(['cases', index], ofCase(each, rules))),
  ];
}
