import type { Listener } from '../core/listener.js';
import type { GoalRecord } from '../core/record.js';
import type { Wording } from '../core/vars.js';
import type { Operator } from '../drive/operator.js';
import type { Flow, FlowKey, Route } from '../flows/flow.js';
import { whyRouteIsDated } from '../flows/record/dated.js';
import type { FlowBook } from '../flows/store/book.js';
import { onTakenBack } from '../flows/store/tentative.js';
import type { Model } from '../model/model.js';
import type { Approver } from './approvals.js';
import type { Clock } from './clock.js';
import type { Companion } from './companion/companion.js';
import type { Context } from './context/context.js';
import { whyRouteNeedsKey } from './disclose.js';
import type { Goal } from './goal.js';
import type { Meter } from './meter.js';
import type { Lookout } from './popups/lookout.js';
import type { Timeline } from './timeline.js';
import { whyDigestVaries } from './tools/recordable.js';
import type { Series } from './tries.js';

/** A proof may rest on a toast that has gone, but only on one of the last. */
const LAST_MESSAGES = 5;
const UNRECORDED = 'Not recorded, so it needs a model on every run. ';
export const UNRECORDED_HANDLER = 'Its handler was not recorded, so it needs a model every time. ';

/** A goal's flow, and the interruptions that its app is known to have. */
export interface Flows {
  book: FlowBook;
  key: FlowKey;
  routes: Route[];
  /** Those of `routes` that are another flow's, and so are never replaced. */
  borrowed?: Route[];
  /** Why a route was left out of `routes`: it is for other files. */
  misfit?: string;
  interruptions: Flow;
}

/** The model that acts and reads, or the one that gives verdicts. */
export type Seat = 'actor' | 'judge';

/** One goal on its way, with everything that it works with. */
export interface Job {
  goal: Goal;
  wording: Wording;
  record: GoalRecord;
  operator: Operator;
  meter: Meter;
  approver: Approver;
  clock: Clock;
  timeline: Timeline;
  listener: Listener;
  /** Milliseconds that a replay waits for a target, an effect or a proof. */
  patience: number;
  /** The same for the steps of a popup's handler, whatever the timeout of the call that it interrupts. */
  stepPatience: number;
  /** Unset when nobody watches, as in a test. */
  companion?: Companion;
  /** Why no route may be kept of it. */
  unrecordable?: string;
  /** Unset when the test has no handler. */
  popups: Lookout | undefined;
  /** Unset when the goal has no files and no notes. */
  context?: Context;
  /** The tools that have answered so far, in order. Their results are in `goal` and `wording`. */
  calls?: string[];
  /** What the model asked to remember of earlier screens, a line each. */
  recalled?: string[];
  /** It is a handler's goal, within another. */
  isAside?: boolean;
  /** Unset for a goal that has one try. */
  series?: Series;
  /** The app that is kept in front. */
  lock: { id: string; isUnderTest: boolean } | undefined;
  /** Unset when flows are off. */
  flows: Flows | undefined;
  /** Why no model can be asked. Unset when one can. */
  noModel: 'replay' | 'no key' | undefined;
  model(seat: Seat, profile?: string): Promise<Model>;
}

/** Whether `-u` lets the model go on where a route no longer fits. */
export function mayRewrite({ flows, noModel }: Job): boolean {
  return !noModel && (flows?.book.settings.update === 'changed' || flows?.book.settings.update === 'all');
}

export function noteUnrecorded({ record }: Job, why: string): void {
  record.notes.push(UNRECORDED + why);
}

export function whyUnrecorded({ notes }: GoalRecord): string | undefined {
  const own = notes.find((note) => note.startsWith(UNRECORDED))?.slice(UNRECORDED.length);
  return own ?? notes.find((note) => note.startsWith(UNRECORDED_HANDLER))?.replace('Its', "A popup's");
}

/** Keeps a route for when the test has passed. One that replaces another is a heal. */
export function keepRoute(job: Job, route: Route, replaces?: Route): void {
  const { flows, record, operator, wording } = job;
  if (flows && job.series?.isHalfDone && !job.isAside)
    return void record.notes.push('Nothing was recorded of this try, since it began where a failed one had left off.');
  const screens = [operator.screen, ...operator.messages.slice(-LAST_MESSAGES).map(({ screen }) => screen)];
  const { privacy } = operator.mask.secrets;
  const why =
    flows &&
    (whyRouteIsDated(route, screens, wording) ??
      whyRouteNeedsKey(route, operator.screen, privacy) ??
      whyDigestVaries(route, wording));
  if (why) return noteUnrecorded(job, why);
  if (flows && !replaces && flows.book.settings.update !== 'none') record.recorded = true;
  onTakenBack(() => delete record.recorded);
  const files = job.context?.files.stamp(replaces?.files);
  flows?.book.add(flows.key, { route: files ? { ...route, files } : route, replaces });
}
