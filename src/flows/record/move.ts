import type { Action } from '../../core/actions.js';
import type { Choice } from '../../screen/pin.js';
import type { Element, Screen } from '../../screen/screen.js';

/** One action that the model took, and all that was seen of it. A route is made from these. */
export interface Move {
  /** Its elements are those of `before`. */
  action: Action<Element>;
  choice: Choice;
  /** The model says that it only dismissed something that has nothing to do with the goal. */
  isAside: boolean;
  /** Nothing came of it. */
  isDead?: boolean;
  thought: string;
  before: Screen;
  /** The last screen before the next action, so that a late effect counts. */
  after: Screen;
  /** Toasts, alerts and invalid fields that came in between. */
  messages: Element[];
  patch?: string;
}
