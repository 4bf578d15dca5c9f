import { abortable } from '../core/abort.js';
import { DeviceError, messageOf } from '../core/errors.js';

/** Twice as long as a look waits for a screen to rest. */
const SUSPICIOUS = 5000;

/**
 * Waits for a command until the signal aborts. A command's own bound is longer than a test's default timeout, so time
 * that runs out on a device that has long been silent is put down to the device.
 */
export async function awaitDevice<T>(signal: AbortSignal, command: () => Promise<T>): Promise<T> {
  const start = performance.now();
  try {
    return await abortable(signal, command);
  } catch (error) {
    const waited = performance.now() - start;
    if (error !== signal.reason || waited < SUSPICIOUS) throw error;
    throw new DeviceError(
      `The device did not answer for ${Math.floor(waited / 1000)} s, and may have hung.\n${messageOf(error)}`,
    );
  }
}
