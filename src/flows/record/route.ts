import { valueOf, type Wording, withoutResults } from '../../core/vars.js';
import { holds, type Check, type Presence } from '../../screen/check.js';
import { isInRow, titleOf } from '../../screen/context.js';
import { withVars } from '../../screen/generalize.js';
import { varsIn } from '../../screen/pattern.js';
import type { Element, Screen } from '../../screen/screen.js';
import { digestIn, type Route, type Step } from '../flow.js';
import { landmarksOf } from '../start.js';
import { defined } from '../syntax.js';
import { backgroundOf, idleCodes } from './background.js';
import { whyMovesAreDated } from './dated.js';
import { essentialMoves, reveals, stepsOf, Unrecordable, withoutPaging } from './steps.js';
import { Trail } from './trail.js';

export type Outcome = Pick<Route, 'claim' | 'proof' | 'judged' | 'read'>;

/** The values of the vars that have no placeholder in `users`. A secret is the same to every route. */
function pinnedVars(users: unknown, wording: Wording, idle: string[] = []): Route['vars'] {
  const { sentence, vars } = withoutResults(wording);
  // Every Date has a time, which few goals are about.
  const isAsked = (name: string) => valueOf(name, wording)?.kind !== 'time' || sentence.includes(`{{${name}}}`);
  const text = JSON.stringify(users);
  const pinned = Object.entries(vars).filter(
    ([name, value]) =>
      value !== `{{${name}}}` && !text.includes(`{{${name}}}`) && isAsked(name) && !idle.includes(name),
  );
  return pinned.length ? Object.fromEntries(pinned) : undefined;
}

/** The route of a goal that only looks. A digest stands for one screen, and so for one set of values. */
export function lookingRoute(start: Screen, outcome: Outcome, wording: Wording): Route {
  const told = backgroundOf(wording.sentence).map(({ name }) => name);
  // A read does not say what it went by, so any var that a row shows may have picked that row.
  const picked = start.elements.filter(isInRow).flatMap(({ name }) => varsIn(withVars(name, wording, told)));
  const vars = digestIn(outcome)
    ? pinnedVars([], wording)
    : pinnedVars(outcome, wording, idleCodes(outcome, wording, picked));
  return defined({ from: landmarksOf(start, wording), vars, steps: [], ...outcome });
}

/** The state that each control was in before the route toggled it, if it was on the starting screen. */
function toggles(steps: Step[], moves: Trail, start: Screen): Presence[] {
  const conditions = steps.flatMap(({ action: { on } }, at) => {
    const move = moves.at(at);
    const checked = move?.action.on?.checked;
    const isAtStart = move && titleOf(move.before)?.name === titleOf(start)?.name;
    return on && checked !== undefined && isAtStart ? [{ target: defined({ ...on, id: undefined }), checked }] : [];
  });
  const firstOfEach = new Map(
    conditions.toReversed().map((condition) => [JSON.stringify(condition.target), condition]),
  );
  return [...firstOfEach.values()].toReversed().map(({ target, checked }) => ({ ...target, checked }));
}

/** A goal that needed no step needed none because of the state that it found. */
function statesIn(proof: Check[]): Presence[] {
  return proof.flatMap((check) => ('role' in check && (check.checked ?? check.value) !== undefined ? [check] : []));
}

/** Leaves out the frame that other screens have too, such as a header's links. */
function ownLandmarks(start: Screen, moves: Trail, wording: Wording): Presence[] {
  const all = landmarksOf(start, wording);
  let own = all;
  for (const { after: screen } of moves) {
    if (titleOf(screen)?.name !== titleOf(start)?.name)
      own = own.filter((check) => check.role === 'tab' || !holds(check, { screen, wording }));
  }
  return own.length ? own : all;
}

/** The screen once the dismissals and waits that the goal began with are over. */
function uncoveredStart(start: Screen, moves: Trail): Screen {
  let screen = start;
  for (const move of moves) {
    if (!reveals(move)) break;
    screen = move.after;
  }
  return screen;
}

export interface Journey {
  start: Screen;
  moves: Trail;
  /** Steps that were replayed before the model took over. */
  replayed?: Step[];
  /** The messages that those steps brought. */
  heard?: Element[];
}

/** The route of a goal that the model carried out. Throws `Unrecordable`. */
export function actingRoute({ start, moves, replayed = [] }: Journey, outcome: Outcome, wording: Wording): Route {
  const uncovered = replayed.length ? start : uncoveredStart(start, moves);
  const essential = new Trail(withoutPaging(essentialMoves(moves), wording));
  const dated = whyMovesAreDated(essential, wording);
  if (dated) throw new Unrecordable(dated);
  const taken = stepsOf(essential, wording, outcome.proof);
  const steps = [...replayed, ...taken];
  const conditions = steps.length ? toggles(taken, essential, uncovered) : statesIn(outcome.proof);
  const isCondition = ({ role, name }: Presence) => conditions.some((each) => each.role === role && each.name === name);
  const landmarks = ownLandmarks(uncovered, essential, withoutResults(wording)).filter(
    (check, at) => at === 0 || !isCondition(check),
  );
  const actions = steps.map(({ action }) => action);
  const picked = Array.from(moves, ({ choice }) => choice.vars).flat();
  const vars = digestIn(outcome)
    ? pinnedVars([], wording)
    : pinnedVars(actions, wording, idleCodes([actions, outcome], wording, picked));
  return defined({ from: [...landmarks, ...conditions], vars, steps, ...outcome });
}
