import { seek } from '../../drive/scroll.js';
import { expectWhole, survey } from '../../drive/survey.js';
import { holds, needsWholePage, witnesses, type Check } from '../../screen/check.js';
import { isBlank } from '../../screen/describe.js';
import { withoutToasts, type Element, type Screen } from '../../screen/screen.js';
import { isUnchanged } from '../digest.js';
import type { Route } from '../flow.js';
import { accountsFor, isToast } from './messages.js';
import type { Stage } from './stage.js';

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

  if (isBlank(operator.screen)) return { unmet: proof, isStale: judged !== undefined, evidence: [] };
  let isStale = false;
  if (judged || proof.some(needsWholePage)) {
    // A verdict on a picture is about what is in view.
    const page = judged?.picture ? operator.screen : await survey(operator);
    if (!judged?.picture) expectWhole(page);
    note(page);
    isStale = judged !== undefined && !(await isUnchanged(judged, { page, wording, proof }, operator));
  } else if (!(await seek(operator, note)) && proof.some((check) => 'in' in check && !met.has(check))) {
    // An element and the heading of its section may never be in view together.
    note(await survey(operator));
  }
  return {
    unmet: proof.filter((check) => !met.has(check)),
    isStale,
    evidence: proof.flatMap((check) => met.get(check) ?? []),
  };
}
