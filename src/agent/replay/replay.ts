import { ACTIONS, subjectsOf, withSubjects, type Action, type ToolCall } from '../../core/actions.js';
import { FlowError, GoalFailedError } from '../../core/errors.js';
import { isReadyForCode } from '../../drive/code.js';
import { Refusal } from '../../drive/refusal.js';
import { patchAt, patchesMatch } from '../../drive/picture.js';
import { seek } from '../../drive/scroll.js';
import { expectations, type Route, type Step } from '../../flows/flow.js';
import type { Move } from '../../flows/record/move.js';
import { awaitEffect, lookElsewhere, type Mark } from '../../flows/replay/effect.js';
import { find } from '../../flows/replay/find.js';
import { isToast, surprises } from '../../flows/replay/messages.js';
import { patiently, type Stage } from '../../flows/replay/stage.js';
import { isProved, verify, type Verified } from '../../flows/replay/verify.js';
import { describeChecks, holds, witnesses, type Check } from '../../screen/check.js';
import { titleOf } from '../../screen/context.js';
import { describeDifference, isSame } from '../../screen/diff.js';
import { fill, varsIn } from '../../screen/pattern.js';
import type { Element, Screen } from '../../screen/screen.js';
import type { Target } from '../../screen/target.js';
import { checkIn } from '../companion/check-in.js';
import { effectOf, messagesSince } from '../effect.js';
import type { Job } from '../job.js';
import { takeStep, type OpenStep } from '../journal.js';
import { stepTitle } from '../titles.js';
import { replayCall } from '../tools/replay.js';
import { Mender } from './mender.js';
import { swallowed } from './misses.js';
import { stageOf } from './stage.js';

/** Milliseconds that a toast may stay, with time to read it twice. */
const LONGEST_TOAST = 15_000;

/** Where the journey changed: the steps that still fit, and the move that led somewhere new. */
export interface Detour {
  replayed: Step[];
  moves: Move[];
  /** A person has ended the replay, and not the app. */
  isHandedOver?: boolean;
}

/** A step, and where it stands in its route, for errors. */
interface Placed {
  step: Step;
  at: string;
}

function lastingEffect({ effect }: Step): Check[] {
  return effect.filter((check) => !isToast(check));
}

/** Whether doing it twice comes to the same as doing it once. */
function isRepeatable({ action }: Step): boolean {
  return ACTIONS[action.do].nature === 'sets' || (action.do === 'tap' && action.on?.role === 'tab');
}

/** Follows a route step by step. Whatever it meets, it never starts again, since that could order twice. */
export class Replay {
  readonly #job: Job;
  readonly #mender: Mender;
  /** How many steps have had their effect. */
  #done = 0;
  /** The step after those, once it has been sent to the device. */
  #sent: (() => Move) | undefined;

  constructor(job: Job, route: Route) {
    this.#job = job;
    this.#mender = new Mender(job, route);
  }

  /** The route as it has been mended so far. */
  get route(): Route {
    return this.#mender.route;
  }

