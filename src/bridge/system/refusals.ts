import { DeviceError } from '../../core/errors.js';
import type { Dial, Launch } from './system.js';

export function missingDial<T>(reason: string): Dial<T> {
  const refuse = () => Promise.reject(new DeviceError(reason));
  return { read: refuse, write: refuse };
}

/** `extras` says how this platform's apps get those instead. */
export function refuseProcessOptions({ args = [], env = {} }: Launch, extras: string): void {
  if (args.length === 0 && Object.keys(env).length === 0) return;
  throw new DeviceError(
    `Only an iOS app takes \`args\` and \`env\`. Use \`extras\`, which ${extras}, or pass these only when device.platform is 'ios'.`,
  );
}

export function noPrompt(): DeviceError {
  return new DeviceError(
    'Nothing on the screen took the finger or face. Have the app ask for it first, and call device.biometric() while it waits.',
  );
}
