import type { Browser } from 'webdriverio';
import { CrashError, DeviceError } from '../../core/errors.js';
import type { Upload } from '../../core/files.js';
import type { Direction, Point, Rect } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { AppReset, DeviceSettings } from '../../core/settings.js';
import type { ScreenSource } from '../../screen/screen.js';
import { CommandError, SilenceError } from '../appium/endpoint.js';
import type { Device, Orientation, Touchable } from '../device.js';
import type { Motion } from '../finger.js';
import type { System } from '../system/system.js';
import { App } from './app.js';
import { Ends } from './ends.js';
import { gestures, scrollStroke } from './gestures.js';
import type { NativePhone } from './phone.js';
import { capture } from './picture.js';
import { isWide } from './reader.js';
import { unlessRefused } from './remote.js';
import { slide } from './slider.js';
import { type } from './typing.js';
import { type Excuse, Watch } from './watch.js';

/** How long a keyboard may take to go. A tap that came sooner would land on its keys. */
const KEYBOARD_CLOSING = 2000;

/** An Android phone or an iPhone. */
export class NativeDevice implements Device {
  readonly driver: Browser;
  readonly appId: string;
  readonly system: System;
  readonly #phone: NativePhone;
  readonly #watch: Watch;
  readonly #app: App;
  readonly #ends = new Ends();
  #isTurned = false;

  static async connect(phone: NativePhone, settings: DeviceSettings): Promise<NativeDevice> {
    const device = new NativeDevice(phone, settings);
    await device.#app.update();
    // A new session is given the phone's whole log, with the crashes of earlier runs.
    if (device.appId) await device.#watch.restart();
    return device;
  }

  private constructor(phone: NativePhone, settings: DeviceSettings) {
    this.driver = phone.remote.session.driver;
    this.appId = phone.apps.id;
    this.system = phone.system;
    this.#phone = phone;
    // After a command of the user's own, the last read says nothing about the screen.
    this.driver.on('command', () => phone.reader.disturb());
    this.#watch = new Watch(phone);
    this.#app = new App(phone, this.#watch, settings);
  }

  async look(patience: number): Promise<ScreenSource> {
    const { nodes, size, moving, app, keyboard, cut } = await this.#watch.look(patience);
    return this.#ends.correct({ nodes, size, moving, app, keyboard, cut });
  }

  screenshot(): Promise<Buffer> {
    return capture(this.#phone);
  }

  async isLocked(): Promise<boolean> {
    const isLocked = (await this.#phone.remote.mobile<unknown>('isLocked').catch(unlessRefused)) === true;
    // Whatever was read last, someone is about to change it.
    if (isLocked) this.#phone.reader.disturb();
    return isLocked;
  }

  tap(point: Point): Promise<void> {
    return this.#touch(gestures.tap(point));
  }

  doubleTap(point: Point): Promise<void> {
    return this.#touch(gestures.doubleTap(point));
  }

  longPress(point: Point): Promise<void> {
    return this.#touch(gestures.longPress(point));
  }

  swipe(from: Point, to: Point): Promise<void> {
    return this.#touch(gestures.swipe(from, to));
  }

  drag(from: Point, to: Point): Promise<void> {
    return this.#touch(gestures.drag(from, to));
  }

  scroll(area: Rect, direction: Direction, distance: number): Promise<void> {
    return this.#act(async ({ reader, remote }) => {
      const screen = await reader.current();
      const [from, to] = scrollStroke(screen, area, { direction, distance });
      await remote.touch(gestures.pull(from, to));
      this.#ends.tried(screen, area, direction);
    });
  }

  type(field: Touchable, text: string): Promise<void> {
    return this.#act((phone) => type(phone, field, text));
  }

  press(key: Key): Promise<void> {
    return this.#act(({ input }) => input.press(key));
  }

  hideKeyboard(): Promise<boolean> {
    return this.#act(async ({ reader, input }) => {
      const hadKeyboard = (await reader.latest()).keyboard !== undefined;
      // The last look may have caught a keyboard that has gone since, and the touch would then go to the app.
      const screen = await reader.rest(KEYBOARD_CLOSING);
      if (!screen.keyboard) return hadKeyboard;
      if (!(await input.dismissKeyboard(screen))) return false;
      return reader.until(({ keyboard }) => !keyboard, KEYBOARD_CLOSING);
    });
  }

  choose(picker: Touchable, option: string): Promise<void> {
    return this.#act(async ({ input }) => {
      if (!picker.isWheel) throw new DeviceError(`Cannot choose "${option}": this picker has to be opened with a tap.`);
      await input.turn(picker, option);
    });
  }

  slide(slider: Touchable, value: number): Promise<void> {
    return this.#act((phone) => slide(phone, slider, value));
  }

  attach(point: Point, files: Upload[]): Promise<undefined> {
    return this.#act(async ({ system, remote }) => {
      for (const file of files) await system.storage?.put(file);
      await remote.touch(gestures.tap(point));
    }).then(() => undefined);
  }

  back(): Promise<void> {
    return this.#act(({ input }) => input.back(), 'left');
  }

  home(): Promise<void> {
    return this.#act(({ input }) => input.home(), 'left');
  }

  launch(): Promise<void> {
    return this.#act(() => this.#app.launch(), 'left');
  }

  open(address: string): Promise<void> {
    return this.#act(() => this.#app.open(address), 'left');
  }

  reset(mode: AppReset): Promise<void> {
    this.#ends.forget();
    return this.#act(async () => {
      await this.#app.reset(mode);
      if (mode !== 'none') await this.#turnBack();
    }, 'killed');
  }

  setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void> {
    return this.#act(() => this.#app.setPermissions(names, state), 'killed');
  }

  setOrientation(orientation: Orientation): Promise<void> {
    return this.#act(async () => {
      await this.#turn(orientation).catch((error: unknown) => {
        if (!(error instanceof CommandError)) throw error;
        throw new DeviceError(
          `The screen did not turn to ${orientation}. Check that the app allows it.\n\nAppium said: ${error.reason}`,
        );
      });
      this.#isTurned = true;
    });
  }

  #turn(orientation: Orientation): Promise<void> {
    return this.#phone.remote.session.post('/orientation', { orientation: orientation.toUpperCase() });
  }

  /** A phone stays turned when its session ends, so the screen is asked too. An app may insist on one way up. */
  async #turnBack(): Promise<void> {
    const { remote, reader } = this.#phone;
    const startsWide = /^landscape$/i.test(String(remote.capability('orientation')));
    const screen = await reader.latest().catch(unlessRefused);
    if (!this.#isTurned && (!screen || isWide(screen.size) === startsWide)) return;
    await this.#turn(startsWide ? 'landscape' : 'portrait').catch(unlessRefused);
    this.#isTurned = false;
  }

  #touch(motions: Motion[]): Promise<void> {
    return this.#act(({ remote }) => remote.touch(motions));
  }

  /** An action that fails because the app has died under it is reported as the crash. */
  async #act<T>(action: (phone: NativePhone) => Promise<T>, excuse?: Excuse): Promise<T> {
    this.#watch.expect(excuse);
    try {
      return await action(this.#phone);
    } catch (error) {
      if (!(error instanceof DeviceError) || error instanceof SilenceError) throw error;
      const cause = await this.#watch.look(0).catch((found: unknown) => found);
      throw cause instanceof CrashError ? cause : error;
    } finally {
      this.#phone.reader.disturb();
    }
  }
}
