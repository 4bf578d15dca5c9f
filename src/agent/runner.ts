import { ConfigError, CrashError } from '../core/errors.js';
import type { Listener } from '../core/listener.js';
import { newGoalRecord, type GoalRecord, type RunRecord } from '../core/record.js';
import type { Secrets } from '../core/secrets.js';
import type { Usage } from '../core/usage.js';
import { spoken } from '../core/vars.js';
import { tentatively } from '../flows/store/tentative.js';
import { Clock } from './clock.js';
import { Commons } from './commons.js';
import type { Companion } from './companion/companion.js';
import { completing } from './completion.js';
import type { Request } from './goal.js';
import { Handover } from './handover.js';
import type { Job } from './job.js';
import { showFinding } from './journal.js';
import { goalLimits, limitsRecordOf } from './limits.js';
import { keepLocked } from './lock.js';
import { presentError, presentOutput } from './outcome.js';
import type { HandlerRequest } from './popups/handler.js';
import { read } from './read.js';
import type { Referee } from './referee.js';
import { variableOf } from './result-options.js';
import { run } from './run.js';
import { runScript, type Script } from './script.js';
import { see } from './see.js';
import { sees } from './sees.js';
import type { Surroundings } from './surroundings.js';
import { Timeline } from './timeline.js';
import { inTries } from './tries.js';
import { Workshop, type Brief } from './workshop.js';

export interface Call extends Request {
  listener: Listener;
  /** For a claim: the verdict that passes, and the milliseconds that it may take to come. Unset, either passes. */
  expected?: { verdict: boolean; timeout: number };
  script?: Script;
  referee?: Referee;
  companion?: Companion;
}

function carryOut(job: Job, { script, expected }: Call): Promise<unknown> {
  if (script) return runScript(job, script);
  if (expected) return see(job, expected.verdict);
  if (job.record.isQuestion) return sees(job);
  return job.goal.kind === 'read' ? read(job) : run(job);
}

/** What a goal has recorded is taken back if its referee fails it. */
function carryOutFully(job: Job, call: Call): Promise<unknown> {
  const { referee } = call;
  const work = () => carryOut(job, call).finally(() => job.popups?.close());
  return referee ? tentatively(() => referee.oversee(job, work)) : work();
}

/** Runs a test's goals on one phone, one at a time, and keeps their records. */
export class GoalRunner {
  readonly #commons: Commons;
  readonly #around: Surroundings;
  readonly #secrets: Secrets;
  readonly #workshop: Workshop;
  readonly #handover = new Handover();
  #title = '';
  #current: Promise<unknown> | undefined;

  constructor(surroundings: Surroundings, commons = new Commons(surroundings.limits)) {
    this.#commons = commons;
    this.#around = surroundings;
    this.#secrets = surroundings.mask.secrets;
    this.#workshop = new Workshop(surroundings, commons);
  }

  /** Those of all the test's phones, as with `usage` and `record`. */
  get goals(): GoalRecord[] {
    return this.#commons.goals;
  }

  get usage(): Usage {
    return this.#commons.usage;
  }

  get record(): RunRecord {
    return this.#commons.record;
  }

  /** Resolves once no goal is running, however it ended. */
  async idle(): Promise<void> {
    await this.#current?.catch(() => {});
  }

  /** Has the goals that start from now on watch for a popup. Returns what ends that. */
  watch(request: HandlerRequest): () => void {
    return this.#workshop.watch(request);
  }

  async perform(call: Call): Promise<unknown> {
    const variable = variableOf(call);
    // The goal itself may still use the value that it is to replace.
    const goal = await this.#workshop.goalOf(call).finally(() => variable && this.#around.memory.forget(variable));
    if (this.#current) throw new ConfigError(`The goal "${this.#title}" is still running. Put await before it.`);
    const record: GoalRecord = {
      ...newGoalRecord(goal.options.name ?? spoken(goal.wording), goal.kind),
      agent: call.persona?.name,
      expected: call.expected?.verdict,
      isQuestion: (goal.kind === 'see' && !call.expected) || undefined,
      source: call.script ? 'scripted' : 'model',
      limits: limitsRecordOf(goalLimits(goal)),
      ...(call.referee && { verdict: call.referee.verdict }),
    };
    this.goals.push(record);
    this.#title = record.goal;
    // A claim or a read is an assertion, and always looks for itself.
    const follows = goal.kind === 'run' && this.#handover.isOpen;
    const timeline = new Timeline(record, this.#commons.origin);
    const attend = () => this.#attend(call, { goal, record, timeline, follows });
    const { onComplete, guardrails } = goal.options;
    const ending = { ...this.#around, record, onComplete };
    this.#current = call.listener.goal(record, () => completing(timeline.time(record, attend), ending));
    const result = await this.#current.finally(() => (this.#current = undefined));
    // The spec's own code may have touched the device.
    if (!onComplete && !guardrails) this.#handover.offer();
    return result;
  }

  /** Runs the goal's tries, all on one clock. */
  async #attend(call: Call, own: Pick<Brief, 'goal' | 'record' | 'timeline' | 'follows'>): Promise<unknown> {
    const { listener, companion } = call;
    const whole = { ...own, listener, companion, clock: new Clock(this.#around, own.goal.options.timeout) };
    try {
      return await inTries(whole, (one) =>
        this.#try(call, { ...whole, ...one, follows: own.follows && !own.record.tries }),
      );
    } finally {
      whole.clock.stop();
    }
  }

  /** Runs the goal once, and sees to it that its record and its error say how it ended. */
  async #try(call: Call, own: Omit<Brief, 'timeout'>): Promise<unknown> {
    const { goal, record, clock } = own;
    const { listener, expected, script } = call;
    let job: Job | undefined;
    try {
      job = await this.#workshop.jobOf({ ...own, timeout: expected?.timeout ?? script?.timeout });
      if (goal.kind === 'run' || script?.action) this.#around.onAct?.(record.goal);
      await keepLocked(job);
      const result = await carryOutFully(job, call);
      record.status = 'passed';
      // So far the record has an output only if some of it is private.
      this.#around.memory.readouts.note(result, record.output);
      if (goal.options.outputVariable) this.#around.memory.keep(goal.options.outputVariable, result, record.output);
      record.output ??= presentOutput(result, this.#secrets);
      return result;
    } catch (error) {
      record.status = this.#around.signal.aborted ? 'interrupted' : 'failed';
      // The picture is a help, and a device that cannot give one must not hide the error.
      if (job && !clock.signal.aborted) await showFinding(job, { title: 'The screen at the failure' }).catch(() => {});
      if (error instanceof CrashError && error.log) await listener.attach('device.log', this.#secrets.mask(error.log));
      job?.popups?.explain(error, job);
      record.error = presentError(error, record, this.#secrets);
      throw error;
    } finally {
      const fault = job?.operator.pictureFault;
      if (fault) record.notes.push(this.#secrets.mask(`It went on without a picture: ${fault}`));
    }
  }
}
