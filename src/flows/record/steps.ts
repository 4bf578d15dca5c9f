import { ACTIONS, subjectsOf, withSubjects } from '../../core/actions.js';
import { openResults, withoutResults, type Wording } from '../../core/vars.js';
import { areaToScroll, isBrowsable } from '../../drive/scroll.js';
import { holds, type Check, type Presence } from '../../screen/check.js';
import { describeElement } from '../../screen/describe.js';
import { withVars } from '../../screen/generalize.js';
import { arrowsOf, calendarsOn, monthsBetween } from '../../screen/pickers/calendar.js';
import { pin } from '../../screen/pin.js';
import type { Element } from '../../screen/screen.js';
import type { Target } from '../../screen/target.js';
import { localeOf } from '../../screen/values/relative.js';
import type { Step } from '../flow.js';
import { defined } from '../syntax.js';
import { effectChecksOf, readBack } from './effect.js';
import type { Move } from './move.js';

/** The goal was reached, but no flow could repeat it safely. */
export class Unrecordable extends Error {}

function targetOf(element: Element, { before, choice }: Move, wording: Wording): Target {
  const target = pin(element, { screen: before, wording }, choice);
  if (target) return target;
  throw new Unrecordable(
    choice.byPosition
      ? `The place of ${describeElement(element)} cannot be counted, because neither end of its list was in view.`
      : `Nothing but its place tells ${describeElement(element)} from its twin. Give it a label or an id, or ask for it by place ("the first").`,
  );
}

function turnsPage({ action, before }: Move): boolean {
  const area = action.do === 'scroll' ? areaToScroll(before, action.on, action.direction) : undefined;
  return area !== undefined && !isBrowsable(area, before);
}

export function reveals({ isAside, action }: Move): boolean {
  return isAside || action.do === 'wait';
}

export function isEssential(move: Move): boolean {
  return !reveals(move) && (ACTIONS[move.action.do].nature !== 'looks' || turnsPage(move));
}

/** A tap that was lost and tried again is one step. Replayed as two, it could submit twice. */
function isRetried(first: Move, second: Move): boolean {
  const gist = ({ action }: Move) =>
    JSON.stringify(withSubjects(action, ({ role, name, bounds }) => [role, name, bounds]));
  return first.isDead === true && gist(first) === gist(second);
}

/**
 * The moves that a replay has to repeat. It scrolls and waits by itself, and dismisses interruptions whenever they
 * come, so what a wait or a dismissal brought to light is the effect of the move before it.
 */
export function* essentialMoves(moves: Iterable<Move>): Generator<Move> {
  let last: Move | undefined;
  let isAdjacent = false;
  for (const move of moves) {
    if (isEssential(move)) {
      if (last && !isRetried(last, move)) yield last;
      last = { ...move };
      isAdjacent = true;
      continue;
    }
    isAdjacent &&= reveals(move);
    if (last) last.messages = [...last.messages, ...move.messages];
    if (last && isAdjacent) last.after = move.after;
  }
  if (last) yield last;
}

function turnsMonth({ action, before, after }: Move, locale: string): boolean {
  if (ACTIONS[action.do].nature === 'sets') return false;
  const [[was], [now]] = [calendarsOn(before, locale), calendarsOn(after, locale)];
  const isByArrow = was && (action.do !== 'tap' || arrowsOf(was, before).some((arrow) => arrow === action.on));
  return Boolean(isByArrow && now && monthsBetween(was.month, now.month) !== 0);
}

/** Leaves out the pages that were turned by hand before a `setDate`, which turns as many as it needs. */
export function* withoutPaging(moves: Iterable<Move>, wording: Wording): Generator<Move> {
  let turns: Move[] = [];
  for (const move of moves) {
    if (turnsMonth(move, localeOf(wording))) turns.push(move);
    else {
      yield* move.action.do === 'setDate' ? [move] : [...turns, move];
      turns = [];
    }
  }
  yield* turns;
}

export function stepsOf(moves: Iterable<Move>, final: Wording, proof: Check[]): Step[] {
  // A replay knows a result only from its call on.
  let unknown = final.results ? Array.from(moves, ({ gave = [] }) => gave).flat() : [];
  let unconfirmed: Presence[] = [];
  let lastThought: string | undefined;
  return Array.from(moves, (move) => {
    const wording = withoutResults(final, unknown);
    unknown = unknown.filter((name) => !move.gave?.includes(name));
    const targets = new Map(subjectsOf(move.action).map((element) => [element, targetOf(element, move, wording)]));
    const action = withSubjects(move.action, (element) => targets.get(element) ?? targetOf(element, move, wording));
    const recorded = { move, target: action.on, wording, proof };
    const isSet = (check: Presence) => holds(check, { screen: move.after, wording });
    const confirmed = unconfirmed.filter(isSet);
    const own = readBack(recorded);
    unconfirmed = [...unconfirmed, ...(own ? [own] : [])].filter((check) => !isSet(check));
    // A thought can quote any part of what a tool returned, which a flow must not hold.
    const why =
      move.thought && move.thought !== lastThought && openResults(wording).length === 0
        ? asPattern(move.thought, wording)
        : undefined;
    lastThought = move.thought;
    return defined({
      action,
      effect: [...effectChecksOf(recorded), ...confirmed].map(withoutId),
      risk: move.risk,
      why,
      patch: move.patch,
    });
  });
}

/** A thought names vars by value or by `{{name}}`. A flow keeps only the names. */
function asPattern(thought: string, wording: Wording): string {
  const worded = Object.keys(wording.vars).filter((name) => (wording.vars[name] ?? '').length > 2);
  return withVars(thought, wording, worded).replaceAll('{{{{', '{{');
}

/** The step's target has the id already, and a check that repeats it only makes the file longer. */
function withoutId(check: Check): Check {
  return 'absent' in check || !check.name ? check : defined({ ...check, id: undefined });
}
