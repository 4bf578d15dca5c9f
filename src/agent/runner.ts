import type { Device } from '../bridge/device.js';
import { identify } from '../bridge/identity.js';
import { regionOf, type Whereabouts } from '../bridge/region.js';
import { abortable } from '../core/abort.js';
import { ConfigError, CrashError } from '../core/errors.js';
import type { Region } from '../core/moment.js';
import {
  newGoalRecord,
  RECORD_VERSION,
  type DeviceRecord,
  type GoalRecord,
  type Listener,
  type RunRecord,
  type Usage,
} from '../core/record.js';
import type { Approvals } from '../core/risk.js';
import type { Secrets } from '../core/secrets.js';
import type { FlowMode } from '../core/settings.js';
import { spoken, type Vars } from '../core/vars.js';
import { Operator } from '../drive/operator.js';
import type { Scope } from '../flows/flow.js';
import type { FlowBook } from '../flows/store/book.js';
import { shownPath } from '../flows/store/names.js';
import type { ScreenMask } from '../screen/mask.js';
import { Approver } from './approvals.js';
import { Clock, type Hold } from './clock.js';
import { noFlow } from './failure.js';
import { asQuestion, loadFlows, loadHandler } from './flows.js';
import { parseGoal, withLockedApp, withRegion, type Request } from './goal.js';
import { Handover } from './handover.js';
import type { Flows, Job } from './job.js';
import { showFinding } from './journal.js';
import { goalLimits, Meter, valuesOf, type Limits } from './limits.js';
import { keepLocked, lockOf } from './lock.js';
import type { Models } from './models.js';
import { presentError, presentOutput } from './outcome.js';
import { withoutPastedSecrets } from './pasted.js';
import { parseHandler, type Handler, type HandlerRequest } from './popups/handler.js';
import { Lookout } from './popups/lookout.js';
import { read } from './read.js';
import { run } from './run.js';
import { runScript, type Script } from './script.js';
import { see } from './see.js';
import { sees } from './sees.js';
import { Timeline } from './timeline.js';

/** What an agent is given by whoever hosts it, such as a Playwright test. */
export interface Surroundings {
  /** Called before the first goal that is sound, so that bad input starts no device. */
  device(): Promise<Device>;
  /** Called before a goal that may change the app, once the device is there. */
  onAct?(): void;
  models: Models;
  limits: Limits;
  vars: Vars;
  /** The options `locale` and `timezoneId`, where they are set. */
  region: Region;
  /** It knows the secrets among `vars`. */
  mask: ScreenMask;
  /** Milliseconds that a replay waits for a target, an effect or a proof. */
  patience: number;
  /** True for the app under test, or another app's id. */
  lockApp: boolean | string;
  approvals: Approvals;
  flows: { mode: FlowMode; book: FlowBook; scope: Scope };
  signal: AbortSignal;
  hold: Hold;
}

export interface Call extends Request {
  listener: Listener;
  /** For a claim: the verdict that passes, and the milliseconds that it may take to come. Unset, either passes. */
  expected?: { verdict: boolean; timeout: number };
  script?: Script;
}

interface PlacedCall extends Call {
  /** It goes on from the last goal's screen. */
  follows: boolean;
}

function isAmbiguous(value: Vars[string]): boolean {
  return typeof value === 'number' && (!Number.isInteger(value) || Math.abs(value) >= 1000);
}

function carryOut(job: Job, { script, expected }: Call): Promise<unknown> {
  if (script) return runScript(job, script);
  if (expected) return see(job, expected.verdict);
  if (job.record.isQuestion) return sees(job);
  return job.goal.kind === 'read' ? read(job) : run(job);
}

