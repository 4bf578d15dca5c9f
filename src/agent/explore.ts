import { GaveUpError, GoalFailedError } from '../core/errors.js';
import type { Move } from '../flows/record/move.js';
import type { Journey } from '../flows/record/route.js';
import { startScreen } from '../flows/start.js';
import { titleOf } from '../screen/context.js';
import { summarize } from '../screen/describe.js';
import { describeDifference, diff, isSame } from '../screen/diff.js';
import { fill } from '../screen/pattern.js';
import { isProblem } from '../screen/problems.js';
import type { Screen } from '../screen/screen.js';
import { attempt, awaitQuiet, type Attempt } from './act.js';
import { checkIn } from './companion/check-in.js';
import { put, questionIn } from './companion/question.js';
import { seekAdvice } from './companion/trouble.js';
import { decide } from './decide.js';
import { effectOf, isDeadInHindsight, messagesSince } from './effect.js';
import { isAsExpected, objectionsTo } from './expectation.js';
import type { Job } from './job.js';
import { judge, suspectOf, type Proved, type Verdict } from './judge.js';
import { keepLocked } from './lock.js';
import type { Decision, Order } from './prompts/actor.js';
import { paceOf } from './prompts/effort.js';
import { remember } from './recall.js';
import { Watchdog } from './watchdog.js';

const TRY_AGAIN = 'You were stuck, and the app may have changed since. Look at the screen afresh, and try again.';

/** Why actions that were named before this move may no longer be what the model would do. */
function upsetBy(move: Move): string | undefined {
  const { before, after, messages, expected } = move;
  if (titleOf(before)?.name !== titleOf(after)?.name) return 'Another screen or a dialog came';
  if (messages.some(({ role, name }) => role !== 'toast' || isProblem(name))) return 'The app gave a message';
  return expected && !isAsExpected(expected, move) ? 'The last step did not bring what you expected' : undefined;
}

/** What the model has to hear before anything more is done. `next` is the action that would have followed. */
function troubleAfter({ move, isRefused }: Attempt, next: Order | undefined): string | undefined {
  if (isRefused) return 'The last step was not done.';
  if (move.isDead) return 'Nothing came of the last step.';
  const upset = upsetBy(move);
  if (upset && next?.action.on !== undefined) return `${upset}, so your later actions were not done.`;
  const isUnexpected = move.expected !== undefined && move.expected !== 'refusal' && objectionsTo(move).length > 0;
  return isUnexpected ? 'The last step brought an error that you did not expect.' : undefined;
}

/** The model works a goal out: decide, act, check, and round again until a judge agrees. Its moves join the journey. */
export class Exploration {
  readonly #job: Job;
  readonly #journey: Journey;
  #watchdog = new Watchdog();
  /** What went wrong in the last turn, for the model to hear. */
  #trouble: string | undefined;
  /** How many of the operator's messages are accounted for by a move. */
  #heard: number;
  /** How many moves there were at the last verdict. */
  #judgedAt = 0;

  constructor(job: Job, journey: Journey) {
    this.#journey = journey;
    this.#job = job;
    this.#heard = job.operator.messages.length;
  }

