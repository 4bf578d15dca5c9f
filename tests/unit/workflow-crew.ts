// A crew with no phones. Its agents answer from a table, and it notes what a report would show.
import { AsyncLocalStorage } from 'node:async_hooks';
import { workflow, type RunOptions, type StepDefinition, type Workflow } from 'playwright-mobile-agent';
import { Memory } from '../../dist/agent/memory.js';
import { placeholdersIn, spoken, usedVars, wordingOf } from '../../dist/core/vars.js';
import type { Task } from '../../dist/tasks/task.js';
import type { Crew, Role } from '../../dist/tasks/workflow/crew.js';
import { runWorkflow } from '../../dist/tasks/workflow/run.js';

export class FakeCrew implements Crew {
  /** Each goal with its values, after its agent's name if it has one. */
  readonly goals: string[] = [];
  readonly tasks: Task<unknown>[] = [];
  /** Each step of the report, after those around it. */
  readonly steps: string[] = [];
  readonly excuses: string[] = [];
  readonly files: Record<string, unknown> = {};
  readonly ending = new AbortController();
  readonly signal = this.ending.signal;
  readonly #answers: Record<string, unknown>;
  readonly #memory = new Memory();
  readonly readouts = this.#memory.readouts;
  readonly #phones = new Map<string | undefined, string>();
  readonly #trail = new AsyncLocalStorage<string[]>();

  /** By the goal with its values. A function is called, and an error thrown. */
  constructor(answers: Record<string, unknown> = {}) {
    this.#answers = answers;
  }

  run(steps: StepDefinition[] | Workflow, options?: RunOptions) {
    return runWorkflow(Array.isArray(steps) ? workflow({ name: 'w', steps }) : steps, this as Crew, options as object);
  }

  agent(name?: string, role?: Role) {
    if (role?.device) this.#phones.set(name, role.device);
    const run = async (task: Task<unknown>) => {
      const { vars, outputVariable } = task.options;
      const given = { ...this.#memory.recall(placeholdersIn(task.goal), undefined), ...vars };
      const goal = spoken(wordingOf(task.goal, usedVars(task.goal, given)));
      this.tasks.push(task);
      this.goals.push(name ? `${name}: ${goal}` : goal);
      const answer = this.#answers[goal] ?? 'done';
      const output = await (typeof answer === 'function' ? answer() : answer);
      if (output instanceof Error) throw output;
      if (outputVariable) this.#memory.keep(outputVariable, output);
      return output;
    };
    return { run, read: run };
  }

  phoneOf(name?: string) {
    return this.#phones.get(name) ?? name;
  }

  step<Result>(title: string, work: () => Promise<Result>) {
    const trail = [...(this.#trail.getStore() ?? []), title];
    if (trail.length > 1) this.steps.push(trail.slice(1).join(' › '));
    return this.#trail.run(trail, work);
  }

  excuse(description: string) {
    this.excuses.push(description);
  }

  async outputFile(path: string) {
    return async (output: unknown) => void (this.files[path] = output);
  }

  vars() {
    return this.#memory.values;
  }
}
