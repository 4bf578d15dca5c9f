// Which tasks are to be saved, and whether they have run as the test would run them.
import { quote } from '../../core/text.js';
import { RequestError } from '../live.js';
import { sinceReset } from '../progress.js';
import type { LiveTask } from '../shapes.js';
import { nameOf, type Turn } from './turn.js';

const isReset = ({ kind }: LiveTask) => kind === 'reset';

const WHY_NOT_SAVED: Partial<Record<LiveTask['status'], string>> = {
  passed: 'is left out',
  partial: 'had a step skipped',
  failed: 'failed',
};

function hasActed({ steps }: LiveTask): boolean {
  return steps.some(({ by }) => by !== 'finding');
}

/** In the order in which they ran. */
export function chosenAmong(all: LiveTask[], ids: string[] | undefined): LiveTask[] {
  const stranger = ids?.find((id) => !all.some((task) => task.id === id));
  if (stranger !== undefined) throw new RequestError('invalid', `The chat has no task ${quote(stranger)}.`, 'tasks');
  const chosen = ids
    ? all.filter(({ id }) => ids.includes(id))
    : sinceReset(all).filter(({ status }) => status === 'passed');
  return chosen.filter((task) => !isReset(task));
}

/** What keeps the turns from being an unbroken run, as a clause. */
export function gapIn(turns: Turn[], all: LiveTask[]): string | undefined {
  const last = turns.at(-1);
  if (!last) return undefined;
  const chosen = new Set(turns.map(({ task }) => task.id));
  const run = sinceReset(all.slice(0, all.findIndex(({ id }) => id === last.task.id) + 1));
  if (run.some(isReset) || run.filter(({ id }) => chosen.has(id)).length < chosen.size)
    return 'the app was reset in between';
  const other = run.find((task) => !chosen.has(task.id) && hasActed(task));
  if (!other) return last.gap;
  return `${nameOf(other)} acted on the app and ${WHY_NOT_SAVED[other.status] ?? 'was stopped'}`;
}
