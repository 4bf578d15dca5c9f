import type { Size } from '../../core/geometry.js';
import type { Key } from '../../core/keys.js';
import type { NativeSource } from '../../screen/native/index.js';
import type { Touchable } from '../device.js';
import type { System } from '../system/system.js';
import type { Reader } from './reader.js';
import type { Remote } from './remote.js';

/** What Android and iOS each do in a way of their own. */
export interface NativePhone {
  remote: Remote;
  reader: Reader;
  apps: Apps;
  input: Input;
  signs: Signs;
  system: System;
}

export interface Display {
  /** The depth at which the driver stops reading. */
  maxDepth: number;
  /** The whole screen in the driver's units, upright, where a source does not tell it. */
  size?: Size;
}

export type Presence = 'stopped' | 'behind' | 'in front';

/** The app under test, and the way to others. */
export interface Apps {
  /** Empty on a phone that is only looked at. */
  readonly id: string;
  presence(): Promise<Presence>;
  /** Starts it, or brings it to the front. */
  launch(): Promise<void>;
  terminate(): Promise<void>;
  /** Stops it, and removes its data and its permissions. */
  clear(): Promise<void>;
  /** Over the installed build, whose data it keeps. */
  install(file: string): Promise<void>;
  uninstall(): Promise<void>;
  activate(id: string): Promise<void>;
  openLink(url: string): Promise<void>;
  setPermissions(names: string[], state: 'granted' | 'denied'): Promise<void>;
}

/** Keys, text, and the controls that a plain touch does not work. */
export interface Input {
  /** The element that has the keyboard's focus. Its id stays the same for as long as it lives. */
  focus(): Promise<string | undefined>;
  /** Replaces the text of the element that has the focus. */
  write(element: string, text: string): Promise<void>;
  press(key: Key): Promise<void>;
  /** Asks the keyboard of this screen to go, if there is a safe way. */
  dismissKeyboard(screen: NativeSource): Promise<boolean>;
  turn(wheel: Touchable, option: string): Promise<void>;
  /** A way to put the slider's thumb at any part of its track, from 0 to 1. */
  grip(slider: Touchable): Promise<(part: number) => Promise<void>>;
  back(): Promise<void>;
  home(): Promise<void>;
}

export type Fault = 'crashed' | 'stopped responding';

/** How to tell what has become of the app. */
export interface Signs {
  /** The system has laid this over the app, which has not been left. */
  isOverlay(screen: NativeSource): boolean;
  /** What the system says here of some app, which need not be ours. */
  faultOn(screen: NativeSource): Fault | undefined;
  /** What a failed command says of the app. */
  faultIn(reason: string): Fault | undefined;
  /** The lines of the device's log that are new since the last call. */
  log(): Promise<string[]>;
  /** What a line of the log says of the app. A system that tells its faults in another way has none. */
  faultAt?(line: string): Fault | undefined;
  /** Whether the app's last end was asked for. */
  wasStopped(log: string[]): boolean;
}
