import { isDeepStrictEqual } from 'node:util';
import { DeviceError, messageOf } from '../core/errors.js';
import { Serial } from '../core/serial.js';
import type { AppReset, DeviceSettings } from '../core/settings.js';
import { OwnServer } from './appium/own-server.js';
import type { Device } from './device.js';
import { buildName } from './grids/build.js';
import type { TestOutcome } from './grids/vendors.js';
import { type Occasion, DEFAULT_NAMES, borrowerOf } from './occasion.js';
import { Loan } from './pool/loan.js';
import { Lookout } from './pool/lookout.js';
import { type Phone, phonesFor } from './pool/phones.js';
import type { Plan, Visit } from './pool/visit.js';
import type { Controls } from './system/controls.js';
import type { Recording, VideoFormat } from './video.js';

/** Owns one of a worker's devices: the loan of a phone, its session, and the Appium server when the user names none. */
export class DeviceHost {
  readonly #server = new OwnServer();
  readonly #serial = new Serial();
  readonly #lookout = new Lookout(this.#serial, () => this.#giveBack());
  #held: { settings: DeviceSettings; loan: Loan } | undefined;
  #visit: Visit | undefined;
  #lastPhone: string | undefined;
  #interrupt = new AbortController();

  /** Keeps the session while it is alive and the settings stay equal. It neither launches nor resets the app. */
  acquire(settings: DeviceSettings, occasion: Occasion = {}): Promise<Device> {
    const { signal } = this.#interrupt;
    const wasResting = this.#lookout.isOn;
    this.keep();
    return this.#serial.run(async () => {
      signal.throwIfAborted();
      if (!occasion.isTied) await this.#review(settings, wasResting);
      else if (!this.#held) throw new DeviceError('The device was closed.');
      else if (await this.#isDead()) await this.#endVisit();
      try {
        return (await this.#open(structuredClone(settings), occasion, signal)).device;
      } catch (error) {
        // A start that failed half-way may have left a browser behind.
        await this.#server.stop();
        await this.#giveBack();
        throw error;
      }
    });
  }

  /** Resolves to the loan that `acquire` would go on with. Any other is given back. */
  retain(settings: DeviceSettings): Promise<Loan | undefined> {
    const wasResting = this.#lookout.isOn;
    this.keep();
    return this.#serial.run(async () => {
      await this.#review(settings, wasResting);
      return this.#held?.loan;
    });
  }

  /** Takes over a phone that was borrowed for it, while it has none. */
  adopt(settings: DeviceSettings, loan: Loan): void {
    this.#held = { settings: structuredClone(settings), loan };
  }

  /** The device of the session that is open, and the phone that was borrowed for it. */
  get occupant(): { device: Device; phone: Phone } | undefined {
    return this.#visit && this.#held && { device: this.#visit.device, phone: this.#held.loan.phone };
  }

  /** Puts the app of the acquired device in the state that a test starts from. */
  async prepareApp(mode: AppReset, variant?: string): Promise<void> {
    await this.#visit?.prepareApp(mode, variant);
  }

  /** Those of the acquired device, until the next `rest`. */
  get controls(): Controls {
    return this.#openVisit.controls;
  }

  /** Starts to record the screen of the acquired device, or throws an error that says why it cannot. */
  async film(format: VideoFormat): Promise<Recording> {
    return this.#openVisit.film(format);
  }

  /**
   * Ends a test: aborts a wait or a start, undoes the controls, ends a session that was the test's own, and lets others
   * have the phone. With `isNeeded`, both session and phone stay for as long as that says so. Resolves to a warning if
   * the undoing went wrong.
   */
  rest(outcome: TestOutcome, isNeeded?: () => boolean): Promise<string | undefined> {
    this.#abortStart();
    return this.#serial.run(async () => {
      this.#visit?.record(outcome);
      const leftBehind = await this.#visit?.device.system.storage?.clear();
      const warning = [leftBehind, await this.#undo()].filter(Boolean).join('\n') || undefined;
      if (this.#visit?.span === 'test' && !isNeeded) await this.#endVisit();
      if (this.#held) this.#lookout.start(this.#held.loan, isNeeded);
      return warning;
    });
  }

  /** Holds on to the phone until the next `rest`, even if others wait. */
  keep(): void {
    this.#lookout.stop();
  }

  /** Ends the session, fails whatever is in flight, and gives the phone back. The server stays for the next `acquire`. */
  endSession(): Promise<void> {
    this.#abortStart();
    this.#visit?.session.interrupt();
    return this.#serial.run(() => this.#giveBack());
  }

  /** Leaves nothing running. A later `acquire` starts afresh. */
  async close(): Promise<void> {
    await Promise.all([this.endSession(), this.#serial.run(() => this.#server.stop())]);
  }

  get #openVisit(): Visit {
    if (!this.#visit) throw new DeviceError('The device was closed.');
    return this.#visit;
  }

  #abortStart(): void {
    this.#interrupt.abort(new DeviceError('The device was closed while it was starting.'));
    this.#interrupt = new AbortController();
  }

  /** Gives the phone back unless it fits the settings, its session is alive, and no one has come to wait for it. */
  async #review(settings: DeviceSettings, wasResting: boolean): Promise<void> {
    const held = this.#held;
    const mayStay = held && isDeepStrictEqual(held.settings, settings) && !(wasResting && (await held.loan.isWanted()));
    // The phone of a dead session may have gone too, so the pool is asked again.
    if (!mayStay || (await this.#isDead())) await this.#giveBack();
  }

  async #isDead(): Promise<boolean> {
    return this.#visit !== undefined && !(await this.#visit.isAlive());
  }

  async #open(settings: DeviceSettings, occasion: Occasion, signal: AbortSignal): Promise<Visit> {
    const { loan } = (this.#held ??= { settings, loan: await this.#borrow(settings, occasion, signal) });
    const { address, vendor } = loan.phone.server;
    const span = occasion.span ?? (vendor ? 'test' : 'worker');
    if (this.#visit && (occasion.continues || (this.#visit.span === 'worker' && span === 'worker'))) return this.#visit;
    await this.#endVisit();
    if (address) await this.#server.stop();
    return (this.#visit = await startVisit(loan, {
      ...this.#plan(settings, signal),
      span,
      label: { name: (occasion.names ?? DEFAULT_NAMES)[span], build: buildName(settings.projectDir) },
    }));
  }

  #plan(settings: DeviceSettings, signal: AbortSignal): Pick<Plan, 'settings' | 'signal' | 'ownServer'> {
    const { projectDir } = settings;
    return {
      settings,
      signal,
      ownServer: ({ driverPackage }) => this.#server.endpoint(projectDir, driverPackage, signal),
    };
  }

  /** A session that cannot undo is ended. A phone outlives it, so a new one is started to do that. */
  async #undo(): Promise<string | undefined> {
    const [visit, held] = [this.#visit, this.#held];
    const failure = await visit?.undo().catch(messageOf);
    if (!visit || !held || !failure) return undefined;
    await this.#endVisit();
    if (!held.loan.isLeased) return `${failure}\nThe session was ended, so the next test gets a new one.`;
    const label = { name: DEFAULT_NAMES.test, build: buildName(held.settings.projectDir) };
    const plan = { ...this.#plan(held.settings, this.#interrupt.signal), label, owed: visit.changes.before };
    try {
      this.#visit = await startVisit(held.loan, { ...plan, span: 'test' });
      await this.#endVisit();
      return `${failure}\nThe session was ended, and a new one has put that back.`;
    } catch {
      return `${failure}\nThe session was ended, and a new one failed too. The next test on the phone tries again.`;
    }
  }

  async #borrow(settings: DeviceSettings, occasion: Occasion, signal: AbortSignal): Promise<Loan> {
    const phones = await phonesFor(settings);
    phones.sort((a, b) => Number(b.key === this.#lastPhone) - Number(a.key === this.#lastPhone));
    const loan = await Loan.take(phones, borrowerOf(occasion, signal));
    this.#lastPhone = loan.phone.key;
    return loan;
  }

  async #endVisit(): Promise<void> {
    const visit = this.#visit;
    this.#visit = undefined;
    // The browser of a session that will not end goes with its server.
    if (visit && !(await visit.end())) await this.#server.stop();
  }

  async #giveBack(): Promise<void> {
    this.keep();
    await this.#endVisit();
    await this.#held?.loan.end();
    this.#held = undefined;
  }
}

/** It brings every platform's dialect with it, which a worker needs only once it has a phone. */
async function startVisit(...args: Parameters<typeof Visit.start>): Promise<Visit> {
  const late = await import('./pool/visit.js');
  return late.Visit.start(...args);
}
