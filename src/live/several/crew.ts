// Runs a plan as `team.run` would, on the phones that a task has taken.
import type { Companion, Worded } from '../../agent/companion/companion.js';
import type { GoalOptions } from '../../agent/goal-options.js';
import { ConfigError } from '../../core/errors.js';
import type { GoalKind } from '../../core/record.js';
import type { Vars } from '../../core/vars.js';
import { callOf, type Task } from '../../tasks/task.js';
import type { Crew, Member } from '../../tasks/workflow/crew.js';
import { runWorkflow } from '../../tasks/workflow/run.js';
import { workflowOf } from '../../tasks/workflow/workflow.js';
import type { LiveChat } from '../engine/chat.js';
import type { Stint } from '../engine/stint.js';
import { phoneOf, type Plan, type PlannedStep } from './plan.js';

export interface Performance {
  chat: LiveChat;
  /** The first is on the chat's own phone. */
  stints: Stint[];
  signal: AbortSignal;
  /** The run's, secrets included. */
  vars: Vars;
  /** For every step. */
  options: Pick<GoalOptions, 'effort' | 'files'>;
  /** Hears a step's whole goal each time that a person adds to it. Without it, nobody is asked or heard. */
  onAmended?: (step: string, goal: Worded) => void;
}

/** A step, and where it runs. */
interface Part {
  step: PlannedStep;
  stint: Stint;
}

function notPlanned(): never {
  throw new ConfigError('A plan holds only goals and their wiring.');
}

/** Each step has an agent of its own, called after its phone and its number. So the workflow's errors name both. */
class Troupe implements Crew {
  readonly readouts: Crew['readouts'];
  readonly privacy: Crew['privacy'];
  readonly signal: AbortSignal;
  /** By their agents. */
  readonly parts = new Map<string, Part>();
  /** By the step's name, as they may be shown. */
  readonly outputs = new Map<string, unknown>();
  readonly excuse = notPlanned;
  readonly outputFile = notPlanned;
  readonly #performance: Performance;

  constructor({ definition, phones }: Plan, performance: Performance) {
    const { chat, stints, signal } = (this.#performance = performance);
    this.readouts = chat.memory.readouts;
    this.privacy = chat.secrets.privacy;
    this.signal = signal;
    for (const [at, step] of definition.steps.entries()) {
      const phone = phoneOf(step.agent, phones);
      const stint = stints.find((each) => each.phone.name === phone);
      if (!stint) throw new RangeError(`The task has not taken the phone ${phone}.`);
      this.parts.set(`${phone}, step ${at + 1}`, { step, stint });
    }
  }

  agent(name = ''): Member {
    const part = this.parts.get(name) ?? notPlanned();
    return { run: (task) => this.#perform(part, 'run', task), read: (task) => this.#perform(part, 'read', task) };
  }

  phoneOf(name = ''): unknown {
    return this.parts.get(name)?.stint;
  }

  vars(): Record<string, unknown> {
    const { vars, memory } = this.#performance.chat;
    return { ...vars.all, ...memory.values };
  }

  /** A test lets the goals on other phones run to their end. Here one of them may be waiting for a person. */
  async step<Result>(_title: string, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      for (const stint of this.#performance.stints) stint.abort(new Error('A step on another phone failed.'));
      throw error;
    }
  }

  async #perform(part: Part, kind: GoalKind, task: Task<unknown>): Promise<unknown> {
    const { name, agent } = part.step;
    const call = { kind, ...callOf(task, this.#performance.options), companion: this.#companionOf(part) };
    const { result, record } = await part.stint.perform({ ...call, persona: agent ? { name: agent } : undefined });
    this.outputs.set(name, record?.output);
    return result;
  }

  /** A step's goal stands alone, and the chat's earlier turns may have been on another phone. */
  #companionOf({ step, stint }: Part): Companion | undefined {
    const { onAmended } = this.#performance;
    return onAmended && { ...stint.companion, earlier: [], onAmended: (goal) => onAmended(step.name, goal) };
  }
}

/** All are ready before a step that cannot be undone. A person waits for that, or a reset would undo what they did. */
async function readyAll({ stints, signal }: Performance): Promise<void> {
  const [own, ...others] = stints;
  try {
    await Promise.all(stints.map(({ phone }) => phone.helm.grip(signal)));
    // Its reset is also that of appState, which all the phones share.
    await own?.ready();
    await Promise.all(others.map((stint) => stint.ready()));
  } finally {
    for (const { phone } of stints) phone.helm.letGo();
  }
}

/** Resolves to each step's output as it may be shown, by the step's name. */
export async function runPlan(plan: Plan, performance: Performance): Promise<Record<string, unknown>> {
  const troupe = new Troupe(plan, performance);
  const steps = [...troupe.parts].map(([agent, { step }]) => ({ ...step, agent }));
  const workflow = workflowOf({ name: plan.definition.name, steps });
  await readyAll(performance);
  await runWorkflow(workflow, troupe, { vars: performance.vars });
  return Object.fromEntries(troupe.outputs);
}
