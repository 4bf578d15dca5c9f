import type { FilePayload } from '../../core/files.js';
import type { GoalRecord } from '../../core/record.js';
import { quote, shorten } from '../../core/text.js';
import { placeholdersIn, type Vars } from '../../core/vars.js';
import type { LiveChat } from '../engine/chat.js';
import type { LiveTask } from '../shapes.js';
import type { ChatStore, Script } from '../store/store.js';
import type { Passage } from './logbook.js';

const LONGEST_NAME = 80;

/** A task that passed, with all that is known of it. */
export interface Turn extends Passage {
  task: LiveTask;
  script: Script;
  /** The values of the script's `secrets`, where a restart has not lost them. */
  hidden: Vars;
  files: FilePayload[];
  goals: GoalRecord[];
  /** The vars that it and the later turns name. */
  wanted: string[];
}

/** The vars that it takes from outside. */
export function namesIn(script: Script): string[] {
  if (script.kind !== 'workflow') return script.kind === 'goal' ? placeholdersIn(script.sentence) : [];
  return script.definition.steps.flatMap(({ goal, vars = {} }) => [
    ...Object.values(vars).flatMap(placeholdersIn),
    ...placeholdersIn(goal).filter((name) => !Object.hasOwn(vars, name)),
  ]);
}

export async function turnsOf(tasks: LiveTask[], chat: LiveChat, store: ChatStore): Promise<Turn[]> {
  const turns: Omit<Turn, 'wanted'>[] = [];
  for (const task of tasks) {
    const script = chat.scripts[task.id];
    if (!script || task.status !== 'passed') continue;
    const hidden = Object.entries(chat.logbook.varsOf(task.id)).filter(([name]) => script.secrets.includes(name));
    const known = {
      hidden: Object.fromEntries(hidden),
      goals: chat.goalsOf(task.id),
      ...chat.logbook.passageOf(task.id),
    };
    turns.push({ task, script, ...known, files: await store.files(chat.id, task.id) });
  }
  return turns.map((turn, at) => ({ ...turn, wanted: turns.slice(at).flatMap(({ script }) => namesIn(script)) }));
}

/** What a message calls the task. */
export function nameOf({ goal }: LiveTask): string {
  return quote(shorten(goal, LONGEST_NAME));
}
