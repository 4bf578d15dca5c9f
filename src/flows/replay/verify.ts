import type { Operator, Sighting } from '../../drive/operator.js';
import { seek } from '../../drive/scroll.js';
import { survey } from '../../drive/survey.js';
import { holds, needsWholePage, witnesses, type Check } from '../../screen/check.js';
import { diff, isSame } from '../../screen/diff.js';
import type { Wording } from '../../screen/pattern.js';
import { withoutToasts, type Element, type Screen } from '../../screen/screen.js';
import { isUnchanged } from '../digest.js';
import type { Route } from '../flow.js';
import { patiently, type Stage } from './stage.js';

export function isToast(check: Check): boolean {
  return 'role' in check && check.role === 'toast';
}

function accountsFor(check: Check, { element, screen }: Sighting, wording: Wording): boolean {
  return 'role' in check && witnesses(check, { screen, wording }).includes(element);
}

/** The messages that none of these checks expects. */
export function surprises(messages: Sighting[], expected: Check[], wording: Wording): Sighting[] {
  return messages.filter((sighting) => !expected.some((check) => accountsFor(check, sighting, wording)));
}

/** The moment just before a step. */
export interface Mark {
  before: Screen;
  /** How many messages had come. Only a later toast is this step's. */
  heard: number;
}

export function markOf({ screen, messages }: Operator): Mark {
  return { before: screen, heard: messages.length };
}

/** Waits for a step's effect, and returns the checks that never came true. */
export async function awaitEffect(stage: Stage, effect: Check[], { before, heard }: Mark): Promise<Check[]> {
  const { operator, wording } = stage;
  const isMet = (check: Check) =>
    isToast(check)
      ? operator.messages.slice(heard).some((sighting) => accountsFor(check, sighting, wording))
      : holds(check, { screen: operator.screen, before, wording });
  let pending = effect;
  const attempt = async () => {
    pending = pending.filter((check) => !isMet(check));
    // Scrolling makes things come, go and change, so it may only look for what a step that did something brought.
    const mayScroll = pending.every((check) => 'role' in check && !check.is && !isToast(check));
    if (pending.length === 0 || !mayScroll || isSame(diff(before, operator.screen))) return pending;
    await seek(operator, () => (pending = pending.filter((check) => !isMet(check))).length === 0);
    return pending;
  };
  return patiently(stage, attempt, (unmet) => unmet.length === 0);
}

export interface Verified {
  unmet: Check[];
  /** The screen of a judgement is not the one that was judged. */
  isStale: boolean;
  /** The elements that bear the proof out, as they are now. */
  evidence: Element[];
}

export function isProved({ unmet, isStale }: Verified): boolean {
  return unmet.length === 0 && !isStale;
}

/** Holds a route's proof against the app once, scrolling where it has to. */
export async function verify({ operator, wording }: Stage, route: Route): Promise<Verified> {
  const { proof, judged, steps } = route;
  const met = new Map<Check, Element[]>();
  const note = (page: Screen) => {
    // After steps, a toast is one of their messages: it counts if it came, and is a surprise if it should not have.
    const screen = steps.length ? withoutToasts(page) : page;
    for (const check of proof) {
      const sighting = isToast(check) ? operator.messages.find((each) => accountsFor(check, each, wording)) : undefined;
      if (sighting) met.set(check, [sighting.element]);
      else if (holds(check, { screen, wording })) met.set(check, witnesses(check, { screen, wording }).slice(0, 1));
    }
    return met.size === proof.length;
  };

  let isStale = false;
  if (judged || proof.some(needsWholePage)) {
    // A verdict on a picture is about what is in view.
    const page = judged?.picture ? operator.screen : await survey(operator);
    note(page);
    isStale = judged !== undefined && !(await isUnchanged(judged, { page, wording, proof }, operator));
  } else {
    await seek(operator, note);
  }
  return {
    unmet: proof.filter((check) => !met.has(check)),
    isStale,
    evidence: proof.flatMap((check) => met.get(check) ?? []),
  };
}
