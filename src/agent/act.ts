import { ACTIONS, subjectsOf, withSubjects, withTexts, type Action } from '../core/actions.js';
import { quote } from '../core/text.js';
import type { Operator } from '../drive/operator.js';
import { Refusal } from '../drive/refusal.js';
import { patchAt, pictureHash } from '../drive/picture.js';
import { hideKeyboard, isUnderKeyboard, uncover } from '../drive/uncover.js';
import { whyNoInterruption } from '../flows/interruptions.js';
import type { Move } from '../flows/record/move.js';
import { labelOf } from '../screen/context.js';
import { describeElement, fingerprint } from '../screen/describe.js';
import { describeDifference, diff, isSame } from '../screen/diff.js';
import { withVars } from '../screen/generalize.js';
import { fill, literal, matches, varsIn } from '../screen/pattern.js';
import type { Wording } from '../core/vars.js';
import { pin, type Choice } from '../screen/pin.js';
import { elementAt, enclosing, type Element, type Screen } from '../screen/screen.js';
import { locate, type Target } from '../screen/target.js';
import { forAnyDay } from './any-day.js';
import { effectOf, mayWorkUnseen, messagesSince } from './effect.js';
import { isAsExpected, remarkOnExpectation } from './expectation.js';
import type { Job } from './job.js';
import { takeStep } from './journal.js';
import { keepLocked } from './lock.js';
import type { Order } from './prompts/actor.js';
import { attemptCall } from './tools/call.js';
import { asResult, whyNoResult } from './tools/results.js';

/** Milliseconds. */
const WAIT = {
  /** For a first sign of an effect. */
  effect: 2000,
  /** Without a change, after which the effect counts as whole. */
  quiet: 450,
  /** For such a quiet spell, on a screen that keeps changing. */
  restless: 1500,
  /** For a toast to go. */
  toast: 4000,
};
const MOST_UNCOVERINGS = 3;

/** Looks until the screen has stopped changing. A replay knows what to wait for; a first run does not. */
export async function awaitQuiet(operator: Operator): Promise<void> {
  const deadline = performance.now() + WAIT.restless;
  for (let changed = true; changed && performance.now() < deadline;) {
    const last = fingerprint(operator.screen);
    changed = await operator.until((screen) => fingerprint(screen) !== last, WAIT.quiet);
  }
}

/** A toast covers things, and would hide a second one with the same words. */
async function awaitToasts({ operator }: Job, subjects: Element[]): Promise<void> {
  if (subjects.some((element) => enclosing(element, 'toast'))) return;
  const isPassing = (element: Element) => element.role === 'toast' && element.children.length === 0;
  await operator.until((screen) => !screen.elements.some(isPassing), WAIT.toast);
}

/** The element that the model meant, on the screen as it is now: time has passed, and earlier actions have had effects. */
function relocate(element: Element, shown: Screen, { operator: { screen }, wording }: Job): Element | undefined {
  const target = pin(element, { screen: shown, wording });
  const found = target ? locate(screen, target, wording) : [];
  if (found.length === 1) return found[0];
  const place = ({ role, bounds }: Element) => JSON.stringify([role, bounds]);
  return screen.elements.find((other) => labelOf(other) === labelOf(element) && place(other) === place(element));
}

/** The model may name what the keyboard covers. Where that cannot be closed, it can take several scrolls. */
async function clearKeyboard(job: Job, subjects: Element[], shown: Screen): Promise<void> {
  const { operator } = job;
  for (let tries = 0; tries < MOST_UNCOVERINGS && operator.screen.keyboard; tries++) {
    const current = subjects.flatMap((element) => relocate(element, shown, job) ?? []);
    const covered = current.find((element) => isUnderKeyboard(element, operator.screen));
    if (covered) await uncover(operator, covered);
    // The screen may have shrunk to make room, since the model saw it.
    else if (current.length === subjects.length || !(await hideKeyboard(operator))) return;
  }
}

function choiceOf({ by }: Order, { vars, results }: Wording): Choice {
  const named = Object.keys({ ...vars, ...results }).filter((name) => by === name || varsIn(by).includes(name));
  return { vars: named, byPosition: by === 'position' };
}

/** Reads typed text back. An app may format it, so a difference is for the model to weigh. */
function typingRemark(action: Action<Target>, { operator, wording }: Job): string {
  if (action.do !== 'type' || !action.on) return '';
  const [field] = locate(operator.screen, action.on, wording);
  if (!field || field.secure || matches(action.text, field.value ?? '', wording)) return '';
  return `; the field holds ${quote(field.value ?? '')}, not ${quote(fill(action.text, wording.vars))}`;
}

