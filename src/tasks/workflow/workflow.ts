import { z } from 'zod/v4';
import { goalOptionsSchema } from '../../agent/goal-options.js';
import { ConfigError } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import { count, quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { shownPath } from '../../flows/store/names.js';
import { Task } from '../task.js';
import { faultsOfAgents, faultsOfSteps, nameByTasks } from './check.js';
import { Compiler, type Origin } from './compile.js';
import type { AgentRole } from './crew.js';
import type { Values, WorkflowDefinition } from './definition.js';
import { workflowSchemas } from './schema.js';
import type { Step } from './step.js';

/** Copies lists and plain objects, and freezes the copies. Instances, such as tasks and secrets, stay as they are. */
function frozen<Value>(value: Value): Value {
  if (Array.isArray(value)) return Object.freeze(value.map(frozen)) as Value;
  if (value instanceof Date) return new Date(value) as Value;
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, part]) => [key, frozen(part)]))) as Value;
}

/** Steps as one immutable value, for `team.run`. */
export class Workflow {
  /** What reports call it. */
  readonly name: string;
  /** For the test that `workflowTests` makes of it. */
  readonly description: string | undefined;
  /** Each with its `@`. */
  readonly tags: readonly string[];
  /** Milliseconds for the test that `workflowTests` makes of it. */
  readonly timeout: number | undefined;
  /** Its own, which every step can name. */
  readonly vars: Values;
  /** The vars that it asks of the run. */
  readonly needs: readonly string[];
  /** The options of the agents that it declares, by name. */
  readonly agents: Readonly<Record<string, AgentRole>>;
  readonly #steps: Step[];
  readonly #origin: Origin;

  /**
   * The workflow cannot be run if there are faults.
   * @internal
   */
  static compile(definition: WorkflowDefinition, origin: Origin): { workflow: Workflow; faults: Fault[] } {
    const compiler = new Compiler(origin);
    const steps = compiler.list(definition.steps, { path: ['steps'] });
    nameByTasks(steps);
    const faults = [...compiler.faults, ...faultsOfSteps(steps), ...faultsOfAgents(steps, definition.agents)];
    return { workflow: new Workflow(definition, steps, origin), faults };
  }

  /** @internal */
  static partsOf(workflow: Workflow): { steps: Step[]; origin: Origin } {
    return { steps: workflow.#steps, origin: workflow.#origin };
  }

  private constructor(definition: WorkflowDefinition, steps: Step[], origin: Origin) {
    const { name, description, tags = [], timeout, vars = {}, needs = [], agents = {} } = definition;
    this.name = name.normalize();
    this.description = description;
    this.tags = frozen(tags.map((tag) => tag.replace(/^@?/, '@')));
    this.timeout = timeout;
    this.vars = frozen(vars);
    this.needs = frozen(needs);
    this.agents = frozen(agents);
    this.#steps = frozen(steps);
    this.#origin = origin;
    Object.freeze(this);
  }
}

export function expectSound(workflow: Workflow, faults: Fault[]): void {
  if (faults.length === 0) return;
  const lines = faults.map(({ path, problem }) => {
    const place = Workflow.partsOf(workflow).origin.placeOf(path);
    return `${place ? `${shownPath(place.file)}:${place.line}` : path.join('.')}: ${problem}`;
  });
  const heading = `The workflow ${quote(workflow.name)} has ${count(faults.length, 'fault')}:`;
  throw new ConfigError([heading, ...lines].join('\n'));
}

let inCode: z.ZodType<WorkflowDefinition> | undefined;

export function workflowOf(definition: unknown): Workflow {
  inCode ??= workflowSchemas({
    options: goalOptionsSchema.shape,
    task: z.custom((value) => value instanceof Task, {
      error:
        'a task. For a named one, use loadTasks(dir).get(name). For a judged one, use a handler that passes it to agent.run().',
    }),
    or: (plain, code, error) => z.union([plain, code], { error }),
    step: (step) => z.preprocess((value) => (value instanceof Task ? { task: value } : value), step),
  }).workflow;
  const { workflow, faults } = Workflow.compile(parseOptions(inCode, definition, 'A workflow'), {
    folder: process.cwd(),
    placeOf: () => undefined,
    taskOf: ({ task, goal }, options) => task?.with(options) ?? new Task(goal, options),
  });
  expectSound(workflow, faults);
  return workflow;
}
