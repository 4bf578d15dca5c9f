import { z } from 'zod/v4';
import { goalOptionsSchema } from '../../agent/goal-options.js';
import { ConfigError } from '../../core/errors.js';
import { SCOPES, type TaskLabels } from '../../core/labels.js';
import { describeIssue, knownKeys, parseOptions, text } from '../../core/options.js';
import { quote } from '../../core/text.js';
import { unfold, type Fault } from '../../flows/store/issues.js';
import type { Json } from '../state/json.js';
import { Task } from '../task.js';
import type { JudgedDefinition, JudgedOptions, Rules } from './definition.js';
import { judgedFields, labelsSchema, REFUSED_OPTIONS } from './schema.js';
import { faultsOfSense } from './sense.js';
import { faultsOfWiring } from './wiring.js';

/** A function. Its issue is one of type, so that in a union a misspelt patch is reported as a patch. */
const code = z.unknown().check(({ value: input, issues }) => {
  if (typeof input !== 'function')
    issues.push({ code: 'invalid_type', expected: 'function', input, message: 'a function.' });
});
const callOptions = knownKeys({ ...goalOptionsSchema.shape, ...REFUSED_OPTIONS });
const definitionSchema = knownKeys({ ...callOptions.shape, ...judgedFields(code), name: text, goal: text.optional() });

function labelsOf(definition: JudgedDefinition): TaskLabels {
  const { apps, answer, criteria, check, expectedChanges, impossible } = definition;
  const operates = criteria ?? (check && expectedChanges?.length);
  const follows = {
    ...(apps && { scope: SCOPES[Math.min(apps.length, SCOPES.length) - 1] }),
    // Nothing tells whether a task that cannot be done asks or orders.
    ...(!impossible && ({ objective: answer ? (operates ? 'hybrid' : 'query') : 'operate' } as const)),
  } as const;
  return { ...follows, ...labelsSchema.parse(definition) };
}

export function faultsOfDefinition(definition: JudgedDefinition): Fault[] {
  return [...faultsOfSense(definition), ...faultsOfWiring(definition, Object.keys(definition.vars ?? {}))];
}

/** A task whose verdict comes from the app's state. Run it with `agent.run`, or make tests of it with `judgedTests`. */
export class JudgedTask {
  /** What reports and scores know it by. */
  readonly name: string;
  /** Its phrasings, of which each run takes one. A task with a `goal` has only that. */
  readonly templates: readonly string[];
  /** With the defaults filled in. */
  readonly labels: TaskLabels;
  /** Its definition, as it was given. */
  readonly rules: Rules;
  /** Its first template, with the options of its goal. */
  readonly #task: Task<unknown>;

  /** The definition must be sound. */
  constructor(definition: JudgedDefinition) {
    const { name, goal = '', templates = [goal] } = definition;
    const options = Object.entries(definition).filter(([key]) => key !== 'name' && key in goalOptionsSchema.shape);
    this.name = name;
    this.templates = Object.freeze([...templates]);
    this.labels = Object.freeze(labelsOf(definition));
    this.rules = Object.freeze({ ...definition });
    this.#task = new Task(templates[0], Object.fromEntries(options));
    Object.freeze(this);
  }

  /** The options of its goal: the caller's over its own, with the vars merged. */
  optionsWith(given: JudgedOptions = {}): JudgedOptions {
    parseOptions(callOptions, given, "The goal's second argument");
    return this.#task.with(given).options as JudgedOptions;
  }
}

/**
 * A task that code judges by the app's state, checked at once. `State` is the type of what `appState.read` returns.
 *
 * @example
 * const finish = judgedTask({
 *   name: 'finish-todo',
 *   templates: ['Mark "{{todo}}" as done', 'Tick off "{{todo}}"'],
 *   parameters: { todo: { type: 'state', path: 'todos[done=false]', shown: 'title', stored: 'id' } },
 *   criteria: { 'todos[id={{todo}}].done': true },
 * });
 */
export function judgedTask<State = Json>(definition: JudgedDefinition<State>): JudgedTask {
  const { data, error } = definitionSchema.safeParse(definition, { reportInput: true });
  const [issue] = error?.issues.flatMap(unfold) ?? [];
  if (issue?.code === 'custom' && issue.message.startsWith('Expected'))
    throw new ConfigError(`In ${issue.path.join('.')}: ${issue.message}`);
  if (!data) throw new ConfigError(describeIssue(issue, 'A judged task'));
  const parsed = data as JudgedDefinition;
  const faults = faultsOfDefinition(parsed).map(({ path, problem }) => `In ${path.join('.')}: ${problem}`);
  if (faults.length)
    throw new ConfigError([`The judged task ${quote(parsed.name)} is not sound.`, ...faults].join('\n'));
  return new JudgedTask(parsed);
}
