import { CrashError } from '../../core/errors.js';
import type { NativeSource } from '../../screen/native/index.js';
import { CommandError } from '../appium/endpoint.js';
import type { Fault, Phone } from './phone.js';

/** How many lines of the log are searched for the app's end, and how many go into a report. */
const LOG = { kept: 5000, shown: 300 };

/** Why the app may be gone without a fault: it was sent away, or a change of permissions ended it. */
export type Excuse = 'left' | 'killed';

/** Looks at the screen, and tells a crash of the app from the other ways in which it leaves. */
export class Watch {
  readonly #phone: Phone;
  #isRunning = false;
  #isInFront = false;
  #excuse: Excuse | undefined;
  #log: string[] = [];
  /** A crash was reported, and what is left of the app may still be there. */
  hasCrashed = false;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  /** The app is to start afresh. What the log holds is old news, and may show an earlier test's secrets. */
  async restart(): Promise<void> {
    await this.#phone.signs.log();
    this.#log = [];
  }

  launched(): void {
    this.#isRunning = true;
    this.#excuse = undefined;
    this.hasCrashed = false;
  }

  /** Called before each action. One in the app that has no excuse ends that of an earlier one. */
  expect(excuse?: Excuse): void {
    if (excuse || this.#isInFront) this.#excuse = excuse;
    if (excuse) this.#isInFront = false;
  }

  async look(patience: number): Promise<NativeSource> {
    const { reader, signs, apps } = this.#phone;
    const screen = await reader.rest(patience).catch((error: unknown) => this.#lookPast(error, patience));
    const fault = signs.faultOn(screen);
    if (fault && this.#isRunning) await this.#checkDialog(fault);
    const isOurs = screen.app === apps.id;
    if (fault || (!isOurs && (!screen.app || signs.isOverlay(screen)))) return { ...screen, app: undefined };
    this.#isInFront = isOurs;
    if (isOurs) this.#isRunning = true;
    if (isOurs && this.#excuse === 'killed') this.#excuse = undefined;
    return isOurs || !this.#isRunning ? screen : this.#checkAbsence(screen);
  }

  /** Throws if the app has crashed, also when Android has started it again since. */
  async investigate(): Promise<void> {
    await this.look(0);
    if (this.#isRunning && (await this.#readEnd()) === 'fault') throw this.#crash('crashed');
  }

  /** The dialog gives the app's label, which is not known here, and an emulator's own apps hang now and then. */
  async #checkDialog(fault: Fault): Promise<void> {
    const end = await this.#readEnd();
    if (end === 'fault' || this.#log.length === 0) throw this.#crash(fault);
  }

  async #checkAbsence(screen: NativeSource): Promise<NativeSource> {
    const presence = await this.#phone.apps.presence();
    // Whatever this is, such as a notification's banner, it only lies over the app.
    if (presence === 'in front') return { ...screen, app: undefined };
    const isStopped = presence === 'stopped';
    // An app that has crashed may be running again already, for the sake of a service.
    const end = isStopped || !this.#excuse ? await this.#readEnd() : undefined;
    if (end === 'fault' || (isStopped && !end && !this.#excuse)) throw this.#crash('crashed');
    this.#isRunning = !isStopped;
    // The system may end an app that is in the background.
    this.#excuse ??= 'left';
    return screen;
  }

  /** WebDriverAgent reads nothing once the app has died, until it is told that the app is meant to be stopped. */
  async #lookPast(error: unknown, patience: number): Promise<NativeSource> {
    const { signs, apps, reader } = this.#phone;
    const fault = error instanceof CommandError && signs.faultIn(error.reason);
    if (!fault) throw error;
    await apps.terminate();
    reader.disturb();
    if (this.#excuse !== 'killed') {
      await this.#readEnd();
      throw this.#crash(fault);
    }
    this.#isRunning = false;
    return reader.rest(patience);
  }

  async #readEnd() {
    const { signs } = this.#phone;
    this.#log = [...this.#log, ...(await signs.log())].slice(-LOG.kept);
    return signs.endIn(this.#log);
  }

  #crash(fault: Fault): CrashError {
    const log = this.#log.slice(-LOG.shown).join('\n');
    this.#log = [];
    this.#isRunning = false;
    this.hasCrashed = true;
    return new CrashError(`The app ${this.#phone.apps.id} ${fault}.`, log);
  }
}
