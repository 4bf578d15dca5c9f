import { ACTIONS } from '../core/actions.js';
import type { Operator } from '../drive/operator.js';
import type { Move } from '../flows/record/move.js';
import { diff, isSame, withMessages, type Difference } from '../screen/diff.js';
import type { Element } from '../screen/screen.js';

/** The screens on both sides of a step, and the messages that came with it. */
export type Seen = Pick<Move, 'before' | 'after' | 'messages'>;

/** `heard` is how many messages the operator had when the step began. */
export function messagesSince({ messages }: Operator, heard: number): Element[] {
  return messages.slice(heard).map(({ element }) => element);
}

/** What a step changed, with the messages that have gone again. */
export function effectOf({ before, after, messages }: Seen): Difference {
  return withMessages(diff(before, after), messages);
}

/** A field may hold its text already, a search may have run before its Enter, and a keypad may only draw its dots. */
export function mayWorkUnseen({ action }: Move): boolean {
  return ACTIONS[action.do].nature === 'sets' || action.do === 'press' || action.do === 'enterCode';
}

/** Whether nothing came of a move, when only its screens are left to go by. No change was asked of a look or a call. */
export function isDeadInHindsight(move: Move): boolean {
  return !ACTIONS[move.action.do].nature && !mayWorkUnseen(move) && isSame(effectOf(move));
}
