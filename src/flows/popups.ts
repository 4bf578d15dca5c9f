// The interruptions that a spec has a handler for. Their routes may take several steps, and know nothing of what is beneath.
import { hasLetter } from '../core/text.js';
import { spoken, type Wording } from '../core/vars.js';
import { holds, unique, witnesses, type Check, type Presence } from '../screen/check.js';
import { labelOf } from '../screen/context.js';
import { hasWildcard, isNamed } from '../screen/pattern.js';
import { descendants, enclosing, isControl, type Element, type Screen } from '../screen/screen.js';
import { locate } from '../screen/target.js';
import { expectations, type FlowKey, type Route, type Scope, type Step } from './flow.js';
import { markOf, showsError } from './interruptions.js';
import { actingRoute, type Journey } from './record/route.js';
import { Trail } from './record/trail.js';
import { fitsVars } from './start.js';
import { defined } from './syntax.js';

const FILLERS = /^(about|from|have|into|that|then|there|this|what|when|which|will|with|your)$/;

/** A popup that is on the screen. */
export interface Popup {
  marks: Presence[];
  elements: Element[];
}

export function popupKey(scope: Scope, claim: Wording, goal: Wording): FlowKey {
  return { ...scope, kind: 'interruptions', goal: `When seen: ${claim.sentence}. ${goal.sentence}` };
}

/** A dialog is known by all that it says, so that one with a line more is another. */
function wholeOf(elements: Element[]): Element[] {
  const dialogs = elements.flatMap((each) => (each.role === 'dialog' ? each : (enclosing(each, 'dialog') ?? [])));
  const inside = [...new Set(dialogs)].flatMap((dialog) => [dialog, ...descendants(dialog)]);
  return [...new Set([...inside, ...elements])].filter(labelOf);
}

/** The popup that these elements belong to. */
export function popupOf(cited: Element[]): Popup {
  const elements = wholeOf(cited);
  return { marks: unique(elements.map(markOf)), elements };
}

/** The popup that the route starts from, if the screen shows just that, and no error with it. */
export function popupOn(screen: Screen, route: Route, wording: Wording): Popup | undefined {
  const found = route.from.map((mark) => witnesses(mark, { screen, wording }));
  if (found.length === 0 || found.some(({ length }) => length === 0) || !fitsVars(route, wording)) return undefined;
  const elements = wholeOf(found.flat());
  const isExact = elements.length === new Set(found.flat()).size;
  return isExact && !showsError(elements) ? { marks: route.from, elements } : undefined;
}

/** Buttons such as "Close" are everywhere, so they stand for a popup only if it has no text. */
function tellingParts<T extends Pick<Element, 'role'>>(parts: T[]): T[] {
  const texts = parts.filter((part) => !isControl(part));
  return texts.length ? texts : parts;
}

export function isShowing(marks: Presence[], screen: Screen, wording: Wording): boolean {
  return tellingParts(marks).every((mark) => holds(mark, { screen, wording }));
}

/** Whether the goal quotes the popup, or was recorded with the popup as a part of it, or as what it denies. */
export function isPartOf({ elements }: Popup, routes: Route[], at: { screen: Screen; wording: Wording }): boolean {
  const texts = tellingParts(elements);
  const isAmong = (parts: Element[]) => (check: Check | undefined) =>
    check !== undefined &&
    'role' in check &&
    (!hasWildcard(check.name) || hasLetter(check.name)) &&
    locate(at.screen, check, at.wording).some((element) => parts.includes(element));
  const isOfIt = isAmong(elements);
  // One button of the same name is chance. Coming upon it and then working it is not.
  const worksIt = ({ from, steps }: Route) =>
    steps.some(
      ({ action }, index) => isOfIt(action.on) && (steps[index - 1]?.effect.some(isOfIt) ?? from.every(isOfIt)),
    );
  // Closing it would be what makes the denial true.
  const deniesIt = ({ claim, proof }: Route) =>
    claim === false &&
    proof.some((check) => 'absent' in check && witnesses(check, at).some((element) => elements.includes(element)));
  return (
    routes.some(deniesIt) ||
    texts.some((element) => isNamed(labelOf(element), at.wording)) ||
    routes.some((route) => [...route.from, ...expectations(route)].some(isAmong(texts)) || worksIt(route))
  );
}

function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  return words.filter((word) => !FILLERS.test(word)).map((word) => word.replace(/(ing|ed|es|s|e)$/, ''));
}

/** A sign that the sentence may be about one of the texts, which is enough not to act unasked. */
export function sharesWords(wording: Wording, texts: string[]): boolean {
  const stems = new Set(texts.flatMap(stemsOf));
  return stemsOf(spoken(wording)).some((stem) => stems.has(stem));
}

/** Whatever else a step brings to light belongs to the screen beneath, which is another one next time. */
function ownEffect({ action: { on }, effect }: Step): Check[] {
  return effect.filter((check) => 'role' in check && check.role === on?.role && check.name === on.name && !check.is);
}

/** The route that deals with a popup in any goal of the app. It needs no proof, since the popup has to go. */
export function popupRoute(marks: Presence[], journey: Journey, wording: Wording): Route {
  const moves = new Trail(Array.from(journey.moves, (move) => ({ ...move, isAside: false })));
  const { vars, steps } = actingRoute({ ...journey, moves }, { proof: [] }, wording);
  const own = steps.map((step) => ({ ...step, effect: ownEffect(step) }));
  return defined({ from: marks, vars, steps: own, proof: [] });
}