/** Runs one test's goals, one at a time, on one device. */
export class GoalRunner {
  readonly goals: GoalRecord[] = [];
  readonly #around: Surroundings;
  readonly #secrets: Secrets;
  readonly #operator: Operator;
  readonly #meter: Meter;
  readonly #approver: Approver;
  readonly #handover = new Handover();
  readonly #origin = performance.now();
  readonly #handlers: Handler[] = [];
  #phone: DeviceRecord | undefined;
  #current: Promise<unknown> | undefined;

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
    this.#meter = new Meter(surroundings.limits);
    this.#approver = new Approver(surroundings.approvals);
    this.#secrets = surroundings.mask.secrets;
    this.#operator = new Operator(surroundings.mask, this.#whereabouts);
  }

  get #whereabouts(): Whereabouts {
    return { ...this.#around.region, platform: this.#around.flows.scope.platform };
  }

  get usage(): Usage {
    return { ...this.#meter.usage };
  }

  get record(): RunRecord {
    const { usage, goals } = this;
    const devices = this.#phone && [this.#phone];
    return { version: RECORD_VERSION, usage, limits: valuesOf(this.#around.limits), devices, goals };
  }

  /** Resolves once no goal is running, however it ended. */
  async idle(): Promise<void> {
    await this.#current?.catch(() => {});
  }

  /** Has the goals that start from now on watch for a popup. Returns what ends that. */
  watch(request: HandlerRequest): () => void {
    const handler = parseHandler(request, this.#around, this.#secrets);
    this.#around.models.expectProfile(handler.goal.options.profile);
    this.#handlers.push(handler);
    return () => void (handler.timesLeft = 0);
  }

  async perform(call: Call): Promise<unknown> {
    const placed = await withRegion(parseGoal(call, this.#around), () => this.#region());
    const parsed = withoutPastedSecrets(placed, this.#secrets);
    this.#around.models.expectProfile(parsed.options.profile);
    const goal = await withLockedApp(
      parsed,
      async () => lockOf(parsed.lockApp, await this.#device(this.#around))?.id ?? '',
    );
    if (this.#current)
      throw new ConfigError(`The goal "${this.goals.at(-1)?.goal}" is still running. Put await before it.`);
    const record: GoalRecord = {
      ...newGoalRecord(goal.options.name ?? spoken(goal.wording), goal.kind),
      expected: call.expected?.verdict,
      isQuestion: (goal.kind === 'see' && !call.expected) || undefined,
      source: call.script ? 'scripted' : 'model',
      limits: valuesOf(goalLimits(goal)),
    };
    this.goals.push(record);
    // A claim or a read is an assertion, and always looks for itself.
    const follows = goal.kind === 'run' && this.#handover.isOpen;
    const timeline = new Timeline(record, this.#origin);
    const attend = () => this.#attend({ ...call, follows }, { goal, record, timeline });
    this.#current = call.listener.goal(record, () => timeline.time(record, attend));
    const result = await this.#current.finally(() => (this.#current = undefined));
    this.#handover.offer();
    return result;
  }

  /** Runs the goal, and sees to it that its record and its error say how it ended. */
  async #attend(call: PlacedCall, own: Pick<Job, 'goal' | 'record' | 'timeline'>): Promise<unknown> {
    const { goal, record } = own;
    const clock = new Clock(this.#around, goal.options.timeout);
    let job: Job | undefined;
    try {
      job = await this.#prepare(call, { ...own, clock });
      await keepLocked(job);
      const result = await carryOut(job, call).finally(() => job?.popups?.close());
      record.status = 'passed';
      record.output ??= presentOutput(result, this.#secrets);
      return result;
    } catch (error) {
      record.status = this.#around.signal.aborted ? 'interrupted' : 'failed';
      // The picture is a help, and a device that cannot give one must not hide the error.
      if (job && !clock.signal.aborted) await showFinding(job, { title: 'The screen at the failure' }).catch(() => {});
      if (error instanceof CrashError && error.log)
        await call.listener.attach('device.log', this.#secrets.mask(error.log));
      job?.popups?.explain(error, job);
      record.error = presentError(error, record, this.#secrets);
      throw error;
    } finally {
      clock.stop();
      const fault = job?.operator.pictureFault;
      if (fault) record.notes.push(this.#secrets.mask(`It went on without a picture: ${fault}`));
    }
  }

  async #prepare(
    { listener, expected, script, follows }: PlacedCall,
    own: Pick<Job, 'goal' | 'record' | 'timeline' | 'clock'>,
  ): Promise<Job> {
    const { goal, record, clock } = own;
    const { models, flows: settings } = this.#around;
    const mode = settings.mode === 'replay' ? 'replay' : (goal.options.flows ?? settings.mode);
    const flows = mode === 'off' ? undefined : await this.#flowsOf(own);
    const noModel = mode === 'replay' ? 'replay' : models.canCall(goal.options.profile) ? undefined : 'no key';
    if (flows && !script) record.flow = shownPath(flows.book.fileOf(flows.key));
    if (noModel && !script && !flows?.routes.length) throw noFlow({ noModel, flows, record });

    const meter = new Meter(goalLimits(goal), this.#meter);
    record.usage = meter.usage;
    const device = await this.#device(clock);
    if (!this.#phone) own.timeline.restart();
    record.device = (this.#phone ??= identify(device, settings.scope.platform)).name;
    await this.#operator.begin(device, clock.signal, follows);
    if (goal.kind === 'run') this.#around.onAct?.();
    const model: Job['model'] = (seat, profile = goal.options.profile) => models.get(seat, profile);
    // A recording has to know a date when it sees one, and "1.234" is two numbers.
    const needsLocale = (!script && !flows?.routes.length) || Object.values(goal.vars).some(isAmbiguous);
    return {
      ...own,
      wording: needsLocale ? { ...goal.wording, region: await this.#region() } : goal.wording,
      operator: this.#operator,
      meter,
      approver: this.#approver,
      listener,
      patience: expected?.timeout ?? script?.timeout ?? this.#around.patience,
      stepPatience: this.#around.patience,
      popups: this.#handlers.length ? new Lookout([...this.#handlers], record) : undefined,
      lock: lockOf(goal.lockApp, device),
      flows,
      noModel,
      model,
    };
  }

  async #region(): Promise<Region> {
    const device = await this.#device(this.#around);
    return abortable(this.#around.signal, () => regionOf(device, this.#whereabouts));
  }

  #device(clock: Pick<Clock, 'hold' | 'signal'>): Promise<Device> {
    return clock.hold(() => abortable(clock.signal, () => this.#around.device()));
  }

  async #flowsOf({ goal, record, clock }: Pick<Job, 'goal' | 'record' | 'clock'>): Promise<Flows> {
    const { book, scope: given } = this.#around.flows;
    // An app that was given as a file is known by its id once it is installed.
    const app = given.platform === 'web' ? undefined : (given.app ?? (await this.#device(clock)).appId);
    const shelf = { book, scope: { ...given, app } };
    const [flows] = await Promise.all([
      loadFlows(goal, shelf),
      ...this.#handlers.map((handler) => loadHandler(handler, shelf)),
    ]);
    return record.isQuestion ? asQuestion(flows) : flows;
  }
}
