// From a step as it is written, which has passed the schema, to one that can be run.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod/v4';
import { goalOptionsSchema, type GoalOptions } from '../../agent/goal-options.js';
import { ConfigError } from '../../core/errors.js';
import { expectOnlyVars, placeholdersIn } from '../../core/vars.js';
import type { Fault } from '../../flows/store/issues.js';
import { attempt } from '../attempt.js';
import { Task } from '../task.js';
import type { Place } from './crew.js';
import type { Condition, InputFile, StepDefinition } from './definition.js';
import { parseExpression } from './expression/parse.js';
import { KINDS, misfitsIn } from './fields.js';
import { flatten, usesOf, type StepAction, type Loop, type Source, type Step, type Test } from './step.js';

/** Where a workflow comes from. */
export interface Origin {
  /** An inputFile's path starts here. */
  folder: string;
  placeOf(path: PropertyKey[]): Place | undefined;
  /** The step's task, with the options that the step gives it. */
  taskOf(step: StepDefinition, options: Record<string, unknown>): Task<unknown>;
}

interface Site {
  path: PropertyKey[];
  agent?: string | undefined;
}

const MAX_ROUNDS = 10;
/** Of a goal's options, those that a step carries out itself, since they also serve a handler and a loop. */
const OF_THE_STEP = ['name', 'vars', 'outputFile', 'outputVariable'];
const NOTHING: StepAction = { kind: 'group', steps: [] };

const taskOptionsIn = (step: StepDefinition) =>
  Object.entries(step).filter(([key]) => key in goalOptionsSchema.shape && !OF_THE_STEP.includes(key));

function testOf(condition: Condition): Test {
  return typeof condition === 'function' ? condition : parseExpression(String(condition));
}

/** A decision that does not say what it returns is asked for one of its branches. */
function deciding(task: Task<unknown>, { branches, else: otherwise }: StepDefinition): Task<unknown> {
  const answers = Object.keys(branches ?? {});
  if (answers.length === 0 || task.options.output) return task;
  if (answers.every((answer) => /^(true|false)$/.test(answer))) return task.with({ output: z.boolean() });
  // With no way to say so, a model would pick the nearest answer for a screen that fits none.
  const none = otherwise ? 'something else' : 'none of these';
  return task.with({ output: z.enum([...answers, none]) });
}

function titleOf(written: StepDefinition, action: StepAction): string {
  const words = (test: Test) => (typeof test === 'object' ? test.source : test.name || 'a condition');
  if (action.kind === 'task') return action.task.goal;
  if (action.kind === 'handler') return typeof action.handler === 'string' ? action.handler : action.handler.name;
  if (action.kind === 'goTo') return `Go back to ${action.target}`;
  if (action.kind === 'group') return written.goal ?? 'Steps';
  return `${action.kind === 'when' ? 'When' : 'Expect'} ${words(action.test)}`;
}

function withColumns(step: Step): Step {
  const { loop } = step;
  if (!loop || !('file' in loop.over)) return step;
  const names = flatten([step]).flatMap((each) => Object.values(usesOf(each)).flat());
  const wanted = names.flatMap((name) =>
    name.startsWith(`${loop.as}.`) ? name.slice(loop.as.length + 1) : loop.spreads ? name : [],
  );
  return { ...step, loop: { ...loop, over: { file: { ...loop.over.file, wanted } } } };
}

export class Compiler {
  readonly faults: Fault[] = [];
  readonly #origin: Origin;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  list(written: StepDefinition['steps'], { path, agent }: Site): Step[] {
    return (written ?? []).map((step, at) =>
      withColumns(this.#step(step instanceof Task ? { task: step } : step, { path: [...path, at], agent })),
    );
  }

