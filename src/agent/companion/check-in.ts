import { spoken, usedVars } from '../../core/vars.js';
import type { Move } from '../../flows/record/move.js';
import { shownPath } from '../../flows/store/names.js';
import { diff, isSame } from '../../screen/diff.js';
import { awaitQuiet } from '../act.js';
import type { Job } from '../job.js';
import { withoutPastedSecrets } from '../pasted.js';
import { Amendment } from './amend.js';
import { additionOf } from './answers.js';
import type { Addition, Deed } from './companion.js';
import { renamed, takeIn } from './deeds.js';
import { awaitUnlock } from './unlock.js';

/** Milliseconds. A check-in that takes longer has waited for someone, and the screen may have moved on. */
const AT_ONCE = 200;

/** What a check-in has found, after which the model's last decision is stale. */
export interface Tidings {
  /** The person said or did something. Otherwise the screen has changed by itself, or was locked. */
  isNews: boolean;
  /** What they did, for the route. */
  moves: Move[];
}

/** From here on it is another goal, with a flow of its own. Returns the names that the addition's vars have in it. */
async function amend(job: Job, addition: Addition): Promise<Map<string, string>> {
  const { goal, wording, record, flows, operator } = job;
  const { secrets } = operator.mask;
  const amendment = new Amendment({ sentence: wording.sentence, vars: goal.vars }, secrets);
  const names = amendment.join(addition);
  const { sentence } = amendment;
  if (sentence === wording.sentence) return names;

  const vars = { ...goal.vars, ...usedVars(sentence, amendment.vars) };
  const added = Object.keys(vars).filter((name) => !Object.hasOwn(goal.vars, name));
  const grown = {
    ...goal,
    isAmended: true,
    wording: { ...wording, sentence, region: await operator.region() },
    vars,
    own: [...goal.own, ...added],
  };
  job.goal = withoutPastedSecrets(grown, secrets);
  job.wording = { ...job.goal.wording, results: wording.results };
  // It was made for another goal.
  record.plan = undefined;
  record.goal = goal.options.name ?? spoken(job.wording);
  job.flows = flows && { ...flows, key: { ...flows.key, goal: sentence }, routes: [] };
  if (job.flows) record.flow = shownPath(job.flows.book.fileOf(job.flows.key));
  const own = Object.entries(vars).filter(([name]) => grown.own.includes(name));
  job.companion?.onAmended?.({ sentence, vars: Object.fromEntries(own) });
  return names;
}

async function named(job: Job, deed: Deed): Promise<Deed> {
  const addition = additionOf(deed);
  return addition ? renamed(deed, await amend(job, addition)) : deed;
}

/** Lets the person have their say, and waits out a lock. Undefined when all is as the agent last saw it. */
export async function checkIn(job: Job): Promise<Tidings | undefined> {
  const { companion, clock, operator } = job;
  if (!companion) return undefined;
  const [shown, heard, start] = [operator.screen, operator.messages.length, performance.now()];
  const news = await clock.waitFor((signal) => companion.checkIn(signal));
  const hasWaited = performance.now() - start > AT_ONCE;
  const deeds: Deed[] = [];
  for (const each of news) {
    if ('said' in each) await amend(job, each.said);
    else deeds.push(await named(job, each.did));
  }

  const wasLocked = await awaitUnlock(job);
  if (news.length || hasWaited) await operator.settle();
  if (deeds.length) {
    await awaitQuiet(operator);
    // Each message belongs to the deed that brought it.
    operator.forget((_, at) => at >= heard);
  }
  const moves = await takeIn(job, deeds);
  const isStale = news.length > 0 || wasLocked || (hasWaited && !isSame(diff(shown, operator.screen)));
  return isStale ? { isNews: news.length > 0, moves } : undefined;
}
