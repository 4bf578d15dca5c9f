import type { Device } from '../bridge/device.js';
import { identify } from '../bridge/identity.js';
import { regionOf } from '../bridge/region.js';
import { abortable } from '../core/abort.js';
import type { Listener } from '../core/listener.js';
import type { Region } from '../core/moment.js';
import type { DeviceRecord } from '../core/record.js';
import type { Vars, Wording } from '../core/vars.js';
import { Operator } from '../drive/operator.js';
import { shownPath } from '../flows/store/names.js';
import { Approver } from './approvals.js';
import type { Clock } from './clock.js';
import type { Commons } from './commons.js';
import { whileLocked } from './companion/unlock.js';
import { Context } from './context/context.js';
import { loadMaterial } from './context/load.js';
import { fittedTo, otherFiles } from './context/routes.js';
import { noFlow } from './failure.js';
import { asQuestion, loadFlows, loadHandler } from './flows.js';
import { parseGoal, rulesIn, withLockedApp, withRegion, type Goal, type Request } from './goal.js';
import type { Flows, Job } from './job.js';
import { goalLimits } from './limits.js';
import { Meter } from './meter.js';
import { lockOf } from './lock.js';
import { withoutPastedSecrets } from './pasted.js';
import { asPersona, withVarsOf } from './persona.js';
import { parseHandler, type Handler, type HandlerRequest } from './popups/handler.js';
import { Lookout } from './popups/lookout.js';
import type { Surroundings } from './surroundings.js';

/** What a call brings to its job. */
export interface Brief extends Pick<Job, 'goal' | 'record' | 'timeline' | 'clock' | 'series' | 'companion'> {
  listener: Listener;
  /** Milliseconds to wait, where the call says. */
  timeout: number | undefined;
  /** It goes on from the last goal's screen. */
  follows: boolean;
}

/** Whether a screen writes it with a separator, whose meaning depends on the locale. */
function isAmbiguous(value: Vars[string]): boolean {
  return typeof value === 'number' && (!Number.isInteger(value) || Math.abs(value) >= 1000);
}

/** Holds what a test's goals on one phone share, and fits each out as a job: with its flows, its limits and the device. */
export class Workshop {
  /** Set once a goal has had the device. */
  #phone: DeviceRecord | undefined;
  readonly #commons: Commons;
  readonly #around: Surroundings;
  readonly #operator: Operator;
  readonly #approver: Approver;
  #handlers: Handler[] = [];

  constructor(surroundings: Surroundings, commons: Commons) {
    this.#around = surroundings;
    this.#commons = commons;
    this.#approver = new Approver(surroundings.approvals);
    this.#operator = new Operator(surroundings.mask, this.#around.region);
  }

  /** Has the goals that start from now on watch for a popup. Returns what ends that. */
  watch(request: HandlerRequest): () => void {
    const handler = parseHandler(request, this.#around, this.#around.mask.secrets);
    this.#around.models.expectProfile(handler.goal.options.profile);
    this.#handlers.push(handler);
    return () => void (handler.timesLeft = 0);
  }

  /** Checks a call, and starts the device only for what its wording needs to know. */
  async goalOf(request: Request): Promise<Goal> {
    // The guardrails come first, because the vars that were checked last decide what is masked on a screen.
    const rules: Wording[] = [];
    for (const rule of request.kind === 'see' ? [] : rulesIn(request)) rules.push((await this.#checked(rule)).wording);
    return { ...(await this.#checked(request)), rules };
  }

  async #checked(request: Request): Promise<Goal> {
    const [around, { persona }] = [this.#around, request];
    const plain = asPersona(persona, parseGoal(request, withVarsOf(persona, around)));
    const material = loadMaterial(plain.options, around.context);
    around.pupil?.avoid(plain.given);
    const placed = await withRegion({ ...plain, material }, () => this.#region());
    const parsed = withoutPastedSecrets(placed, around.mask.secrets);
    around.models.expectProfile(parsed.options.profile);
    return withLockedApp(parsed, async () => lockOf(parsed.lockApp, await this.#device(around))?.id ?? '');
  }

  async jobOf({ timeout, follows, ...own }: Brief): Promise<Job> {
    const { goal, record, clock, series } = own;
    const { models, flows: settings } = this.#around;
    const isScripted = goal.kind === 'step';
    this.#handlers = this.#handlers.filter(({ timesLeft }) => timesLeft > 0);
    const mode = settings.mode === 'replay' ? 'replay' : (goal.options.flows ?? settings.mode);
    const { mask, pupil } = this.#around;
    const context = goal.material && new Context(goal.material, { goal, record, secrets: mask.secrets, pupil });
    const flows = mode === 'off' ? undefined : fittedTo(await this.#flowsOf(own), context?.files);
    const noModel = mode === 'replay' ? 'replay' : models.canCall(goal.options.profile) ? undefined : 'no key';
    if (flows && !isScripted) record.flow = shownPath(flows.book.fileOf(flows.key));
    if (noModel && !isScripted && !flows?.routes.length) {
      const stranded = { ...own, noModel, flows } as const;
      throw otherFiles(stranded) ?? noFlow(stranded);
    }

    const meter = series?.meter ?? new Meter(goalLimits(goal), this.#commons.meterOf(record.agent));
    if (series) series.meter = meter;
    record.usage = meter.usage;
    const device = await this.#device(clock);
    if (!this.#phone) own.timeline.restart();
    record.device = (this.#phone ??= this.#enrol(device)).name;
    await whileLocked(device, own);
    // A person may have touched the phone since the last goal.
    await this.#operator.begin(device, clock.signal, follows && !own.companion);
    const model: Job['model'] = (seat, profile = goal.options.profile) => models.get(seat, profile);
    // A recording has to know a date when it sees one, and "1.234" is two numbers.
    const needsLocale = (!isScripted && !flows?.routes.length) || Object.values(goal.vars).some(isAmbiguous);
    return {
      ...own,
      wording: needsLocale ? { ...goal.wording, region: await this.#region() } : goal.wording,
      operator: this.#operator,
      meter,
      approver: this.#approver,
      patience: timeout ?? this.#around.patience,
      stepPatience: this.#around.patience,
      popups: this.#handlers.length ? new Lookout([...this.#handlers], record) : undefined,
      lock: lockOf(goal.lockApp, device),
      context,
      flows,
      noModel,
      model,
    };
  }

  #enrol(device: Device): DeviceRecord {
    const { phoneName: name, flows } = this.#around;
    const own = identify(device, flows.scope.platform);
    const phone = name === undefined ? own : { ...own, name, id: own.name };
    const { devices } = this.#commons;
    if (!devices.some((each) => each.name === phone.name)) devices.push(phone);
    return phone;
  }

  async #region(): Promise<Region> {
    const device = await this.#device(this.#around);
    return abortable(this.#around.signal, () => regionOf(device, this.#around.region));
  }

  #device(clock: Pick<Clock, 'hold' | 'signal'>): Promise<Device> {
    return clock.hold(() => abortable(clock.signal, () => this.#around.device()));
  }

  async #flowsOf({ goal, record, clock, series }: Pick<Job, 'goal' | 'record' | 'clock' | 'series'>): Promise<Flows> {
    const { book, scope: given } = this.#around.flows;
    // What a handler learnt in a try that failed has been taken back.
    if (series) for (const handler of this.#handlers) handler.flow = undefined;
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
