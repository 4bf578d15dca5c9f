import type { Region } from '../../core/moment.js';
import type { Storage } from '../native/storage.js';

export interface Place {
  latitude: number;
  longitude: number;
}

export interface Network {
  wifi: boolean;
  data: boolean;
  airplaneMode: boolean;
}

/** What a test can change of a phone, and has to change back. */
export interface State {
  network: Network;
  /** Null while none is set. */
  location: Place | null;
  clipboard: string;
  /** Whether it knows a finger or a face. */
  enrolment: boolean;
}

/** One part of the state. Where a phone has no such dial, reading it throws an error that names the way out. */
export interface Dial<T> {
  read(): Promise<T>;
  write(value: T): Promise<void>;
  /** Where going back takes more than a `write`, or cannot be read back. */
  restore?(value: T): Promise<void>;
  /** What to do when the driver has taken a value and the phone does not show it. */
  advice?: string;
}

export type Dials = { [Name in keyof State]: Dial<State[Name]> };

export type Extra = string | number | boolean;

/** What the app is started with. */
export interface Launch {
  variant?: string;
  extras?: Record<string, Extra>;
  args?: string[];
  env?: Record<string, string>;
}

/** With `isSpared`, a session's options reach only the app, so there is nothing to put back. */
export type OwnRegion = Region & { isSpared?: boolean };

/** The phone around the app. */
export interface System {
  readonly dials: Dials;
  /** A browser has none, since a page is handed its files. */
  readonly storage?: Storage;
  /** Holds for every start of the app from now on. Throws for what the platform cannot hand to an app. */
  launchWith(launch: Launch): void;
  /** Answers the prompt for a finger or a face, and throws if there is none. */
  answerBiometric(isMatch: boolean): Promise<void>;
  /** The locale and the time zone that it is in now, as far as it tells. */
  region(): Promise<OwnRegion>;
}

/** The name under which an app finds the option, on every platform. */
export const VARIANT = 'flowVariant';

export function isOnline({ wifi, data, airplaneMode }: Network): boolean {
  return !airplaneMode && (wifi || data);
}

export const ONLINE: Network = { wifi: true, data: true, airplaneMode: false };
