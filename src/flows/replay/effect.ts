import { seek } from '../../drive/scroll.js';
import { isPartial } from '../../drive/survey.js';
import { holds, isNegative, witnesses, type Check } from '../../screen/check.js';
import { titleOf } from '../../screen/context.js';
import { isBlank } from '../../screen/describe.js';
import { diff, isSame, withMessages, type Difference } from '../../screen/diff.js';
import { matches } from '../../screen/pattern.js';
import type { Screen } from '../../screen/screen.js';
import { accountsFor, isToast } from './messages.js';
import { patiently, type Stage } from './stage.js';

/** The moment just before a step. */
export interface Mark {
  before: Screen;
  /** How many messages had come. Only a later toast is this step's. */
  heard: number;
  /** For each text that is to change and is not in view with the target, a screen that showed it. */
  elsewhere: Map<Check, Screen>;
}

function shows({ wording }: Stage, check: Check): (screen: Screen) => boolean {
  return (screen) => witnesses(check, { screen, wording }).length > 0;
}

/** Scrolls to each text that is to change, as a total below the fold, to see what it says before the step. */
export async function lookElsewhere(stage: Stage, effect: Check[]): Promise<Mark['elsewhere']> {
  const { operator, wording } = stage;
  const here = operator.screen;
  // A badge is not there before its first count, but the label that it belongs to is.
  const isHere = (pattern: string) => here.elements.some(({ name }) => matches(pattern, name, wording));
  const elsewhere = new Map<Check, Screen>();
  for (const check of isPartial(here) ? effect : []) {
    if ('absent' in check || check.is !== 'changed' || shows(stage, check)(here) || check.in?.every(isHere)) continue;
    await seek(operator, shows(stage, check));
    elsewhere.set(check, operator.screen);
  }
  return elsewhere;
}

export interface Effect {
  /** The checks that never came true. */
  unmet: Check[];
  /** What the step did, as seen before any scrolling. */
  change: Difference;
}

/** Waits for a step's effect. */
export async function awaitEffect(stage: Stage, effect: Check[], { before, heard, elsewhere }: Mark): Promise<Effect> {
  const { operator, wording } = stage;
  // Under a crash or a new dialog, everything has gone and changed.
  const isHidden = (screen: Screen) => {
    const title = titleOf(screen);
    const isNewDialog = title?.role === 'dialog' && title.name !== titleOf(before)?.name;
    return isBlank(screen) || (isNewDialog && effect.every((check) => isNegative(check) || isToast(check)));
  };
  const isMet = (check: Check) => {
    const { screen, messages } = operator;
    if (isToast(check)) return messages.slice(heard).some((sighting) => accountsFor(check, sighting, wording));
    if (isNegative(check) && isHidden(screen)) return false;
    const isInView = !elsewhere.has(check) || shows(stage, check)(screen);
    return isInView && holds(check, { screen, before: elsewhere.get(check) ?? before, wording });
  };
  let pending = effect;
  const isDone = () => (pending = pending.filter((check) => !isMet(check))).length === 0;
  const late = performance.now() + stage.timeout / 2;
  let inPlace = operator.screen;
  let hasSought = false;
  const attempt = async () => {
    if (!hasSought) inPlace = operator.screen;
    if (isDone()) return true;
    // Scrolling makes things go and change, so it waits until only what can be looked for is left.
    const canBeSought = pending.every(
      (check) => elsewhere.has(check) || ('role' in check && !check.is && !isToast(check)),
    );
    const isDue = elsewhere.size > 0 || performance.now() > late || !isSame(diff(before, inPlace));
    if (!canBeSought || !isDue) return false;
    hasSought ||= isPartial(operator.screen);
    return seek(operator, isDone);
  };
  await patiently(stage, attempt, Boolean);
  const messages = operator.messages.slice(heard).map(({ element }) => element);
  return { unmet: pending, change: withMessages(diff(before, inPlace), messages) };
}
