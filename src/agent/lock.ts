import type { Device } from '../bridge/device.js';
import { GoalFailedError } from '../core/errors.js';
import { seconds } from '../core/text.js';
import type { Screen } from '../screen/screen.js';
import { awaitUnlock } from './companion/unlock.js';
import { screenLine } from './failure.js';
import type { Job } from './job.js';
import { takeStep } from './journal.js';

/** An app that has to be started takes longer to come than a target does. */
const LEAST_PATIENCE = 10_000;

/** On the web the lock is an origin, whatever URL names it. */
export function lockOf(lockApp: boolean | string, { appId }: Device): Job['lock'] {
  if (lockApp === false) return undefined;
  const given = lockApp === true ? appId : lockApp;
  const id = /^https?:/.test(given) && URL.canParse(given) ? new URL(given).origin : given;
  return { id, isUnderTest: id === appId };
}

/** Brings the locked app back, in a step of its own. Resolves to the app that was in front instead, if one was. */
export async function keepLocked(job: Job): Promise<string | undefined> {
  const { operator, lock } = job;
  const isElsewhere = ({ app }: Screen) => app !== undefined && app !== lock?.id;
  const other = operator.screen.app;
  if (!lock || !isElsewhere(operator.screen)) return undefined;
  if (await awaitUnlock(job)) return keepLocked(job);

  const action = { do: 'open', address: lock.isUnderTest ? '' : lock.id } as const;
  const title = `Bring ${lock.id} to the front`;
  const thought = `The goal is locked to that app, and ${other} was in front.`;
  await takeStep(job, { action, title, thought, source: job.record.source }, async ({ record, act }) => {
    const patience = Math.max(job.patience, LEAST_PATIENCE);
    await act(action);
    if (!(await operator.until((screen) => !isElsewhere(screen), patience))) {
      throw new GoalFailedError({
        expected: `the locked app, ${lock.id}, in front`,
        received: `${operator.screen.app} after ${seconds(patience)}`,
        details: [screenLine(operator.screen)],
        advice: 'Check the option lockApp. If the goal has to pass through another app, set lockApp: false for it.',
      });
    }
    record.effect = 'it is in front';
  });
  // What another app said is no message of this one.
  operator.forget(({ screen }) => isElsewhere(screen));
  return other;
}