  async run(): Promise<Proved> {
    for (;;) {
      const isDone = await this.#turn().catch((error: unknown) => this.#recover(error));
      if (!isDone || (await this.#checkIn())) continue;
      const verdict = await judge(this.#job, this.#journey);
      if (verdict.holds) return verdict;
      await this.#overrule(verdict);
    }
  }

  /** Without a judge, for a goal whose end code can check. */
  async act(): Promise<void> {
    while (!(await this.#turn()));
  }

  /** Sends the model back to work, for as long as that may help. */
  async #overrule(verdict: Verdict): Promise<void> {
    const { operator, record } = this.#job;
    const [judgedAt, isRefused] = [this.#judgedAt, 'isRefused' in verdict && verdict.isRefused];
    this.#judgedAt = this.#journey.moves.length;
    if (!isRefused && this.#watchdog.mayRetry(this.#judgedAt > judgedAt)) {
      this.#trouble = `The judge did not find the goal reached: ${verdict.reason} Finish what is missing, or answer "blocked".`;
      await operator.settle();
      return;
    }
    const error = new GoalFailedError(
      `The judge found no proof that the goal was reached: ${verdict.reason}\nScreen: ${summarize(operator.screen)}`,
      { suspect: suspectOf(verdict) },
    );
    // What a skip has left of a goal may be nothing that could be proved.
    if (record.skipped) throw error;
    await this.#recover(error);
  }

  async #recover(error: unknown): Promise<void> {
    const advice = await seekAdvice(this.#job, error);
    await this.#goOn();
    if (advice === 'again') this.#trouble ??= TRY_AGAIN;
  }

  /** After a wait for the person, in which the screen may have changed with or without them. */
  async #goOn(): Promise<void> {
    this.#startAfresh();
    if (!(await this.#checkIn())) await this.#catchUp(this.#job.operator.screen);
  }

  #startAfresh(): void {
    this.#watchdog = new Watchdog();
    this.#trouble = undefined;
  }

  /** Says whether what the model last decided is stale. */
  async #checkIn(): Promise<boolean> {
    const shown = this.#job.operator.screen;
    const tidings = await checkIn(this.#job);
    if (!tidings) return false;
    if (tidings.isNews) this.#startAfresh();
    const last = this.#journey.moves.at(-1);
    if (tidings.moves.length === 0 && (!last || last.after === shown)) await this.#reviseLastMove();
    for (const move of tidings.moves) this.#journey.moves.push(move);
    this.#heard = this.#job.operator.messages.length;
    return true;
  }

  /** One call and its actions. True when the model takes the goal for reached. */
  async #turn(): Promise<boolean> {
    await this.#checkIn();
    const { operator, record, wording } = this.#job;
    await this.#makeWay('dismiss');
    const shown = operator.screen;
    const handled = this.#job.popups?.handled;
    const decision = await decide(this.#job, shown, this.#trouble);
    const { plan, remember: refs, actions, status } = decision;
    if (refs) remember(this.#job, shown, refs);
    const { plans } = paceOf(this.#job.goal.options.effort);
    if (plan && (record.plan ? plans === 'always' && plan.length > 0 : plans !== 'never'))
      record.plan = plan.map((stage) => fill(stage, wording.vars));
    const changedMeanwhile = await this.#catchUp(shown);
    this.#trouble = undefined;

    const isStuck = status === 'blocked' || status === 'unclear';
    const isInterrupted = actions.some(({ by }) => by === 'interruption');
    const wasHandled = this.#job.popups?.handled !== handled;
    if ((isStuck || isInterrupted) && (wasHandled || (await this.#makeWay('inquire', isInterrupted)))) return false;
    if (!isStuck) return this.#carryOut(decision, shown);
    if (changedMeanwhile && !this.#watchdog.isPatienceSpent())
      return this.#stumble('The screen changed after you saw it.');
    if (!(await this.#checkIn())) await this.#giveUp(decision, shown);
    return false;
  }

  /** Resolves only where a person has dealt with the model's question. */
  async #giveUp(decision: Decision, shown: Screen): Promise<void> {
    const job = this.#job;
    if (decision.status === 'blocked') {
      const why = fill(decision.thought, job.wording.vars);
      throw new GaveUpError(`The agent could not go on: ${why}\nScreen: ${summarize(job.operator.screen)}`);
    }
    await put(job, questionIn(decision, shown, job));
    await this.#goOn();
  }

  /** True when all the actions were done, and were meant to be the last. */
  async #carryOut({ thought, actions, status }: Decision, shown: Screen): Promise<boolean> {
    const { operator } = this.#job;
    for (const [at, order] of actions.entries()) {
      if (await this.#checkIn()) return false;
      const result = await attempt(this.#job, { order, thought, shown });
      if ('obstacle' in result)
        return this.#stumble(`Your action ${order.action.do} was not done: ${result.obstacle}.`);
      const { move, title, isRefused } = result;
      this.#heard = operator.messages.length;
      if (!isRefused) this.#journey.moves.push(move);
      // What opened without the option, or in place of the file picker, is still open, and the model goes on from there.
      else if (['choose', 'attach'].includes(move.action.do) && !move.isDead)
        this.#journey.moves.push({ ...move, action: { do: 'tap', on: move.action.on } });
      await this.#makeWay('dismiss');
      this.#watchdog.step(title, move.before, isRefused || move.isDead === true);
      this.#trouble = troubleAfter(result, actions[at + 1]) ?? this.#trouble;
      if (this.#trouble) return false;
    }
    // A dialog that the last action opened most likely asks to confirm it.
    const title = titleOf(operator.screen);
    return (
      status === 'done' && (actions.length === 0 || title?.role !== 'dialog' || title.name === titleOf(shown)?.name)
    );
  }

  /** Lets a handler close its popup. What that uncovers is what the last move brought, as if no popup had come. */
  async #makeWay(how: 'dismiss' | 'inquire', isInterrupted?: boolean): Promise<boolean> {
    const job = this.#job;
    if (!(await job.popups?.[how](job, isInterrupted))) return false;
    await awaitQuiet(job.operator);
    await this.#reviseLastMove();
    return true;
  }

  /** Takes the screen as it is now for what the last move brought. */
  async #reviseLastMove(): Promise<void> {
    const { operator, record } = this.#job;
    const [move, step] = [this.#journey.moves.at(-1), record.steps.at(-1)];
    if (move) {
      move.after = operator.screen;
      move.messages.push(...messagesSince(operator, this.#heard));
      move.isDead = isDeadInHindsight(move);
      if (step) step.effect = describeDifference(effectOf(move));
    } else if (!this.#journey.replayed?.length) {
      this.#journey.start = await startScreen(operator);
      record.plan = undefined;
    }
    this.#heard = operator.messages.length;
  }

  #stumble(trouble: string): false {
    this.#watchdog.idle(trouble);
    this.#trouble = trouble;
    return false;
  }

  /** What happened while the model was thinking is a late effect of the last move. Says whether anything did. */
  async #catchUp(shown: Screen): Promise<boolean> {
    const { operator, record } = this.#job;
    await operator.settle();
    await keepLocked(this.#job);
    await this.#makeWay('dismiss');
    const late = diff(shown, operator.screen);
    const [move, step] = [this.#journey.moves.at(-1), record.steps.at(-1)];
    if (move && step && move.after === shown && !isSame(late)) {
      move.after = operator.screen;
      move.messages.push(...messagesSince(operator, this.#heard));
      step.effect = `${step.effect}; later ${describeDifference(late)}`;
    }
    this.#heard = operator.messages.length;
    return !isSame(late);
  }
}
