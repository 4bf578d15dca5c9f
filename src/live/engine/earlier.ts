import type { Earlier } from '../../agent/companion/companion.js';
import { shorten } from '../../core/text.js';
import { spoken } from '../../core/vars.js';
import type { LiveTask } from '../shapes.js';
import type { Script } from '../store/store.js';

/** They go into every request of the goal. */
const MOST = { turns: 8, characters: 400 };

function goalOf({ goal }: LiveTask, script: Script | undefined): string {
  if (script?.kind !== 'goal') return goal;
  const vars = Object.entries(script.vars).map(([name, value]) => [name, String(value)]);
  return spoken({ sentence: script.sentence, vars: Object.fromEntries(vars) });
}

function outcomeOf({ kind, status, steps, answer, error }: LiveTask): string {
  if (kind === 'manual') return steps.map(({ title }) => title).join('; ');
  if (status === 'passed' || status === 'partial') return answer || 'Done.';
  // An error starts with its goal, and ends with its steps.
  const [first, second] = error?.message.split('\n\n') ?? [];
  return error ? `It failed. ${second ?? first}` : 'It was stopped before its end.';
}

/** The last turns of a chat, as the model is told of them. */
export function earlierTurns(ended: LiveTask[], scripts: Record<string, Script>): Earlier[] {
  return ended.slice(-MOST.turns).map((task) => ({
    goal: shorten(goalOf(task, scripts[task.id]), MOST.characters),
    outcome: shorten(outcomeOf(task), MOST.characters),
  }));
}
