// How a step and its target are named for people.
import { describeAction, withSubjects, withTexts, type Action } from '../core/actions.js';
import type { Wording } from '../core/vars.js';
import { fill } from '../screen/pattern.js';
import { describeTarget, type Target } from '../screen/target.js';

/** What stands for each wildcard of a pattern, where people read it. */
export const WILDCARD_SIGNS: Record<string, string> = { '#': '#', '*': '…', '@': '…' };

export function targetTitle(target: Target, wording: Wording): string {
  return describeTarget(target, { ...wording, vars: { ...wording.vars, ...WILDCARD_SIGNS } });
}

export function stepTitle(action: Action<Target>, wording: Wording): string {
  const spoken = withTexts(action, (text) => fill(text, wording.vars));
  return describeAction(withSubjects(spoken, (target) => targetTitle(target, wording)));
}
