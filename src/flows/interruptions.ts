import { NO_WORDING, type Wording } from '../core/vars.js';
import { describeCheck, holds, witnesses, type Presence } from '../screen/check.js';
import { labelOf, neighboursOf } from '../screen/context.js';
import { withAnyNumbers } from '../screen/generalize.js';
import { isNamed, literal } from '../screen/pattern.js';
import { isProblem } from '../screen/problems.js';
import { descendants, enclosing, type Element, type Screen } from '../screen/screen.js';
import type { Route } from './flow.js';

function textsOf(button: Element): Element[] {
  const dialog = enclosing(button, 'dialog');
  const all = dialog ? [dialog, ...descendants(dialog)] : neighboursOf(button);
  return all.filter((element) => element !== button && element.name && !['button', 'link'].includes(element.role));
}

export function showsError(elements: Element[]): boolean {
  return elements.some(({ role, name }) => role === 'alert' || isProblem(name));
}

/** What an element of an interruption is known by. That is the same in every goal, so it has no vars. */
export function markOf(element: Element): Presence {
  return { role: element.role, name: withAnyNumbers(literal(labelOf(element)), NO_WORDING) };
}

/** Why what this button closes may not be treated as an interruption. */
export function whyNoInterruption(button: Element, wording: Wording): string | undefined {
  const texts = textsOf(button);
  if (showsError(texts)) return 'an error is never an interruption';
  if ([button, ...texts].some(({ name }) => isNamed(name, wording))) return 'the goal names it';
  return texts.length ? undefined : 'it has no text to know it by';
}

/** The route that dismisses it, in any goal of the app. */
export function interruptionOf(button: Element): Route {
  // A title such as "Notice" may head an error another time, so the text under it has to match too.
  const all = textsOf(button);
  const texts = all
    .filter(({ name }, at) => all.findIndex((other) => other.name === name) === at)
    .slice(0, 2)
    .map(markOf);
  const effect = texts.slice(0, 1).map((first): Presence => ({ ...first, is: 'gone' }));
  return {
    from: [...texts, markOf(button)],
    steps: [{ action: { do: 'tap', on: markOf(button) }, effect }],
    proof: [],
  };
}

/** The known interruption that is on the screen, unless the goal speaks of it or it now holds an error. */
export function interruptionOn(screen: Screen, known: Route[], wording: Wording): Route | undefined {
  const isThere = (check: Presence) => holds(check, { screen, wording }) && !isNamed(check.name, wording);
  const buttonsOf = ({ from }: Route) => from.slice(-1).flatMap((check) => witnesses(check, { screen, wording }));
  return known.find((route) => route.from.every(isThere) && !showsError(buttonsOf(route).flatMap(textsOf)));
}

export function describeInterruption({ from: [first] }: Route): string {
  return first ? describeCheck(first, NO_WORDING) : 'an interruption';
}
