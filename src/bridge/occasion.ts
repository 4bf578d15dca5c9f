import { DEFAULT_DEVICE_WAIT, type DeviceSession } from '../core/settings.js';
import { printable } from '../core/text.js';
import type { Borrower } from './pool/loan.js';

/** Who wants a device, and for how long. Unlike the settings, this does not decide what a session is. */
export interface Occasion {
  /** Defaults to `'test'` on a cloud, and to `'worker'` elsewhere. */
  span?: DeviceSession;
  /** It goes on in the last session, whatever the span. */
  continues?: boolean;
  /** It was leased together with others. To borrow another while those are held could deadlock. */
  isTied?: boolean;
  /** What a session of each span is called. Those who wait for the phone are told the worker's. */
  names?: Record<DeviceSession, string>;
  /** Milliseconds that it may wait for a free phone. */
  wait?: number;
  onWait?: (message: string) => void;
}

export const DEFAULT_NAMES = { test: 'playwright-mobile-agent', worker: 'playwright-mobile-agent' };

export function borrowerOf(occasion: Occasion, signal: AbortSignal): Borrower {
  const {
    names = DEFAULT_NAMES,
    wait = DEFAULT_DEVICE_WAIT,
    onWait = (message) => console.error(printable(message)),
  } = occasion;
  return { name: names.worker, patience: wait, signal, onWait };
}
