import { tentatively } from '../../flows/store/tentative.js';
import type { Venue } from '../venue.js';
import type { LiveChat } from './chat.js';
import type { LivePhone } from './phone.js';
import { Stint } from './stint.js';
import type { Task } from './task.js';

/** A task, and what it is to do once it has its phones. */
export interface Booking {
  chat: LiveChat;
  task: Task;
  /** Beside the chat's own. */
  others?: LivePhone[];
  /** Resolves to the answer. If it throws, all that it has recorded is taken back. */
  work(own: Stint, others: Stint[]): Promise<string | undefined>;
}

interface Hooks {
  /** Once the work is over, and before the task has ended. */
  onDone(): Promise<void>;
  /** Once the task has ended, and before another can have its phones. */
  onEnd(booking: Booking): void;
}

function phonesOf({ chat, others = [] }: Booking): LivePhone[] {
  return [chat.phone, ...others];
}

/** The tasks that wait for phones. On each phone they run in order, and a task takes all of its phones at once. */
export class Line {
  readonly #venue: Venue;
  readonly #hooks: Hooks;
  #waiting: Booking[] = [];

  constructor(venue: Venue, hooks: Hooks) {
    this.#venue = venue;
    this.#hooks = hooks;
  }

  join(booking: Booking, { isNext = false } = {}): void {
    this.#waiting.splice(isNext ? 0 : this.#waiting.length, 0, booking);
    booking.task.changed();
    this.advance();
  }

  /** Starts what can start. */
  advance(): void {
    const spokenFor = new Set<LivePhone>();
    const due = this.#waiting
      .filter(({ chat, task }) => !task.hasEnded && !chat.isHeldBack(task))
      .filter((booking) => {
        const phones = phonesOf(booking);
        const isDue = phones.every((phone) => phone.isFree && !spokenFor.has(phone));
        for (const phone of phones) spokenFor.add(phone);
        return isDue;
      });
    this.#waiting = this.#waiting.filter((booking) => !booking.task.hasEnded && !due.includes(booking));
    for (const booking of due) void this.#run(booking);
  }

  async #run(booking: Booking): Promise<void> {
    const { chat, task, others = [] } = booking;
    const stintOn = (phone: LivePhone) => new Stint({ chat, task, phone }, this.#venue);
    const [own, further] = [stintOn(chat.phone), others.map(stintOn)];
    const stints = [own, ...further];
    for (const { phone } of stints) phone.task = task;
    await task.carryOut(
      () => tentatively(() => booking.work(own, further)).finally(() => this.#hooks.onDone()),
      () => {
        for (const stint of stints) stint.end();
        this.#hooks.onEnd(booking);
        for (const { phone } of stints) phone.task = undefined;
      },
    );
    this.advance();
  }
}
