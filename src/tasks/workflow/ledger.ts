import { quote } from '../../core/text.js';
import type { Values } from './definition.js';
import { Remembered, Unset, valuesOf } from './scope.js';
import { flatten, type Step } from './step.js';

/** How a step ended. `failed` is a failure that `skipOnFailure` let the workflow go on from. */
export interface StepResult {
  /** Its name, or else its title. */
  name: string;
  /** A workflow goes on from a `failed` step only with `skipOnFailure`. */
  status: 'passed' | 'skipped' | 'failed';
  /** What its goal, task or handler returned. */
  output?: unknown;
  /** Why it did not pass. */
  reason?: string;
}

/** What `team.run` returns. */
export interface WorkflowResult {
  /** Of the named steps that passed. */
  outputs: Values;
  /** The workflow's and the run's, with each `outputVariable`. */
  vars: Values;
  /** Every step as it is written, nested ones too. One that ran several times has its last result. */
  steps: StepResult[];
}

/** What the steps of one run have come to. */
export class Ledger {
  readonly vars: Map<string, unknown>;
  readonly #all: Step[];
  readonly #results = new Map<Step, StepResult>();
  readonly #setters = new Map<string, Step>();

  constructor(steps: Step[], vars: Values) {
    this.#all = flatten(steps);
    this.vars = new Map(Object.entries(vars));
  }

  find(name: string): { step: Step; result: StepResult | undefined } | undefined {
    const step = this.#all.find((each) => each.name === name);
    return step && { step, result: this.#results.get(step) };
  }

  pass(step: Step, output: unknown): void {
    this.#results.set(step, { name: step.title, status: 'passed', output });
    if (!step.outputVariable) return;
    const kept = step.action.kind === 'task' && !step.loop ? new Remembered(output) : output;
    this.vars.set(
      step.outputVariable,
      output === undefined ? new Unset(`${quote(step.title)} returned nothing.`) : kept,
    );
    this.#setters.set(step.outputVariable, step);
  }

  /** The steps within them are skipped with them. A var that something else has set keeps its value. */
  skip(steps: Step[], reason: string): void {
    for (const step of flatten(steps)) {
      const { title, outputVariable: name } = step;
      this.#results.set(step, { name: title, status: 'skipped', reason });
      if (name && (!this.vars.has(name) || this.#setters.get(name) === step)) this.#unset(step, 'was skipped');
    }
  }

  /** Nothing that a failed step has set is trusted, nor what it was to replace. */
  fail(failed: Step, reason: string): void {
    for (const step of flatten([failed])) {
      const own = step === failed ? ({ status: 'failed', reason } as const) : undefined;
      const within = { status: 'skipped', reason: `${quote(failed.title)} failed` } as const;
      this.#results.set(step, { name: step.title, ...(own ?? within) });
      this.#unset(step, own ? 'failed' : 'is a part of a step that failed');
    }
  }

  get result(): WorkflowResult {
    const steps = this.#all.map((step) => this.#results.get(step) ?? notRun(step));
    const passed = steps.filter(({ status }, at) => this.#all[at]?.name && status === 'passed');
    return {
      outputs: Object.fromEntries(passed.map(({ name, output }) => [name, output])),
      vars: valuesOf(this.vars),
      steps,
    };
  }

  #unset({ title, outputVariable }: Step, how: string): void {
    const reason = `${quote(title)} ${how}. To skip this step with that one, name it in dependsOn.`;
    if (outputVariable) this.vars.set(outputVariable, new Unset(reason));
  }
}

const notRun = ({ title }: Step): StepResult => ({ name: title, status: 'skipped', reason: 'it was not reached' });