  #attempt<Made>(path: PropertyKey[], make: () => Made): Made | undefined {
    return attempt(make, (problem) => this.faults.push({ path, problem }));
  }

  #step(written: StepDefinition, outer: Site): Step {
    const { shouldRun, branches, vars = {} } = written;
    const site = { path: outer.path, agent: written.agent ?? outer.agent };
    const at = (...keys: string[]) => ({ ...site, path: [...site.path, ...keys] });
    for (const { key, problem } of misfitsIn(written, taskOptionsIn(written)))
      this.faults.push({ path: at(key).path, problem });
    for (const [name, value] of Object.entries(vars))
      if (typeof value === 'string') this.#attempt(at('vars', name).path, () => expectOnlyVars(value));
    const kind = KINDS.find((each) => written[each] !== undefined) ?? 'steps';
    const action = this.#attempt(at(kind).path, () => this.#action(written, at)) ?? NOTHING;
    const options: GoalOptions = action.kind === 'task' ? action.task.options : {};
    return {
      ...site,
      name: written.name,
      title: written.name ?? options.name ?? (titleOf(written, action) || 'handler'),
      place: this.#origin.placeOf(site.path),
      action,
      branches:
        branches && new Map(Object.entries(branches).map(([key, list]) => [key, this.list(list, at('branches', key))])),
      otherwise: written.else && this.list(written.else, at('else')),
      vars,
      dependsOn: [written.dependsOn ?? []].flat(),
      shouldRun: this.#attempt(at('shouldRun').path, () => (shouldRun === undefined ? undefined : testOf(shouldRun))),
      loop: this.#attempt(at('loopOver').path, () => this.#loop(written)),
      skipOnFailure: written.skipOnFailure ?? false,
      outputVariable: written.outputVariable ?? options.outputVariable,
      outputFile: written.outputFile,
    };
  }

  #action(written: StepDefinition, at: (key: string) => Site): StepAction {
    const { goal, task, handler, expect, when, goTo, outputVariable } = written;
    const { read = false, context = true, maxRounds = MAX_ROUNDS } = written;
    if (goal ?? task) {
      const made = this.#origin.taskOf(written, Object.fromEntries(taskOptionsIn(written)));
      const kept = outputVariable && !(written.loopOver ?? written.inputFile) ? made.with({ outputVariable }) : made;
      return { kind: 'task', task: deciding(kept, written), read, context };
    }
    if (handler) return { kind: 'handler', handler };
    if (expect !== undefined) return { kind: 'expect', test: testOf(expect) };
    if (goTo) return { kind: 'goTo', target: goTo, maxRounds };
    if (when === undefined) return { kind: 'group', steps: this.list(written.steps, at('steps')) };
    const steps = this.list(written.then, at('then'));
    const test = this.#attempt(at('when').path, () => testOf(when));
    return test ? { kind: 'when', test, steps } : { kind: 'group', steps };
  }

  #loop({ loopOver, inputFile, loopVar, allowEmpty = false }: StepDefinition): Loop | undefined {
    if (inputFile)
      return { over: { file: this.#file(inputFile) }, as: loopVar ?? 'row', spreads: !loopVar, allowEmpty };
    if (loopOver === undefined) return undefined;
    const rest = { as: loopVar ?? 'item', spreads: false, allowEmpty };
    if (typeof loopOver !== 'string') return { over: { list: loopOver }, ...rest };
    const bare = /^\{\{([^{}]*)\}\}$/.exec(loopOver)?.[1]?.trim() ?? loopOver;
    if (placeholdersIn(`{{${bare}}}`)[0] === bare) return { over: { name: bare }, ...rest };
    throw new ConfigError('loopOver takes a list such as [a, b], or one var such as "{{products}}".');
  }

  #file(written: string | URL | InputFile): Source {
    const file = typeof written === 'string' || written instanceof URL ? { path: written } : written;
    const given = String(file.path);
    // A path that was written on Windows has to work in CI too.
    const local = given.startsWith('file:') ? fileURLToPath(given) : given.replaceAll('\\', '/');
    return { ...file, path: path.resolve(this.#origin.folder, local) };
  }
}
