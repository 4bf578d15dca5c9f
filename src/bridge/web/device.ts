import type { Browser } from 'webdriverio';
import { CrashError, DeviceError } from '../../core/errors.js';
import type { Upload } from '../../core/files.js';
import type { Direction, Point, Rect, Size } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { AppReset, DeviceSettings } from '../../core/settings.js';
import type { ScreenSource } from '../../screen/screen.js';
import { CommandError } from '../appium/endpoint.js';
import type { Session } from '../appium/session.js';
import type { Device, Orientation, Touchable } from '../device.js';
import { touch } from '../finger.js';
import { scrollStart } from '../stroke.js';
import type { System } from '../system/system.js';
import { appUrl } from './addresses.js';
import { PHONE } from './capabilities.js';
import { attach } from './chooser.js';
import { Chrome } from './chrome.js';
import { isBlockedByDialog, NativeDialog, unlessDialog } from './dialog.js';
import { Emulator } from './emulation.js';
import { press } from './keyboard.js';
import { longPress } from './long-press.js';
import { Navigation } from './navigation.js';
import { choose, turn } from './picker.js';
import { capture, sketch } from './pictures.js';
import { read, type Reading } from './reader.js';
import { scroll } from './scroll.js';
import { slide } from './slider.js';
import { webSystem } from './system.js';
import { gestures } from './touch.js';
import { type } from './typing.js';

/** How often a look starts over once its patience has run out. A chain of redirects takes one each. */
const MOST_LATE_LOOKS = 10;

/** Chrome as a phone. */
export class WebDevice implements Device {
  readonly driver: Browser;
  readonly system: System;
  readonly #session: Session;
  readonly #chrome: Chrome;
  readonly #emulator: Emulator;
  readonly #navigation: Navigation;
  readonly #viewport: Size;
  #last: Reading | undefined;
  #dialog: NativeDialog | undefined;

  static async connect(session: Session, settings: DeviceSettings): Promise<WebDevice> {
    const device = new WebDevice(session, settings);
    await device.#navigation.tabs.closeOthers();
    await device.#emulator.resetPermissions();
    return device;
  }

  private constructor(session: Session, { app, emulation }: DeviceSettings) {
    this.driver = session.driver;
    this.#session = session;
    this.#chrome = new Chrome(session);
    this.#emulator = new Emulator(this.#chrome, emulation);
    this.#navigation = new Navigation(this.#chrome, this.#emulator, appUrl(app));
    this.system = webSystem(
      { chrome: this.#chrome, emulator: this.#emulator, navigation: this.#navigation },
      emulation,
    );
    this.#viewport = emulation.viewport ?? PHONE;
  }

  get appId(): string {
    return this.#navigation.appId;
  }

  async look(patience: number): Promise<ScreenSource> {
    const deadline = Date.now() + patience;
    for (let attempt = 0, late = 0; late <= MOST_LATE_LOOKS; attempt++) {
      const left = Math.max(0, deadline - Date.now());
      if (left === 0) late++;
      try {
        // A page that stays hidden with no other tab in sight, as in a minimised window, is read all the same.
        const reading = await this.#read(left, attempt > 1);
        if (!reading) continue;
        this.#dialog = undefined;
        this.#last = reading;
        return { ...reading.source, app: this.#navigation.ownerOf(reading.source.app) };
      } catch (error) {
        if (isBlockedByDialog(error)) return (await this.#findDialog()).source;
        if (hasCrashed(error)) throw new CrashError('The app crashed: its tab in Chrome has died.', '');
        if (!pageWentAway(error)) throw error;
      }
    }
    throw new DeviceError('The page keeps loading anew, so it cannot be read.');
  }

  async screenshot(): Promise<Buffer> {
    const picture = await capture(this.#chrome, this.#last).catch(unlessDialog(undefined));
    return picture ?? sketch((await this.#findDialog()).source);
  }

  tap(point: Point): Promise<void> {
    return this.#dialog ? this.#answer(this.#dialog.keyAt(point)) : touch(this.#session, gestures.tap(point));
  }

  doubleTap(point: Point): Promise<void> {
    return touch(this.#session, gestures.doubleTap(point));
  }

  longPress(point: Point): Promise<void> {
    return longPress(this.#chrome, point);
  }

  swipe(from: Point, to: Point): Promise<void> {
    return touch(this.#session, gestures.swipe(from, to));
  }

  drag(from: Point, to: Point): Promise<void> {
    return touch(this.#session, gestures.drag(from, to));
  }

  scroll(area: Rect, direction: Direction, distance: number): Promise<void> {
    return scroll(this.#chrome, scrollStart(area, direction, this.#last?.source.nodes ?? []), { direction, distance });
  }

  async type({ point }: Touchable, text: string): Promise<void> {
    return this.#dialog ? this.#dialog.type(text) : type(this.#chrome, point, text);
  }

  press(key: Key): Promise<void> {
    return this.#dialog ? this.#answer(key) : press(this.#chrome, key);
  }

  /** Chrome has no lock screen. */
  async isLocked(): Promise<boolean> {
    return false;
  }

  /** Chrome draws none. */
  async hideKeyboard(): Promise<boolean> {
    return false;
  }

  choose({ point, isWheel }: Touchable, option: string): Promise<void> {
    return (isWheel ? turn : choose)(this.#chrome, point, option);
  }

  slide({ point }: Touchable, value: number): Promise<void> {
    return slide(this.#chrome, point, value);
  }

  attach(point: Point, files: Upload[]): Promise<string | undefined> {
    return attach(this.#chrome, files, () => this.tap(point)).catch(unlessDialog('It was tapped, and a dialog came'));
  }

  back(): Promise<void> {
    return this.#dialog ? this.#answer('escape') : this.#navigation.back();
  }

  home(): Promise<void> {
    return this.#navigation.home();
  }

  launch(): Promise<void> {
    return this.#navigation.launch();
  }

  open(address: string): Promise<void> {
    return this.#navigation.open(address);
  }

  reset(mode: AppReset): Promise<void> {
    if (mode !== 'none') this.#dialog = this.#last = undefined;
    return this.#navigation.reset(mode);
  }

  setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void> {
    return this.#emulator.setPermissions(names, state);
  }

  setOrientation(orientation: Orientation): Promise<void> {
    return this.#emulator.setOrientation(orientation);
  }

  async #read(patience: number, evenIfHidden: boolean): Promise<Reading | undefined> {
    const { tabs } = this.#navigation;
    // Whatever stops this also stops the reading, where it is dealt with.
    await this.#emulator.keepTurned().catch(() => {});
    const reading = read(this.#chrome, patience, evenIfHidden);
    const result = await reading.catch(() => undefined);
    // A document that has been replaced cannot say what it opened on its way out.
    if (result && result.born === this.#last?.born && !result.mayHaveOpenedTab && tabs.isAlone) return result;
    return (await tabs.follow(await tabs.list())) ? undefined : reading;
  }

  async #findDialog(): Promise<NativeDialog> {
    return (this.#dialog = await NativeDialog.find(this.#session, this.#viewport, this.#dialog));
  }

  async #answer(key: Key | undefined): Promise<void> {
    if (await this.#dialog?.press(key)) this.#dialog = undefined;
  }
}

function hasCrashed(error: unknown): boolean {
  return error instanceof CommandError && /tab crashed|page crash/.test(`${error.kind} ${error.reason}`);
}

function pageWentAway(error: unknown): boolean {
  const signs = /no such window|aborted by navigation|navigated or closed|context|detached|collected/i;
  return error instanceof CommandError && signs.test(`${error.kind} ${error.reason}`);
}
