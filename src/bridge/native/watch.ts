import { CrashError } from '../../core/errors.js';
import type { NativeSource } from '../../screen/native/index.js';
import { CommandError } from '../appium/endpoint.js';
import type { Fault, NativePhone } from './phone.js';

/** How many lines of the log are kept, how many go into a report, and how many of those lead up to a fault. */
const LOG = { kept: 5000, shown: 300, before: 150 };

/** Why the app may be gone without a fault: it was sent away, or a change of permissions ended it. */
export type Excuse = 'left' | 'killed';

/** Looks at the screen, and tells a crash of the app from the other ways in which it leaves. */
export class Watch {
  readonly #phone: NativePhone;
  #isRunning = false;
  #isInFront = false;
  #excuse: Excuse | undefined;
  #log: string[] = [];
  /** A crash was reported, and what is left of the app may still be there. */
  hasCrashed = false;

  constructor(phone: NativePhone) {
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
    await this.#checkLog();
    const fault = signs.faultOn(screen);
    // The dialog gives the app's label, which is not known here. So it is another app's, unless there is no log to ask.
    if (fault && this.#isRunning && this.#log.length === 0) throw this.#crash(fault);
    const isOurs = screen.app === apps.id;
    if (fault || (!isOurs && (!screen.app || signs.isOverlay(screen)))) return { ...screen, app: undefined };
    this.#isInFront = isOurs;
    if (isOurs) this.#isRunning = true;
    if (isOurs && this.#excuse === 'killed') this.#excuse = undefined;
    return isOurs || !this.#isRunning ? screen : this.#checkAbsence(screen);
  }

  /** Android may start an app again as soon as it has crashed, and then only the log tells. */
  async #checkLog(): Promise<void> {
    if (this.#isRunning && this.#phone.signs.faultAt) await this.#readLog();
  }

  async #checkAbsence(screen: NativeSource): Promise<NativeSource> {
    const { apps, signs } = this.#phone;
    const presence = await apps.presence();
    // Whatever this is, such as a notification's banner, it only lies over the app, and the source has nothing else.
    if (presence === 'in front') return { ...screen, app: undefined, cut: 'something else lies over the app' };
    if (presence === 'stopped') {
      await this.#readLog();
      if (!this.#excuse && !signs.wasStopped(this.#log)) throw this.#crash('crashed');
      this.#isRunning = false;
    }
    // The system may end an app that is in the background.
    this.#excuse ??= 'left';
    return screen;
  }

  /**
   * Android's server fails to read an app that hangs. WebDriverAgent reads nothing once the app has died, until it is
   * told that the app is meant to be stopped.
   */
  async #lookPast(error: unknown, patience: number): Promise<NativeSource> {
    const { signs, apps, reader } = this.#phone;
    if (!(error instanceof CommandError)) throw error;
    await this.#checkLog();
    const fault = signs.faultIn(error.reason);
    if (!fault) throw error;
    await apps.terminate();
    reader.disturb();
    if (this.#excuse !== 'killed') {
      await this.#readLog();
      throw this.#crash(fault);
    }
    this.#isRunning = false;
    return reader.rest(patience);
  }

  /** Throws at a line that tells of a fault. A busy phone writes thousands more before they are read. */
  async #readLog(): Promise<void> {
    const { signs } = this.#phone;
    const lines = await signs.log();
    for (const [at, line] of lines.entries()) {
      const fault = signs.faultAt?.(line);
      if (!fault) continue;
      this.#log = this.#log.concat(lines.slice(0, at + LOG.shown - LOG.before));
      throw this.#crash(fault);
    }
    this.#log = this.#log.concat(lines).slice(-LOG.kept);
  }

  #crash(fault: Fault): CrashError {
    const log = this.#log.slice(-LOG.shown).join('\n');
    this.#log = [];
    this.#isRunning = false;
    this.hasCrashed = true;
    return new CrashError(`The app ${this.#phone.apps.id} ${fault}.`, log);
  }
}
