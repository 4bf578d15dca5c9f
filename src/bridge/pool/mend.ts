import { DeviceError } from '../../core/errors.js';
import type { DeviceSettings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import type { Device } from '../device.js';
import { type Before, beforeSchema, Changes } from '../system/changes.js';
import type { Loan } from './loan.js';

export function changesOn(device: Device, loan: Loan, before?: Before): Changes {
  return new Changes(device.system.dials, loan.note('changed', beforeSchema), before);
}

/** Undoes what a session that died, or a worker that was killed, has left. `owed` is what this process knows of it. */
export async function mend(
  device: Device,
  loan: Loan,
  plan: { settings: DeviceSettings; owed?: Before },
): Promise<void> {
  const note = loan.note('changed', beforeSchema);
  const left = plan.owed ?? (await note.read());
  if (!left) return;
  const changes = changesOn(device, loan, left);
  // The session has just set it.
  if (plan.settings.emulation.geolocation) delete changes.before.location;
  const failure = await changes.undo();
  // One test is failed for it. Then it is forgotten, or a phone that cannot be mended would be lost for good.
  if (!failure || !plan.owed) await note.discard();
  if (!failure) return;
  throw new DeviceError(
    `An earlier test left the phone ${quote(loan.phone.name)} changed. Put that back by hand, and run again.\n\n${failure}`,
  );
}
