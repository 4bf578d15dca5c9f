import type { Device } from '../../bridge/device.js';
import { pause } from '../../core/abort.js';
import { awaitDevice } from '../../drive/silence.js';
import type { Job } from '../job.js';

/** Milliseconds. */
const POLL = 500;

/** Waits while the phone is locked, and says whether it was. With nobody to unlock it, the phone is not even asked. */
export async function whileLocked(
  device: Device,
  { companion, clock }: Pick<Job, 'companion' | 'clock'>,
): Promise<boolean> {
  const { signal } = clock;
  const isLocked = () => awaitDevice(signal, () => device.isLocked());
  if (!companion || !(await isLocked())) return false;
  const poll = async () => {
    do await pause(POLL, signal);
    while (await isLocked());
  };
  await clock.waitFor(() => {
    const unlocked = poll();
    return Promise.all([unlocked, companion.whileLocked(unlocked)]);
  });
  return true;
}

/** The same in the middle of a goal, which then has a fresh look at the app. */
export async function awaitUnlock(job: Job): Promise<boolean> {
  const { operator, companion } = job;
  if (!companion || !(await whileLocked(operator.device, job))) return false;
  const { app: behindLock } = operator.screen;
  const { app } = await operator.settle();
  // A notification on the lock screen is no message of the app.
  if (app !== behindLock) operator.forget(({ screen }) => screen.app === behindLock);
  return true;
}
