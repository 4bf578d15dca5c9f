// Takes a step through its guards, its loop and its failure. What it then does is in actions.ts.
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { tentatively } from '../../flows/store/tentative.js';
import { act, decide, isTrue, type Frame, type Setting, type Stage, type Surround } from './actions.js';
import type { Handed } from './brief.js';
import { isSkippable, locate } from './failure.js';
import { planOf } from './order.js';
import { roundsOf } from './rounds.js';
import { Jump, runTurns } from './schedule.js';
import { varNameOf, type Loop, type Step } from './step.js';

/** What a step, or a round of one, gives when its failure was skipped. */
class Excused {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

export class Engine implements Stage {
  readonly setting: Setting;
  readonly signal: AbortSignal;
  readonly #failure = new AbortController();

  constructor(setting: Setting) {
    this.setting = setting;
    this.signal = AbortSignal.any([setting.crew.signal, this.#failure.signal]);
  }

  list(steps: Step[], frame: Surround): Promise<unknown> {
    const { turns } = planOf(steps, (agent) => this.setting.crew.phoneOf(agent));
    return runTurns(turns, (step) => this.#step(step, frame));
  }

  async #step(step: Step, outer: Surround): Promise<unknown> {
    this.signal.throwIfAborted();
    const { ledger } = this.setting;
    const found = step.dependsOn.flatMap((name) => ledger.find(name) ?? []);
    const unmet = found.find(({ result }) => result?.status !== 'passed');
    if (unmet) return this.#skip(step, `${quote(unmet.step.title)} did not pass`);
    const handed = found.map(({ step: other, result }): Handed => ({ step: other, output: result?.output }));
    const outputs = Object.fromEntries(handed.map(({ step: { title }, output }) => [varNameOf(title), output]));
    const title = step.agent ? `${step.agent}: ${step.title}` : step.title;
    const frame = { ...outer, step, handed, scope: outer.scope.with(outputs), trail: [...outer.trail, title] };

    const { shouldRun } = step;
    if (shouldRun && !(await this.#located(frame, () => isTrue(shouldRun, frame, this))))
      return this.#skip(step, 'shouldRun is false');
    const output = await this.#attempt(frame, (own) => (step.loop ? this.#loop(step.loop, own) : this.#once(own)));
    if (output instanceof Excused) return ledger.fail(step, output.reason);
    if (output instanceof Jump) return output;
    ledger.pass(step, output);
    await this.#located(frame, async () => this.setting.writers.get(step)?.(output));
    return output;
  }

  async #skip(step: Step, reason: string): Promise<void> {
    this.setting.ledger.skip([step], reason);
    await this.setting.crew.step(`Skipped: ${step.title}, as ${reason}`, async () => {}, step.place);
  }

  /** Each round is attempted by itself, so with skipOnFailure a bad row does not keep the rest from running. */
  async #loop(loop: Loop, frame: Frame): Promise<unknown> {
    const outputs: unknown[] = [];
    for (const { title, vars } of roundsOf(loop, frame.scope)) {
      this.signal.throwIfAborted();
      const round = { ...frame, scope: frame.scope.with(vars), trail: [...frame.trail, title] };
      const output = await this.#attempt(round, (own) => this.#once(own));
      if (output instanceof Jump) return output;
      if (output instanceof Excused) this.setting.ledger.fail(frame.step, output.reason);
      outputs.push(output);
    }
    const passed = outputs.filter((output) => !(output instanceof Excused));
    return outputs.length && !passed.length ? new Excused('every round failed') : passed;
  }

  async #once(outer: Frame): Promise<unknown> {
    const { readouts } = this.setting.crew;
    const own = Object.entries(outer.step.vars).map(([name, value]) => [name, outer.scope.fill(value, readouts)]);
    const frame = { ...outer, scope: outer.scope.with(Object.fromEntries(own)) };
    const output = await act(frame, this);
    return frame.step.branches ? decide(output, frame, this) : output;
  }

  /** Does the work as a step of the report, and skips its failure if it may. */
  async #attempt(outer: Frame, work: (frame: Frame) => Promise<unknown>): Promise<unknown> {
    const { step, trail } = outer;
    const { crew } = this.setting;
    const frame = { ...outer, tally: { passes: 0 }, mayFail: outer.mayFail || step.skipOnFailure };
    const shown = () => crew.step(trail.at(-1) ?? '', () => this.#located(frame, () => work(frame)), step.place);
    try {
      const output = await (step.skipOnFailure ? tentatively(shown) : shown());
      outer.tally.passes += frame.tally.passes;
      return output;
    } catch (error) {
      if (!step.skipOnFailure || !isSkippable(error) || this.signal.aborted) throw error;
      const [reason = ''] = stripVTControlCharacters(messageOf(error)).split('\n\nWorkflow: ');
      crew.excuse(`${trail.join(' › ')}: ${reason}`);
      await crew.step(`Skipped the failure of ${trail.at(-1)}`, async () => {}, step.place);
      return new Excused(reason);
    }
  }

  /** A failure that nothing will skip stops the other phones at once, however deep it lies. */
  async #located<Result>({ step, trail, mayFail }: Frame, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      locate(error, trail, step.place);
      if (!mayFail || !isSkippable(error)) this.#failure.abort(error);
      throw error;
    }
  }
}
