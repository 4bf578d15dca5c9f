import { ACTIONS, subjectsOf, withSubjects, type Action } from '../../core/actions.js';
import { FlowError, GoalFailedError } from '../../core/errors.js';
import type { StepRecord } from '../../core/record.js';
import { Refusal } from '../../drive/perform.js';
import { patchAt, patchesMatch } from '../../drive/picture.js';
import { expectations, type Route, type Step } from '../../flows/flow.js';
import type { Move } from '../../flows/record/move.js';
import { awaitEffect, lookElsewhere, type Mark } from '../../flows/replay/effect.js';
import { find } from '../../flows/replay/find.js';
import { isToast, surprises } from '../../flows/replay/messages.js';
import { patiently, type Stage } from '../../flows/replay/stage.js';
import { isProved, verify, type Verified } from '../../flows/replay/verify.js';
import { describeCheck, holds, type Check } from '../../screen/check.js';
import { describeDifference, diff } from '../../screen/diff.js';
import { fill, varsIn } from '../../screen/pattern.js';
import type { Element } from '../../screen/screen.js';
import { describeTarget, type Target } from '../../screen/target.js';
import { layOut } from '../failure.js';
import { mayRewrite, type Job } from '../job.js';
import { noteHeal, takeStep, titleOf, type OpenStep } from '../journal.js';
import { healChecks, healTarget, mayBeRewording, type Remedy } from './heal.js';
import { checkMiss, targetMiss, type CheckMiss, type Opinion } from './misses.js';
import { learnInterruption, stageOf } from './stage.js';

/** One miss may need a prompt dismissed and then a rewording found, and no more. */
const MOST_REMEDIES = 2;

/** Where the journey changed: the steps that still fit, and the move that led somewhere new. */
export interface Detour {
  replayed: Step[];
  moves: Move[];
}

/** Follows a route step by step, and mends its own copy of it where that hides no bug. It never starts again. */
export class Replay {
  /** The route as it has been mended so far. */
  readonly route: Route;
  readonly #job: Job;
  #record: StepRecord | undefined;

  constructor(job: Job, route: Route) {
    this.#job = job;
    this.route = structuredClone(route);
  }

  get #stage(): Stage {
    return stageOf(this.#job, expectations(this.route));
  }

