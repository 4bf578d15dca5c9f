import type { Action } from '../../core/actions.js';
import type { Risk } from '../../core/risk.js';
import type { Choice } from '../../screen/pin.js';
import type { Element, Screen } from '../../screen/screen.js';

export const OUTLOOKS = ['screen', 'update', 'refusal'] as const;

/** What an action should bring: another screen or dialog, a change on this one, or the app's refusal. */
export type Outlook = (typeof OUTLOOKS)[number];

/** One action that the model took, and all that was seen of it. A route is made from these. */
export interface Move {
  /** Its elements are those of `before`. */
  action: Action<Element>;
  choice: Choice;
  /** The model says that it only dismissed something that has nothing to do with the goal. */
  isAside: boolean;
  /** Nothing came of it. */
  isDead?: boolean;
  expected?: Outlook;
  risk?: Risk;
  thought: string;
  before: Screen;
  /** The last screen before the next action, so that a late effect counts. */
  after: Screen;
  /** Toasts, alerts and invalid fields that came in between. */
  messages: Element[];
  patch?: string;
  /** The names of what a tool returned. */
  gave?: string[];
}
