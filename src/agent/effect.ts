import type { Operator } from '../drive/operator.js';
import type { Move } from '../flows/record/move.js';
import { diff, withMessages, type Difference } from '../screen/diff.js';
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