  /** Resolves with what was verified or, under `-u`, with the place from which the model is to go on. */
  async run(): Promise<Verified | Detour> {
    const { steps } = this.route;
    let why: string | undefined;
    for (const [index, step] of steps.entries()) {
      why = step.why ?? why;
      const thought = why && fill(why, this.#job.wording.vars);
      const at = `Step ${index + 1} of ${steps.length}: ${titleOf(step.action, this.#job)}`;
      const moves = await takeStep(this.#job, { action: step.action, thought, source: 'replayed' }, (open) =>
        this.#step(step, at, open),
      );
      if (moves) return { replayed: steps.slice(0, index), moves };
    }
    this.#record = undefined;
    return (await this.#prove()) ?? { replayed: steps, moves: [] };
  }

  /** Resolves with moves only where the journey has changed. */
  async #step(step: Step, at: string, { record, act }: OpenStep): Promise<Move[] | undefined> {
    const { operator, wording } = this.#job;
    this.#record = record;
    // An earlier toast with the same words would pass for this step's.
    const toasts = step.effect.filter(isToast);
    await operator.until((screen) => !toasts.some((check) => holds(check, { screen, wording })), this.#job.patience);

    let action = await this.#resolve(step, at);
    const elsewhere = await lookElsewhere(this.#stage, action ? step.effect : []);
    if (elsewhere.size) action = await this.#resolve(step, at);
    if (!action) {
      record.effect = 'not done: it is no longer there';
      return [];
    }
    await this.#expectReady(step, at);
    const mark = { before: operator.screen, heard: operator.messages.length, elsewhere };
    await act(action).catch((error: unknown) => {
      throw error instanceof Refusal ? new GoalFailedError(`${at}\n${error.message}.`) : error;
    });
    await operator.look();
    if (await this.#confirm(step, at, mark)) return undefined;
    const vars = varsIn(JSON.stringify(step.action.on ?? ''));
    const messages = operator.messages.slice(mark.heard).map(({ element }) => element);
    const choice = { vars, byPosition: step.action.on?.position !== undefined };
    return [
      {
        action,
        choice,
        isAside: false,
        thought: step.why ?? '',
        before: mark.before,
        after: operator.screen,
        messages,
        patch: step.patch,
      },
    ];
  }

  async #resolve(step: Step, at: string): Promise<Action<Element> | undefined> {
    const found = new Map<Target, Element>();
    if (!step.action.on) await this.#stage.dismiss();
    // Finding the second element may scroll, so the one that is touched first is found last.
    for (const target of subjectsOf(step.action).toReversed()) {
      const element = await this.#find(target, step, at);
      if (!element) return undefined;
      found.set(target, element);
    }
    return withSubjects(step.action, (target) => found.get(target) as Element);
  }

  async #find(target: Target, step: Step, at: string): Promise<Element | undefined> {
    const job = this.#job;
    for (let remedies = 0; ; remedies++) {
      const finding = await find(this.#stage, target);
      if ('element' in finding) {
        if (finding.renamed) this.#retarget(target, finding.renamed);
        return finding.element;
      }
      const miss = { at, target, obstacle: finding.obstacle };
      const isHopeless =
        finding.obstacle === 'disabled' || finding.obstacle === 'swapped' || remedies === MOST_REMEDIES;
      if (job.noModel || isHopeless) throw targetMiss(job, miss);
      const effect = step.effect.map((check) => describeCheck(check, job.wording)).join(', ');
      const remedy = await healTarget(
        job,
        miss,
        `${titleOf(step.action, job)}${effect && `, which should bring ${effect}`}`,
      );
      if (remedy.finding === 'reworded') this.#retarget(target, remedy.now);
      else if (!(await this.#apply(remedy, (opinion) => targetMiss(job, miss, opinion)))) return undefined;
    }
  }

  /** Refuses a step whose effect could not be told from its failure, or whose point shows something else now. */
  async #expectReady({ action, effect, patch }: Step, at: string): Promise<void> {
    const { operator, wording } = this.#job;
    const isDone = () =>
      effect.length > 0 &&
      effect.every((check) => !isToast(check) && holds(check, { screen: operator.screen, wording }));
    if (ACTIONS[action.do].nature !== 'sets' && isDone()) {
      const checks = effect.map((check) => describeCheck(check, wording)).join(', and ');
      const advice =
        'The app is in another state than when the flow was recorded. Reset it first, or give this goal a variant.';
      throw new FlowError(
        layOut({ at, expected: `${checks}, only after the step`, received: 'that is so already', advice }),
      );
    }
    if (action.do !== 'tapAt' || patch === undefined) return;
    const looksRight = async () => patchesMatch(patch, await patchAt(await operator.picture(), action));
    if (await patiently(this.#stage, looksRight, Boolean)) return;
    const advice = 'Nothing was tapped. If the app changed on purpose, run the test with --update-snapshots=all.';
    throw new FlowError(
      layOut({ at, expected: 'the recorded picture round that point', received: 'another picture', advice }),
    );
  }

  /** Waits for the step's effect. False where the journey has changed. */
  async #confirm(step: Step, at: string, mark: Mark): Promise<boolean> {
    const { operator } = this.#job;
    let pending = step.effect;
    for (let remedies = 0; ; remedies++) {
      const unmet = await awaitEffect(this.#stage, pending, mark);
      if (this.#record) this.#record.effect = describeDifference(diff(mark.before, operator.screen));
      const miss = { at, unmet, surprises: this.#surprises(), before: mark.before };
      if (unmet.length + miss.surprises.length === 0) return true;
      if (!(await this.#mend(miss, remedies))) return false;
      pending = unmet;
    }
  }

  /** Undefined where the journey has changed. */
  async #prove(): Promise<Verified | undefined> {
    for (let remedies = 0; ; remedies++) {
      const stage = this.#stage;
      const verified = await patiently(stage, () => verify(stage, this.route), isProved);
      const miss = { at: 'The proof does not hold.', unmet: verified.unmet, surprises: this.#surprises() };
      if (miss.unmet.length + miss.surprises.length === 0) return verified;
      if (!(await this.#mend(miss, remedies))) return undefined;
    }
  }

  #surprises() {
    const { operator, wording } = this.#job;
    return surprises(operator.messages, expectations(this.route), wording);
  }

  /** True to check again, false where the journey has changed. Throws where the app is broken. */
  async #mend(miss: CheckMiss, remedies: number): Promise<boolean> {
    const job = this.#job;
    if (job.noModel || remedies === MOST_REMEDIES || !mayBeRewording(miss, job)) throw checkMiss(job, miss);
    const remedy = await healChecks(job, miss);
    if (remedy.finding !== 'reworded') return this.#apply(remedy, (opinion) => checkMiss(job, miss, opinion));
    for (const [was, now] of remedy.now) {
      this.#heal(`${describeCheck(was, job.wording)} is now ${describeCheck(now, job.wording)}`);
      if ('role' in was) this.#rename(was, now);
    }
    return true;
  }

  async #apply(
    remedy: Exclude<Remedy<never>, { finding: 'reworded' }>,
    failure: (opinion: Opinion) => Error,
  ): Promise<boolean> {
    if (remedy.finding === 'covered') {
      this.#heal(`${learnInterruption(this.#job, remedy.button)} was in the way, and is now a known interruption`);
      return true;
    }
    if (remedy.finding === 'journey' && mayRewrite(this.#job)) return false;
    throw failure(remedy);
  }

  #retarget(target: Target, now: Target): void {
    const { wording } = this.#job;
    this.#heal(`${describeTarget(target, wording)} is now ${describeTarget(now, wording)}`);
    this.#rename(target, now);
    Object.assign(target, { id: now.id });
  }

  /** Gives an element its new words, in every check of the route that speaks of it. */
  #rename(old: Target, now: Target): void {
    const { role, name, in: around } = old;
    const checks: Check[] = [...this.route.from, ...expectations(this.route)];
    const same = checks.filter(
      (check) => 'role' in check && check.role === role && check.name === name && String(check.in) === String(around),
    );
    for (const each of [old, ...same]) Object.assign(each, { role: now.role, name: now.name, in: now.in });
  }

  #heal(description: string): void {
    noteHeal(this.#job, description, this.#record);
  }
}
