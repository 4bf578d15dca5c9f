import { namesIn, usableIn } from '../several/named.js';
import type { Workflows } from '../several/workflows.js';
import type { Berth } from '../venue.js';
import type { LiveChat } from './chat.js';
import type { Goals, Order } from './goals.js';
import type { Task } from './task.js';

interface Parts {
  berths: Berth[];
  goals: Goals;
  workflows: Workflows;
}

/** Decides which phone and which task a person's words go to. */
export class Dispatcher {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Words that were accepted as a message have no `phones`, and are for those that they name and that can take a goal. */
  begin(chat: LiveChat, order: Order, place = { isNext: false }): Task {
    const { berths, goals, workflows } = this.#parts;
    const phones = order.phones ?? usableIn(order.goal, berths).filter((name) => name !== chat.phone.name);
    return (phones.length ? workflows : goals).start(chat, { ...order, phones }, place);
  }

  /** The messages that a task has not read become the next tasks. After Stop they stay where they are. */
  followUp(chat: LiveChat, task: Task): void {
    if (task.wasStopped) return;
    for (const { text, phone = chat.phone.name } of task.inbox.forward().toReversed()) {
      // A note that was left on a further phone is still about that one.
      const isPlaced = phone === chat.phone.name || this.#named(text).includes(phone);
      const order = isPlaced ? { goal: text } : { goal: `On ${phone}: ${text}`, phones: [phone] };
      this.begin(chat, { ...order, effort: task.data.effort }, { isNext: true });
    }
  }

  /** The phone is handed back while no task runs. That settles a question from before a restart, as it would any other. */
  carryOn(chat: LiveChat, texts: string[]): void {
    const last = chat.tasks.findLast(({ data }) => data.kind !== 'manual');
    if (last?.isDormant && last.data.kind === 'goal') this.#parts.goals.resumeAfterHand(chat, last, texts);
    else for (const goal of texts) this.begin(chat, { goal });
  }

  /** In a workflow, a message that names one phone is for the step there. Any other is for whichever reads it first. */
  addressee(task: Task, text: string): string | undefined {
    const [phone, another] = task.data.kind === 'workflow' ? this.#named(text) : [];
    return another ? undefined : phone;
  }

  #named(text: string): string[] {
    const names = this.#parts.berths.map(({ name }) => name);
    return namesIn(text, names);
  }
}
