import { amended } from '../../agent/companion/amend.js';
import type { Addition, Worded } from '../../agent/companion/companion.js';
import { sentenceOf } from '../../agent/goal.js';
import { ConfigError } from '../../core/errors.js';
import type { FilePayload } from '../../core/files.js';
import type { Effort } from '../../core/settings.js';
import type { ChatStore } from '../store/store.js';
import type { LiveChat } from './chat.js';
import { lostSecret } from './intake.js';
import type { Line } from './line.js';
import type { Stint } from './stint.js';
import type { Task } from './task.js';

/** A goal that has been checked. */
export interface Order {
  goal: string;
  effort?: Effort;
  files?: FilePayload[];
  /** Beside the chat's own. */
  phones?: string[];
}

interface Errand extends Worded {
  files: FilePayload[];
  instructions?: string;
}

const STEPS_RECALLED = 30;

async function pursue(stint: Stint, task: Task, { sentence, ...own }: Errand): Promise<string | undefined> {
  const options = { ...own, effort: task.data.effort };
  const { record } = await stint.perform({ kind: 'run', sentence, options, companion: stint.companion });
  return typeof record?.output === 'string' ? record.output : undefined;
}

/** So that what was done before a restart is not done twice. */
function adviceAfter({ data }: Task): string | undefined {
  const titles = data.steps.filter(({ by }) => by !== 'finding').map(({ title }) => title);
  const done = titles.slice(-STEPS_RECALLED).join('; ');
  return done ? `Go on from the present screen. The goal was begun earlier, with these steps: ${done}` : undefined;
}

/** Makes tasks of goals for one phone, and puts them in line. */
export class Goals {
  readonly #line: Line;
  readonly #store: ChatStore;

  constructor(line: Line, store: ChatStore) {
    this.#line = line;
    this.#store = store;
  }

  start(chat: LiveChat, { goal, effort, files = [] }: Order, place = { isNext: false }): Task {
    const task = chat.add({ kind: 'goal', goal, effort, files: files.map(({ name }) => name) }, place);
    const errand = { sentence: sentenceOf({ kind: 'run', sentence: goal }), vars: chat.vars.own, files };
    chat.keepGoal(task, errand);
    void this.#store.keepFiles(chat.id, task.id, files);
    this.#line.join({ chat, task, work: (stint) => pursue(stint, task, errand) }, place);
    return task;
  }

  /** Carries on a goal from before a restart, whose question has now been answered. */
  resume(chat: LiveChat, task: Task, answer: Addition): void {
    const work = async (stint: Stint) => {
      // The chat may have started over since, and this goal, which is listed before that, now acts after it.
      chat.noteGap('live mode was restarted');
      const errand = this.#recall(chat, task, answer);
      const files = await this.#store.files(chat.id, task.id);
      return pursue(stint, task, { ...errand, files, instructions: adviceAfter(task) });
    };
    this.#line.join({ chat, task, work });
  }

  /** Carries on a goal from before a restart, whose question a person has dealt with by hand. */
  resumeAfterHand(chat: LiveChat, task: Task, notes: string[]): void {
    task.requeue();
    task.cards.close(() => true);
    for (const note of notes) task.inbox.say(note);
    this.resume(chat, task, { text: '' });
  }

  #recall(chat: LiveChat, task: Task, answer: Addition): Worded {
    const script = chat.scripts[task.id];
    const { sentence, vars } = script?.kind === 'goal' ? script : { sentence: task.data.goal, vars: {} };
    const lost = chat.vars.lostIn(sentence, answer.vars);
    if (lost) throw new ConfigError(lostSecret(lost));
    // The answer may bring again a secret that the sentence already names.
    const goal = amended({ sentence, vars: { ...answer.vars, ...chat.vars.all, ...vars } }, [answer], chat.secrets);
    chat.vars.addSecretsOf(goal.vars);
    chat.keepGoal(task, goal);
    return goal;
  }
}
