import { messageOf, type AgentError } from '../../core/errors.js';
import type { Listener } from '../../core/listener.js';
import type { GoalRecord } from '../../core/record.js';
import { Serial } from '../../core/serial.js';
import type { Place } from './place.js';
import { jsonOf, thoughtsJson, thoughtsText } from './words.js';

/** A listener that tells `inner` all that it hears, and does `after` within each goal, however it ends. */
function afterGoal(inner: Listener, after: (goal: GoalRecord) => Promise<void>): Listener {
  return {
    wantsPictures: inner.wantsPictures,
    goal: (goal, work) => inner.goal(goal, () => work().finally(() => after(goal))),
    entry: (entry, work) => inner.entry(entry, work),
    asked: (exchange) => inner.asked?.(exchange),
    attach: (name, text) => inner.attach(name, text),
  };
}

export function writeOutput(place: Place, output: unknown): Promise<void> {
  return place.write(typeof output === 'string' && !place.isJson ? output : jsonOf(output));
}

/** Writes what a goal that passes returns. Whoever asked for the file counts on it, so a failure to write is thrown. */
export function withOutput(inner: Listener, place: Place): Listener {
  return afterGoal(inner, async (goal) => {
    const { status, output } = goal;
    if (status !== 'passed') return;
    await writeOutput(place, output).catch((error: AgentError) => {
      const { name, message, code, suspect } = error;
      goal.status = 'failed';
      goal.error = { name, message, code, suspect };
      throw error;
    });
  });
}

/** A file with the thoughts of all the goals that it has followed. */
export class Thoughts {
  readonly #place: Place;
  readonly #goals: GoalRecord[] = [];
  /** Goals on two phones may end together, and the later text must be the one that stays. */
  readonly #serial = new Serial();

  constructor(place: Place) {
    this.#place = place;
  }

  /** A failure to write is only noted, since it must not hide the goal's own. */
  around(inner: Listener): Listener {
    return afterGoal(inner, async (goal) => {
      this.#goals.push(goal);
      const text = this.#place.isJson ? thoughtsJson(this.#goals) : thoughtsText(this.#goals);
      const write = () => this.#place.write(text).catch((error: unknown) => goal.notes.push(messageOf(error)));
      await this.#serial.run(write);
    });
  }
}
