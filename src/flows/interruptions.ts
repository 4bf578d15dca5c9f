import { describeCheck, holds, type Presence } from '../screen/check.js';
import { labelOf, neighboursOf } from '../screen/context.js';
import { isProblem } from '../screen/diff.js';
import { isNamed, literal, withAnyNumbers, type Wording } from '../screen/pattern.js';
import { descendants, enclosing, type Element, type Screen } from '../screen/screen.js';
import type { Route } from './flow.js';

/** An interruption is the same in every goal, so it has no vars. */
const NO_WORDING: Wording = { sentence: '', vars: {} };

function textsOf(button: Element): Element[] {
  const dialog = enclosing(button, 'dialog');
  const all = dialog ? [dialog, ...descendants(dialog)] : neighboursOf(button);
  return all.filter((element) => element !== button && element.name && !['button', 'link'].includes(element.role));
}

/** Why what this button closes may not be treated as an interruption. */
export function whyNoInterruption(button: Element, wording: Wording): string | undefined {
  const texts = textsOf(button);
  if (texts.some((element) => element.role === 'alert' || isProblem(element.name)))
    return 'an error is never an interruption';
  if ([button, ...texts].some(({ name }) => isNamed(name, wording))) return 'the goal names it';
  return texts.length ? undefined : 'it has no text to know it by';
}

/** The route that dismisses it, in any goal of the app. */
export function interruptionOf(button: Element): Route {
  const check = (element: Element): Presence => ({
    role: element.role,
    name: withAnyNumbers(literal(labelOf(element)), NO_WORDING),
  });
  // A title such as "Notice" may head an error another time, so the text under it has to match too.
  const all = textsOf(button);
  const texts = all
    .filter(({ name }, at) => all.findIndex((other) => other.name === name) === at)
    .slice(0, 2)
    .map(check);
  const effect = texts.slice(0, 1).map((first): Presence => ({ ...first, is: 'gone' }));
  return { from: [...texts, check(button)], steps: [{ action: { do: 'tap', on: check(button) }, effect }], proof: [] };
}

/** The known interruption that is on the screen, unless the goal speaks of it. */
export function interruptionOn(screen: Screen, known: Route[], wording: Wording): Route | undefined {
  return known.find(({ from }) =>
    from.every((check) => holds(check, { screen, wording }) && !isNamed(check.name, wording)),
  );
}

export function describeInterruption({ from: [first] }: Route): string {
  return first ? describeCheck(first, NO_WORDING) : 'an interruption';
}
