// Holds each step against what the model said would come of it, before it saw the result.
import type { Move, Outlook } from '../flows/record/move.js';
import { labelOf, titleOf } from '../screen/context.js';
import { diff } from '../screen/diff.js';
import { isProblem } from '../screen/problems.js';
import type { Element } from '../screen/screen.js';
import type { Seen } from './effect.js';

const WORDS: Record<Outlook, string> = {
  screen: 'another screen',
  update: 'a change on this screen',
  refusal: 'a refusal',
};

function leftScreen({ before, after }: Seen): boolean {
  return titleOf(before)?.name !== titleOf(after)?.name;
}

/** Two screens can share a title, such as the app's name. */
function isMostlyGone({ before, after }: Seen): boolean {
  return diff(before, after).vanished.length > before.elements.filter(labelOf).length / 2;
}

/** What the app objected with. On another screen, "failed" in plain text may be its content or a warning. */
export function objectionsTo(move: Seen): Element[] {
  return move.messages.filter(({ role, name, invalid }) => {
    if (invalid) return true;
    const isSaid = ['alert', 'toast', 'dialog'].includes(role) || !leftScreen(move);
    return isSaid && isProblem(name.replace(/can(not|['’]t) be undone/i, ''));
  });
}

/** A refusal can be worded in any way and come in a dialog, so any message or new screen may be one. */
export function isAsExpected(expected: Outlook, move: Seen): boolean {
  if (objectionsTo(move).length) return expected === 'refusal';
  if (expected === 'refusal') return move.messages.length > 0 || leftScreen(move);
  return expected === 'screen' ? leftScreen(move) || isMostlyGone(move) : !leftScreen(move);
}

/** To go after a step's effect. Empty where it was as expected. */
export function remarkOnExpectation(move: Move): string {
  return move.expected && !isAsExpected(move.expected, move) ? `; expected ${WORDS[move.expected]}` : '';
}