  /** Where it stands, for a model that is to go on after a miss. */
  get soFar(): Detour {
    const move = this.#sent?.();
    const isDead = move && isSame(effectOf(move));
    return { replayed: this.route.steps.slice(0, this.#done), moves: move ? [{ ...move, isDead }] : [] };
  }

  get #stage(): Stage {
    return stageOf(this.#job, expectations(this.route));
  }

  /** Resolves with what was verified or, under `-u` or after a person's news, with the place from which the model is to go on. */
  async run(from = 0): Promise<Verified | Detour> {
    const job = this.#job;
    const series = job.isAside ? undefined : job.series;
    const { steps } = this.route;
    let why: string | undefined;
    for (const [index, step] of steps.entries()) {
      why = step.why ?? why;
      if (index < from) continue;
      const handover = await this.#checkIn(index);
      if (handover) return handover;
      if (series) series.stop = { index, title: titleOf(job.operator.screen)?.name };
      const { action, risk } = step;
      const start = { action, risk, thought: why && fill(why, job.wording.vars), source: 'replayed' as const };
      const at = `Step ${index + 1} of ${steps.length}: ${stepTitle(step.action, job.wording)}`;
      const moves = await takeStep(job, start, (open) => this.#step({ step, at }, open));
      if (moves) return { replayed: steps.slice(0, index), moves };
    }
    this.#mender.step = undefined;
    if (series) series.stop = undefined;
    return (await this.#checkIn(steps.length)) ?? (await this.#prove()) ?? { replayed: steps, moves: [] };
  }

  /** `done` steps are behind it. What a person says or does there makes the rest of the route stale. */
  async #checkIn(done: number): Promise<Detour | undefined> {
    this.#done = done;
    this.#sent = undefined;
    const tidings = await checkIn(this.#job);
    return tidings?.isNews ? { ...this.soFar, moves: tidings.moves, isHandedOver: true } : undefined;
  }

  /** Resolves with moves only where the journey has changed. */
  async #step(placed: Placed, { record, act }: OpenStep): Promise<Move[] | undefined> {
    const { operator, wording } = this.#job;
    const { step, at } = placed;
    this.#mender.step = record;
    if (step.action.do === 'call')
      return this.#call({ ...step.action, on: undefined, to: undefined }, placed, { record, act });
    // An earlier toast with the same words would pass for this step's, unless a serial tells them apart.
    const earlier = (screen: Screen) =>
      step.effect.filter(isToast).flatMap((check) => witnesses(check, { screen, wording }));
    await operator.until((screen) => earlier(screen).every(({ serial }) => serial), LONGEST_TOAST);
    // A message that goes by itself is not always known for a toast.
    const isMessageOnly = step.effect.every((check) => 'role' in check && check.role === 'text' && !check.is);
    if (isMessageOnly) await operator.until(() => !this.#isDone(step), this.#job.patience);

    let action = await this.#resolve(placed);
    const elsewhere = await lookElsewhere(this.#stage, action ? step.effect : []);
    if (elsewhere.size) action = await this.#resolve(placed);
    if (!action) {
      record.effect = 'not done: it is no longer there';
      return [];
    }
    this.#expectUndone(placed);
    await this.#expectPatch(placed);

    const mark = { before: operator.screen, heard: operator.messages.length, elsewhere };
    await act(action).catch((error: unknown) => {
      throw error instanceof Refusal ? new GoalFailedError(`${at}\n${error.message}.`) : error;
    });
    this.#sent = () => this.#moveOf(step, action, mark);
    await operator.look();
    const ending = await this.#confirm(placed, mark);
    if (ending === 'swallowed') return this.#step(placed, { record, act });
    return ending === 'done' ? undefined : [this.#moveOf(step, action, mark)];
  }

  /** A recorded call has no effect to wait for, but one may have been written by hand. */
  async #call(call: ToolCall, placed: Placed, open: OpenStep): Promise<Move[] | undefined> {
    const { operator } = this.#job;
    const mark = {
      before: operator.screen,
      heard: operator.messages.length,
      elsewhere: await lookElsewhere(this.#stage, placed.step.effect),
    };
    const { step, at } = placed;
    const fits = await replayCall(this.#job, { call, premise: step.result, route: this.route, at }, open);
    if (fits && (step.effect.length === 0 || (await this.#confirm(placed, mark)) === 'done')) return undefined;
    return [this.#moveOf(step, call, mark)];
  }

  async #resolve(placed: Placed): Promise<Action<Element> | undefined> {
    const { action } = placed.step;
    const found = new Map<Target, Element>();
    if (!action.on) await this.#stage.dismiss();
    if (action.do === 'enterCode')
      await patiently(this.#stage, () => seek(this.#job.operator, isReadyForCode), Boolean);
    // Finding the second element may scroll, so the one that is touched first is found last.
    for (const target of subjectsOf(action).toReversed()) {
      const element = await this.#find(target, placed);
      if (!element) return undefined;
      found.set(target, element);
    }
    return withSubjects(action, (target) => found.get(target) as Element);
  }

  /** Undefined where the journey has changed. */
  async #find(target: Target, { step, at }: Placed): Promise<Element | undefined> {
    for (let remedies = 0; ; remedies++) {
      const finding = await find(this.#stage, target);
      if ('element' in finding) {
        if (finding.renamed) this.#mender.retarget(target, finding.renamed);
        return finding.element;
      }
      if ((await this.#mender.mendTarget({ at, step, target, ...finding }, remedies)) === 'detour') return undefined;
    }
  }

  #isDone(step: Step): boolean {
    const { operator, wording } = this.#job;
    const lasting = ACTIONS[step.action.do].nature === 'sets' ? [] : lastingEffect(step);
    return lasting.length > 0 && lasting.every((check) => holds(check, { screen: operator.screen, wording }));
  }

  /** Refuses a step whose effect is there already, since its failure could not be told from its success. */
  #expectUndone({ step, at }: Placed): void {
    if (!this.#isDone(step)) return;
    const expected = `${describeChecks(lastingEffect(step), this.#job.wording)}, only after the step`;
    const advice =
      'The app is in another state than when the flow was recorded. Reset it first, or give this goal a variant.';
    throw new FlowError({ at, expected, received: 'that is so already', advice });
  }

  async #expectPatch({ step: { action, patch }, at }: Placed): Promise<void> {
    if (action.do !== 'tapAt' || patch === undefined) return;
    const looksRight = async () => {
      const picture = await this.#job.operator.picture();
      return picture !== undefined && patchesMatch(patch, await patchAt(picture, action));
    };
    if (await patiently(this.#stage, looksRight, Boolean)) return;
    const advice = 'Nothing was tapped. If the app changed on purpose, run the test with --update-snapshots=all.';
    throw new FlowError({ at, expected: 'the recorded picture round that point', received: 'another picture', advice });
  }

  /** Waits for the step's effect. A `detour` is where the journey has changed, and a `swallowed` step is to be done again. */
  async #confirm({ step, at }: Placed, mark: Mark): Promise<'done' | 'detour' | 'swallowed'> {
    const { before } = mark;
    const { popups } = this.#job;
    const handled = popups?.handled;
    const record = this.#mender.step;
    for (let remedies = 0, unmet = step.effect; ; remedies++) {
      const effect = await awaitEffect(this.#stage, unmet, mark);
      ({ unmet } = effect);
      if (record) record.effect = describeDifference(effect.change);
      const miss = { at, ...effect, surprises: this.#surprises(), before };
      if (unmet.length + miss.surprises.length === 0) return 'done';
      if (popups?.handled !== handled && isSame(effect.change)) {
        if (isRepeatable(step)) return 'swallowed';
        throw swallowed(this.#job, miss);
      }
      if ((await this.#mender.mendChecks(miss, remedies)) === 'detour') return 'detour';
    }
  }

  /** Undefined where the journey has changed. */
  #prove(): Promise<Verified | undefined> {
    return this.#mender.prove(async () => {
      const stage = this.#stage;
      const verified = await patiently(stage, () => verify(stage, this.route), isProved);
      return { ...verified, surprises: this.#surprises() };
    });
  }

  #surprises() {
    const { operator, wording, isAside } = this.#job;
    // What the app says meanwhile may be a late effect of the interrupted goal, which is the one to weigh it.
    return isAside ? [] : surprises(operator.messages, expectations(this.route), wording);
  }

  /** A replayed step as if the model had taken it, so that its new effect is recorded. */
  #moveOf({ action: { on }, why = '', risk, patch }: Step, action: Action<Element>, { before, heard }: Mark): Move {
    const { operator } = this.#job;
    const choice = {
      vars: on ? [on.name, ...(on.in ?? [])].flatMap(varsIn) : [],
      byPosition: on?.position !== undefined,
    };
    const messages = messagesSince(operator, heard);
    return { action, choice, isAside: false, risk, thought: why, before, after: operator.screen, messages, patch };
  }
}
