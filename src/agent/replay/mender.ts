import type { StepRecord } from '../../core/record.js';
import { expectations, type Route } from '../../flows/flow.js';
import type { Verified } from '../../flows/replay/verify.js';
import { describeCheck, type Check } from '../../screen/check.js';
import { titleOf } from '../../screen/context.js';
import { describeTarget, type Target } from '../../screen/target.js';
import { awaitUnlock } from '../companion/unlock.js';
import { mayRewrite, type Job } from '../job.js';
import { noteChange, noteHeal } from '../journal.js';
import { healChecks, healTarget, mayBeRewording, reportsFault, type Remedy } from './heal.js';
import { checkMiss, proofMiss, targetMiss, type CheckMiss, type Opinion, type TargetMiss } from './misses.js';
import { learnInterruption } from './stage.js';

/** One miss may need a prompt dismissed and then a rewording found, and no more. */
const MOST_REMEDIES = 2;

/** After a miss: try the same thing again, or, under `-u`, let the model go on from here. Anything else throws. */
export type Next = 'retry' | 'detour';

/** Mends its own copy of a route, where that hides no bug, and reports each change. */
export class Mender {
  readonly route: Route;
  /** The step that a heal is shown on. */
  step: StepRecord | undefined;
  readonly #job: Job;

  constructor(job: Job, route: Route) {
    this.#job = job;
    this.route = structuredClone(route);
  }

  /** `remedies` counts those already tried on this miss. */
  async mendTarget(miss: TargetMiss, remedies: number): Promise<Next> {
    const job = this.#job;
    if ((await awaitUnlock(job)) || (await job.popups?.inquire(job))) return 'retry';
    const isHopeless =
      ['disabled', 'swapped'].includes(miss.obstacle) || miss.foreign !== undefined || remedies >= MOST_REMEDIES;
    if (job.noModel || isHopeless) throw targetMiss(job, miss);
    const remedy = await healTarget(job, miss);
    if (remedy.finding !== 'reworded') return this.#apply(remedy, (opinion) => targetMiss(job, miss, opinion));
    this.retarget(miss.target, remedy.now);
    return 'retry';
  }

  async mendChecks(miss: CheckMiss, remedies: number): Promise<Next> {
    const job = this.#job;
    if ((await awaitUnlock(job)) || (await job.popups?.inquire(job))) return 'retry';
    const mayGoOn = mayRewrite(job) && !reportsFault(miss);
    // All that was expected came, and a harmless toast besides.
    if (mayGoOn && miss.unmet.length === 0) return 'detour';
    const isElsewhere = miss.before && titleOf(miss.before)?.name !== titleOf(job.operator.screen)?.name;
    const isWorthAsking = mayBeRewording(miss, job) || (mayGoOn && isElsewhere);
    if (job.noModel || remedies >= MOST_REMEDIES || !isWorthAsking) throw checkMiss(job, miss);

    const remedy = await healChecks(job, miss);
    if (remedy.finding !== 'reworded') return this.#apply(remedy, (opinion) => checkMiss(job, miss, opinion));
    for (const [was, now] of remedy.now) {
      noteChange(job, { was: describeCheck(was, job.wording), now: describeCheck(now, job.wording) }, this.step);
      this.#rename(was, now);
    }
    return 'retry';
  }

  /** Checks the proof, and mends it until it holds. Undefined where the journey has changed. */
  async prove(
    check: (remedies: number) => Promise<Verified & Pick<CheckMiss, 'surprises'>>,
  ): Promise<Verified | undefined> {
    for (let remedies = 0; ; remedies++) {
      const { surprises, ...verified } = await check(remedies);
      if (verified.unmet.length + surprises.length === 0) return verified;
      if ((await this.mendChecks(proofMiss(verified.unmet, surprises), remedies)) === 'detour') return undefined;
    }
  }

  retarget(target: Target, now: Target): void {
    const { wording } = this.#job;
    noteChange(this.#job, { was: describeTarget(target, wording), now: describeTarget(now, wording) }, this.step);
    this.#rename(target, now);
    target.id = now.id;
  }

  async #apply(
    remedy: Exclude<Remedy<never>, { finding: 'reworded' }>,
    failure: (opinion: Opinion) => Error,
  ): Promise<Next> {
    if (remedy.finding === 'covered') {
      if (await this.#job.popups?.inquire(this.#job, true)) return 'retry';
      const interruption = learnInterruption(this.#job, remedy.button);
      noteHeal(this.#job, `${interruption} was in the way, and is now a known interruption`, this.step);
      return 'retry';
    }
    if (remedy.finding === 'journey' && mayRewrite(this.#job)) return 'detour';
    throw failure(remedy);
  }

  /** Gives an element its new words, in every check of the route that speaks of it. */
  #rename(old: Target, now: Target): void {
    const { role, name, in: around } = old;
    const checks: Check[] = [...this.route.from, ...expectations(this.route)];
    for (const each of [old, ...checks]) {
      if ('absent' in each) continue;
      if (each.role === role && each.name === name && String(each.in) === String(around)) {
        Object.assign(each, { role: now.role, name: now.name, in: now.in });
      } else if (role === 'heading' || role === 'tab') {
        each.in = each.in?.map((label) => (label === name ? now.name : label));
      }
    }
  }
}
