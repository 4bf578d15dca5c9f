import type { Companion } from '../../agent/companion/companion.js';
import type { LiveChat } from './chat.js';
import type { Task } from './task.js';

const LOCKED = 'The phone is locked. Unlock it, and the agent goes on.';

interface Parts {
  chat: LiveChat;
  task: Task;
  phone: string;
  /** Waits with the phone free, and then for as long as a person has it. */
  aside: <T>(work: () => Promise<T>) => Promise<T>;
}

/** The person at the page, as a goal on one phone knows them. */
export function companionOf({ chat, task, phone, aside }: Parts): Companion {
  const { cards, inbox } = task;
  return {
    earlier: chat.before(task),
    async checkIn() {
      await aside(async () => {});
      return inbox.read(phone, (text) => chat.vars.wordsOf(text));
    },
    async ask(question, signal) {
      await aside(() => cards.ask({ ...question, phone, text: chat.secrets.mask(question.text) }, signal));
    },
    async advise({ kind, text }, signal) {
      const answer = await aside(() => cards.ask({ kind, phone, text: chat.secrets.mask(text) }, signal));
      return answer && 'choice' in answer && answer.choice === 'skip' ? 'skip' : 'again';
    },
    whileLocked: (unlocked) => aside(() => cards.tell({ kind: 'locked', phone, text: LOCKED }, unlocked)),
    onAmended(goal) {
      chat.vars.addSecretsOf(goal.vars);
      if (task.data.kind === 'goal') chat.keepGoal(task, goal);
      task.changed();
    },
  };
}
