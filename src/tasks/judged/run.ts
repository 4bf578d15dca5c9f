import { sentenceOf } from '../../agent/goal.js';
import type { Call } from '../../agent/runner.js';
import type { Vars } from '../../core/vars.js';
import type { VerdictRecord } from '../../core/verdict.js';
import { isSame } from '../state/json.js';
import type { Slots } from '../state/path.js';
import { outputOf } from './answer.js';
import type { JudgedOptions } from './definition.js';
import { Draw } from './draw.js';
import type { JudgedTask } from './judged-task.js';
import { explained, refereeOf, type Bout } from './referee.js';
import { setUp } from './setup.js';
import { presentable } from './show.js';

/** What a test gives a judged task. */
export interface Arena extends Pick<Bout, 'state' | 'region' | 'signal'> {
  seed: string;
  /** The test's vars, and those that its goals have kept. */
  vars: Slots;
  /** The profile that a goal has if it names none. */
  profile: string | undefined;
  perform(call: Omit<Call, 'listener'>): Promise<unknown>;
}

async function prepare({ rules }: JudgedTask, given: Vars, { state, seed, vars }: Arena) {
  const found = await state.read();
  const draw = new Draw(rules, found, { seed, given, vars });
  setUp(rules, draw);
  const shown = draw.shown();
  if (!isSame(found, draw.state)) await state.write(draw.state);
  return { draw, shown };
}

/** Sets the state up, draws the sentence, and runs it as a goal with a referee. */
export async function runJudged(
  task: JudgedTask,
  given: JudgedOptions | undefined,
  arena: Arena,
): Promise<VerdictRecord> {
  const { name, labels, rules } = task;
  const { seed, state } = arena;
  const options = task.optionsWith(given);
  const { draw, shown } = await prepare(task, options.vars ?? {}, arena).catch((error: unknown) =>
    Promise.reject(explained(error, seed, state)),
  );
  const verdict: VerdictRecord = {
    task: name,
    labels,
    seed,
    template: sentenceOf({ kind: 'run', sentence: draw.template }),
    parameters: presentable(shown, '', state.mask) as VerdictRecord['parameters'],
    impossible: rules.impossible,
    profile: options.profile ?? arena.profile,
    rows: [],
    sideEffects: [],
    progress: 0,
    outcome: 'unjudged',
  };
  await arena.perform({
    kind: 'run',
    sentence: draw.template,
    options: {
      ...options,
      vars: { ...options.vars, ...shown },
      output: outputOf(rules),
      // Only a model can give up, and the same sentence may have a flow for draws that can be done.
      ...(rules.impossible && { flows: 'off' }),
    },
    referee: refereeOf({ ...arena, rules, draw, verdict }),
  });
  return verdict;
}
