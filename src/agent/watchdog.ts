import { createHash } from 'node:crypto';
import { FrozenError, GoalFailedError } from '../core/errors.js';
import { describeScreen } from '../screen/describe.js';
import { withoutToasts, type Screen } from '../screen/screen.js';

const MOST = { deadTries: 2, repeats: 3, deadSteps: 5, idleTurns: 3, rejections: 3 };

/** Notices a goal that is getting nowhere, and stops it before it costs more. */
export class Watchdog {
  readonly #tries = new Map<string, number>();
  #deadSteps = 0;
  #idleTurns = 0;
  #rejections = 0;

  /** `isDead`: nothing came of the step. */
  step(title: string, before: Screen, isDead: boolean): void {
    const key = createHash('sha1')
      .update(title + describeScreen(withoutToasts(before)))
      .digest('base64');
    const tries = (this.#tries.get(key) ?? 0) + 1;
    this.#tries.set(key, tries);
    this.#deadSteps = isDead ? this.#deadSteps + 1 : 0;
    this.#idleTurns = 0;
    if (isDead && tries >= MOST.deadTries) {
      throw new FrozenError(
        `${title}: tried twice, and nothing changed.\n\nThe control may be broken, or the screen frozen.`,
      );
    }
    if (this.#deadSteps >= MOST.deadSteps) {
      throw new FrozenError(`The last ${MOST.deadSteps} steps changed nothing.\n\nThe screen may be frozen.`);
    }
    // What a canvas shows is not in the description, so there the same screen may be another one.
    if (tries >= MOST.repeats && !before.elements.some(({ role }) => role === 'canvas')) {
      throw new GoalFailedError(
        `The agent is going round in circles: it came to the same screen ${tries} times, and each time did: ${title}.\n\n` +
          'The app may have no way to the goal. If it has, say more of the way in the goal.',
        { suspect: 'goal' },
      );
    }
  }

  /** A turn of the model led to no step. */
  idle(why: string): void {
    if (++this.#idleTurns >= MOST.idleTurns)
      throw new GoalFailedError(`${MOST.idleTurns} answers in a row led to no step. ${why}`, { suspect: 'model' });
  }

  /** On a screen that never stops changing, a model that gives up is not asked again and again. */
  isPatienceSpent(): boolean {
    return this.#idleTurns > 0;
  }

  /** The judge did not agree that the goal was reached. Says whether the actor may go on. */
  mayRetry(tookSteps: boolean): boolean {
    return ++this.#rejections < MOST.rejections && (tookSteps || this.#rejections === 1);
  }
}
