import { DeviceError } from '../../core/errors.js';
import type { AppReset, DeviceSession, DeviceSettings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { preloadDriver } from '../appium/driver.js';
import { CommandError, Endpoint } from '../appium/endpoint.js';
import { Session } from '../appium/session.js';
import type { Device } from '../device.js';
import type { Dialect } from '../dialect.js';
import { dialectOf } from '../dialects.js';
import { mark } from '../grids/cloud.js';
import { credentialsFor } from '../grids/server.js';
import { expectReachableApp } from '../grids/uploads.js';
import type { Label, TestOutcome } from '../grids/vendors.js';
import type { Before, Changes } from '../system/changes.js';
import { Controls } from '../system/controls.js';
import { keepingRegion } from '../system/region.js';
import { Starts } from '../system/starts.js';
import type { Region } from '../../core/moment.js';
import { type Recording, startRecording, type VideoFormat } from '../video.js';
import type { Loan } from './loan.js';
import { changesOn, mend } from './mend.js';
import type { Phone } from './phones.js';
import { settingsOn, capabilitiesOf } from './terms.js';
import { refusalOn, viewOnly } from './view-only.js';

export interface Plan {
  settings: DeviceSettings;
  span: DeviceSession;
  label: Label;
  signal: AbortSignal;
  /** What the last session could not undo. */
  owed?: Before;
  /** Starts a server of our own, or finds the one that runs. */
  ownServer(dialect: Dialect): Promise<Endpoint>;
}

/** One session on a borrowed phone. */
export class Visit {
  readonly device: Device;
  readonly session: Session;
  readonly span: DeviceSession;
  readonly #loan: Loan;
  readonly #settings: DeviceSettings;
  readonly #starts: Starts;
  readonly changes: Changes;
  #controls: Controls | undefined;
  #outcome: TestOutcome | undefined;

  static async start(loan: Loan, plan: Plan): Promise<Visit> {
    const settings = settingsOn(loan.phone, plan.settings);
    if (settings.viewOnly) return Visit.#open(loan, plan, {});
    const { lasting = [] } = dialectOf(settings.platform);
    return keepingRegion(loan, {
      replaces: lasting.filter((name) => settings.emulation[name]),
      readOwn: () => Visit.#readRegion(loan, plan),
      start: (back) => Visit.#open(loan, plan, back),
    });
  }

  static async #readRegion(loan: Loan, plan: Plan): Promise<Region> {
    // Options that are wrong are reported before anything starts.
    await capabilitiesOf(loan, settingsOn(loan.phone, plan.settings), plan.label);
    const bare = { ...plan.settings, app: '', appId: undefined, emulation: {} };
    const visit = await Visit.#open(loan, { ...plan, settings: bare }, {});
    const { isSpared, ...own } = await visit.device.system.region().finally(() => visit.end());
    return isSpared ? {} : own;
  }

  /** `back` is what the phone had before an earlier session. */
  static async #open(loan: Loan, plan: Plan, back: Region): Promise<Visit> {
    const { phone } = loan;
    const { signal } = plan;
    const asked = settingsOn(phone, plan.settings);
    const settings = { ...asked, emulation: { ...asked.emulation, ...back } };
    const dialect = dialectOf(settings.platform);
    expectReachableApp(settings, phone.server);
    const credentials = credentialsFor(phone.server, phone.capabilities);
    const capabilities = await capabilitiesOf(loan, settings, plan.label);
    preloadDriver();
    const { address } = phone.server;
    const endpoint = address ? new Endpoint(address, { credentials, capabilities }) : await plan.ownServer(dialect);
    await loan.endLeftSession(endpoint);
    const session = await Session.start(endpoint, capabilities, signal).catch((error: unknown) => {
      throw error instanceof CommandError ? notStarted(phone, error.reason) : error;
    });
    // A leased phone's is ended by its next holder, who has to know that the end is over before starting another.
    if (!loan.isLeased) session.guard();
    const interrupt = () => session.interrupt();
    signal.addEventListener('abort', interrupt);
    try {
      signal.throwIfAborted();
      await loan.noteSession(endpoint, session.id);
      const device = await dialect.connect(session, settings);
      if (!settings.viewOnly) await mend(device, loan, plan);
      return new Visit(loan, { session, device, settings: asked, span: plan.span });
    } catch (error) {
      const { vendor } = phone.server;
      if (vendor) await mark(session, vendor, { passed: false, reason: 'The device did not start.' });
      await session.end();
      throw error;
    } finally {
      signal.removeEventListener('abort', interrupt);
    }
  }

  private constructor(loan: Loan, parts: Pick<Visit, 'session' | 'device' | 'span'> & { settings: DeviceSettings }) {
    this.device = parts.settings.viewOnly ? viewOnly(parts.device, loan.phone.name) : parts.device;
    this.session = parts.session;
    this.span = parts.span;
    this.#loan = loan;
    this.#settings = parts.settings;
    this.#starts = new Starts(parts.device, loan, parts.settings.emulation);
    this.changes = changesOn(parts.device, loan);
  }

  isAlive(): Promise<boolean> {
    return dialectOf(this.#settings.platform).isAlive(this.session);
  }

  /** On a view-only phone the app is only brought to the front. */
  prepareApp(mode: AppReset, variant?: string): Promise<void> {
    return this.#settings.viewOnly ? this.device.reset('none') : this.#starts.forTest(mode, variant);
  }

  /** They serve until the next `undo`. */
  get controls(): Controls {
    return (this.#controls ??= new Controls({
      device: this.device,
      changes: this.changes,
      starts: this.#starts,
      ping: () => this.isAlive(),
      refusal: this.#settings.viewOnly ? refusalOn(this.#loan.phone.name) : undefined,
    }));
  }

  /** Puts back what the controls have changed. Resolves to what went wrong, if anything did. */
  async undo(): Promise<string | undefined> {
    await this.#controls?.close();
    this.#controls = undefined;
    return this.changes.undo();
  }

  /** Starts to record the screen, or throws an error that says why it cannot. */
  async film(format: VideoFormat): Promise<Recording> {
    const { name, server } = this.#loan.phone;
    const { recorder } = dialectOf(this.#settings.platform);
    if (server.vendor)
      throw new DeviceError(`${server.vendor.title} records sessions by itself, and has the video on its dashboard.`);
    if (!recorder) throw new DeviceError("Appium's driver for this platform cannot record the screen.");
    if (this.#settings.viewOnly) throw new DeviceError(`The phone ${quote(name)} is view-only, so it is not recorded.`);
    return startRecording(this.session, recorder, format);
  }

  /** A session that serves several tests has failed if any of them has. */
  record(outcome: TestOutcome): void {
    if (this.#outcome?.passed !== false) this.#outcome = outcome;
  }

  /** Resolves to whether the server confirmed the end. */
  async end(): Promise<boolean> {
    const { vendor } = this.#loan.phone.server;
    if (vendor && this.#outcome) await mark(this.session, vendor, this.#outcome);
    const hasEnded = await this.session.end();
    if (hasEnded) await this.#loan.forgetSession();
    return hasEnded;
  }
}

function notStarted({ name, platform, needsLease, server: { vendor } }: Phone, reason: string): DeviceError {
  // A dialect's advice is about this machine, which a cloud is not.
  const advice = (!vendor && dialectOf(platform).advise(reason)) || 'Check the `capabilities` option.';
  const on = needsLease ? `\nPhone: ${name}` : '';
  return new DeviceError(`The device did not start. ${advice}${on}\n\n${vendor?.title ?? 'Appium'} said: ${reason}`);
}
