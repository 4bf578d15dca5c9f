// Runs a list of steps: each as soon as those that it waits for have ended, and again when a goTo comes back.
import { LimitError } from '../../core/errors.js';
import { count, quote } from '../../core/text.js';
import { isSkippable } from './failure.js';
import type { Turn } from './order.js';
import type { Step } from './step.js';

/** What a goTo gives in place of an output. It is handed up until it reaches the list that has its target. */
export class Jump {
  readonly target: string;
  readonly maxRounds: number;
  /** Makes an error point at the goTo. */
  readonly blame: (error: Error) => unknown;

  constructor({ target, maxRounds }: { target: string; maxRounds: number }, blame: Jump['blame']) {
    this.target = target;
    this.maxRounds = maxRounds;
    this.blame = blame;
  }
}

type Run = (step: Step) => Promise<unknown>;

/** After a failure or a jump no step starts, and those that are running on other phones are waited for. */
async function runOnce(turns: Turn[], run: Run): Promise<unknown> {
  const ends = new Map<Step, Promise<unknown>>();
  const errors: unknown[] = [];
  let jump: Jump | undefined;
  const take = async ({ step, after }: Turn) => {
    await Promise.all(after.flatMap((other) => ends.get(other) ?? []));
    if (errors.length || jump) return undefined;
    const output = await run(step).catch((error: unknown) => void errors.push(error));
    if (output instanceof Jump) jump = output;
    return output;
  };
  for (const turn of turns) ends.set(turn.step, take(turn));
  const outputs = await Promise.all(ends.values());
  // Of two failures at once, one that may be skipped must not hide one that may not.
  if (errors.length) throw errors.find((error) => !isSkippable(error)) ?? errors[0];
  return jump ?? outputs.at(-1);
}

/** Gives the output of the last step, or a jump to a step outside the list. */
export async function runTurns(turns: Turn[], run: Run): Promise<unknown> {
  let from = 0;
  const rounds = new Map<string, number>();
  for (;;) {
    const outcome = await runOnce(turns.slice(from), run);
    if (!(outcome instanceof Jump)) return outcome;
    const { target, maxRounds } = outcome;
    from = turns.findIndex(({ step }) => step.name === target);
    if (from === -1) return outcome;
    const done = rounds.get(target) ?? 1;
    const problem = `After ${count(done, 'round')}, the workflow still goes back to ${quote(target)}.`;
    if (done >= maxRounds) throw outcome.blame(new LimitError(`${problem} If it needs more, raise maxRounds.`));
    rounds.set(target, done + 1);
  }
}