export interface Attempt {
  move: Move;
  title: string;
  /** The screen did not allow it. */
  isRefused: boolean;
}

/** Waits for a first sign of the action, a little longer for what the model expects, and then for quiet. */
async function awaitOutcome(operator: Operator, soFar: () => Move): Promise<void> {
  const { action, before, expected } = soFar();
  const { nature } = ACTIONS[action.do];
  if (nature === 'looks') return;
  const hasCome = (screen: Screen) =>
    !isSame(diff(before, screen)) && (!expected || expected === 'update' || isAsExpected(expected, soFar()));
  if (!nature) await operator.until(hasCome, WAIT.effect);
  await awaitQuiet(operator);
}

async function carryOut(job: Job, move: Move, named: Action<Target>): Promise<Attempt> {
  const { operator } = job;
  const { action, before, thought, risk } = move;
  return takeStep(job, { action: named, thought, risk, source: 'model' }, async ({ record, act }) => {
    const heard = operator.messages.length;
    const drawn =
      action.do === 'tapAt' || before.elements.some(({ role }) => role === 'canvas')
        ? await operator.picture()
        : undefined;
    const refusal = await act(action).then(
      () => undefined,
      (error: unknown) => (error instanceof Refusal ? error.message : Promise.reject(error)),
    );
    const { nature } = ACTIONS[action.do];
    const soFar = (): Move => ({
      ...move,
      after: operator.screen,
      messages: messagesSince(operator, heard),
    });
    await operator.settle();
    if (!refusal) await awaitOutcome(operator, soFar);
    const other = await keepLocked(job);
    const done = soFar();
    const effect = effectOf(done);
    const redrawn = drawn && isSame(effect) ? await operator.picture() : undefined;
    const wasRedrawn = drawn && redrawn && pictureHash(drawn) !== pictureHash(redrawn);
    const remark = other ? `; it led to ${other}, and the locked app was brought back` : typingRemark(named, job);
    record.effect = refusal
      ? `not done: ${refusal}`
      : wasRedrawn
        ? 'only the picture changed'
        : describeDifference(effect) + (remark || remarkOnExpectation(done));
    const patch = drawn && !refusal && action.do === 'tapAt' ? await patchAt(drawn, action) : undefined;
    const hasMisfired = refusal !== undefined || (nature === 'sets' && remark !== '');
    const isDead = isSame(effect) && !wasRedrawn && (hasMisfired || !mayWorkUnseen(move));
    return {
      move: { ...done, risk: record.risk, patch, isDead },
      title: record.title,
      isRefused: refusal !== undefined,
    };
  });
}

export interface Intent {
  order: Order;
  thought: string;
  /** The screen that the order's refs belong to. */
  shown: Screen;
}

/** Does one of the model's actions, or says why it can no longer be done. */
export async function attempt(job: Job, { order, thought, shown }: Intent): Promise<Attempt | { obstacle: string }> {
  const { operator, wording } = job;
  if (order.action.do === 'call') return attemptCall(job, { ...order.action, on: undefined, to: undefined }, thought);
  const unknown = whyNoResult(order.action, job);
  if (unknown) return { obstacle: unknown };
  const meant = subjectsOf(order.action).flatMap((ref) => elementAt(shown, ref) ?? []);
  await awaitToasts(job, meant);
  await clearKeyboard(job, meant, shown);
  const current = new Map(meant.map((element) => [element.ref, relocate(element, shown, job)]));
  const lost = meant.find(({ ref }) => !current.get(ref));
  if (lost) return { obstacle: `${describeElement(lost)} was no longer on the screen` };

  const resolved = withSubjects(order.action, (ref) => current.get(ref) as Element);
  const worded = withTexts(resolved, (text) =>
    varsIn(text).some((name) => name in wording.vars) ? text : (asResult(text, wording) ?? withVars(text, wording)),
  );
  const action = forAnyDay(worded, { screen: operator.screen, wording });
  const isAside =
    order.by === 'interruption' &&
    action.do === 'tap' &&
    action.on !== undefined &&
    !whyNoInterruption(action.on, wording);
  const choice = choiceOf(order, wording);
  const before = operator.screen;
  const named = withSubjects(action, (element): Target => {
    const target = pin(element, { screen: before, wording }, { ...choice, exact: true });
    return target ?? { role: element.role, name: literal(labelOf(element)) };
  });
  const { expected, risk } = order;
  return carryOut(
    job,
    { action, choice, isAside, expected, risk, thought, before, after: before, messages: [] },
    named,
  );
}
