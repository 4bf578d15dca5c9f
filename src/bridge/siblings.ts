// What can go wrong between a test's phones where a server picks them, and no lease of ours keeps them apart.
import { DeviceError } from '../core/errors.js';
import type { DeviceSettings } from '../core/settings.js';
import type { Device } from './device.js';
import type { DeviceHost } from './host.js';
import { udidOf } from './identity.js';
import type { Occasion } from './occasion.js';

/** Each machine behind a grid may have an emulator of that name, or reach a phone at that address. */
const NOT_UNIQUE = /^emulator-|:/;

const CROWDED =
  'The test already has another session on this server, which hands them out one by one. Tests that each hold one and ' +
  'wait for the next can fill it. Leave it room for all the phones of all the workers, or list the phones in ' +
  'devicePool, which leases them at once.';

/** Gets a host its session beside those of `others`, which are the rest of its test's. */
export async function acquireBeside(
  host: DeviceHost,
  settings: DeviceSettings,
  { others, signal, ...occasion }: Occasion & { others: DeviceHost[]; signal: AbortSignal },
): Promise<Device> {
  const device = await host.acquire(settings, occasion).catch((error: unknown) => {
    const holdsSlot = others.some(({ occupant }) => occupant?.phone.server.address && !occupant.phone.needsLease);
    if (!holdsSlot || signal.aborted || !(error instanceof DeviceError)) throw error;
    throw new DeviceError(`${error.message}\n\n${CROWDED}`, { cause: error });
  });
  const serial = serialOf(host);
  if (serial && others.some((other) => serialOf(other) === serial))
    throw new DeviceError(
      `Two of the test's phones are the same one, ${serial}: Appium was left to choose, and chose it twice.\n` +
        'List the phones in devicePool, each with its own udid.',
    );
  return device;
}

/** A cloud never hands out one phone twice, but its machines are copies of one another. */
function serialOf({ occupant }: DeviceHost): string | undefined {
  const udid = occupant && !occupant.phone.server.vendor ? udidOf(occupant.device) : undefined;
  return udid && !NOT_UNIQUE.test(udid) ? udid : undefined;
}
