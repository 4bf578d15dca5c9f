import path from 'node:path';
import { howToGetModel } from '../../agent/failure.js';
import { count } from '../../core/text.js';
import { filesUnder } from '../../core/walk.js';
import type { Settings } from '../../fixtures/settings.js';
import { readFlow } from '../../flows/store/files.js';
import { fits, HEALS_FOLDER, readHeal } from '../../flows/store/heals.js';
import { shownPath } from '../../flows/store/names.js';
import { healFilesIn } from '../flows/accept.js';
import { listingOf, YAML } from '../flows/list.js';
import { failure, note, ok, warning, type Findings } from './finding.js';

type FlowSettings = Settings['flows'];

interface Stock {
  folder: string;
  /** The flows that this project could replay. */
  recorded: number;
  faults: string[];
}

export async function flowsOf({ mode, scope, book }: FlowSettings): Promise<Stock> {
  const folder = path.join(book.flowsDir, scope.platform);
  const { flows, broken } = await listingOf(mode === 'off' ? [] : filesUnder(folder, YAML));
  const own = flows.filter(
    ({ kind, locale, app }) => kind !== 'interruptions' && locale === scope.locale && app === scope.app,
  );
  return { folder: shownPath(folder), recorded: own.length, faults: broken.map(({ message }) => message) };
}

export async function* checkFlows(settings: FlowSettings, { folder, recorded, faults }: Stock): Findings {
  if (settings.mode === 'off') return yield note('Flows', "None is used, since flows is 'off'.");
  const none = `None is recorded for this project in ${folder}.`;
  if (recorded) yield ok('Flows', `${count(recorded, 'flow')} in ${folder}`);
  else if (settings.mode === 'auto') yield note('Flows', `${none} A test records its goals when it first passes.`);
  else yield failure('Flows', `${none}\n${howToGetModel({ noModel: 'replay' }, 'record one')}`);
  for (const fault of faults) yield failure('Flows', fault);

  const pending = await pendingHeals(settings);
  const fix =
    'Run `npx playwright-mobile-agent flows accept` before the next run, which discards heals. --dry-run shows them.';
  if (pending) yield warning('Heals', `The last run left ${count(pending, 'heal')} to review.\n${fix}`);
}

/** A heal stays in the results once it is accepted, but no longer fits its flow. */
async function pendingHeals({ scope, book }: FlowSettings): Promise<number> {
  const isPending = async (file: string) => {
    const heal = await readHeal(file);
    return fits((await readFlow(path.resolve(book.projectDir, heal.flow)))?.routes ?? [], heal);
  };
  const files = healFilesIn([path.join(book.outputDir, HEALS_FOLDER, scope.platform)]);
  // One that cannot be read is no obstacle to a run, which empties the folder first.
  return (await Promise.all(files.map((file) => isPending(file).catch(() => false)))).filter(Boolean).length;
}
