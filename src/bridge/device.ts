import type { Browser } from 'webdriverio';
import type { Upload } from '../core/files.js';
import type { Direction, Point, Rect } from '../core/geometry.js';
import type { Key } from '../core/keys.js';
import type { AppReset } from '../core/settings.js';
import type { ScreenNode, ScreenSource } from '../screen/screen.js';
import type { System } from './system/system.js';

/** A node that a finger can reach. */
export type Touchable = ScreenNode & { point: Point };

export type Orientation = 'portrait' | 'landscape';

/**
 * One phone, whatever its platform. A command is sent once, is never retried, and does not wait for its effect.
 * Every failure is a `DeviceError`.
 */
export interface Device {
  readonly driver: Browser;
  /** The app under test, as a screen's `app` names it. */
  readonly appId: string;
  readonly system: System;

  /**
   * Waits up to `patience` milliseconds for the screen to come to rest, then reads it. Throws a `CrashError` if the app
   * has died since it was last launched.
   */
  look(patience: number): Promise<ScreenSource>;
  /** A JPEG of the screen, one pixel to a touch unit. Throws a `NoPictureError` on a secure screen. */
  screenshot(): Promise<Buffer>;
  /** False too where the driver cannot tell. */
  isLocked(): Promise<boolean>;

  tap(point: Point): Promise<void>;
  doubleTap(point: Point): Promise<void>;
  longPress(point: Point): Promise<void>;
  /** A quick stroke, which may fling. */
  swipe(from: Point, to: Point): Promise<void>;
  /** Holds, moves slowly and lets go. */
  drag(from: Point, to: Point): Promise<void>;
  /** Reveals what lies in that direction of the visible `area`, by about `distance` and with no fling. */
  scroll(area: Rect, direction: Direction, distance: number): Promise<void>;

  /** Replaces what the field holds. Empty text clears it. */
  type(field: Touchable, text: string): Promise<void>;
  press(key: Key): Promise<void>;
  /** Asks the keyboard to go, where that takes no key that could submit a form or go back. Says whether it could. */
  hideKeyboard(): Promise<boolean>;
  /** Sets a picker to one of its `options`, or turns a wheel to a text. */
  choose(picker: Touchable, option: string): Promise<void>;
  /** Moves a slider until the number in its `value` is this one, or as near as its ends and steps allow. */
  slide(slider: Touchable, value: number): Promise<void>;
  /**
   * Taps a control that asks for files. In a browser they are chosen at once, and on a phone they wait in the system's
   * picker. Resolves to why the control did not take them, if it did not.
   */
  attach(point: Point, files: Upload[]): Promise<string | undefined>;

  back(): Promise<void>;
  home(): Promise<void>;
  /** Brings the app under test to the front, starting it if it is not running. */
  launch(): Promise<void>;
  /** Opens a link, which may be relative to the app's URL, or an app by its id. */
  open(address: string): Promise<void>;
  /** Leaves the app in front, in the state that the mode asks for. */
  reset(mode: AppReset): Promise<void>;
  /** Permissions have Playwright's names, such as `geolocation`. `reset('clear')` forgets them. */
  setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void>;
  /** Every `reset` but `'none'` turns the device back. */
  setOrientation(orientation: Orientation): Promise<void>;
}
