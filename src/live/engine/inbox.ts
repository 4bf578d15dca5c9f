import { randomUUID } from 'node:crypto';
import type { Addition, News } from '../../agent/companion/companion.js';
import type { Message } from '../shapes.js';

/** With a `phone` it is only for the goal there, as a deed is where it was done. */
type Item = ({ message: Message } | { news: News }) & { phone?: string };

export interface Unread {
  text: string;
  /** The one that it was for, if that was said. */
  phone: string | undefined;
}

/** What a person has said to a task or done in it, in order, until the agent checks in. */
export class Inbox {
  readonly #messages: Message[];
  readonly #onChange: () => void;
  #items: Item[];

  constructor(messages: Message[], onChange: () => void) {
    this.#messages = messages;
    this.#onChange = onChange;
    this.#items = messages.filter(({ status }) => status === 'waiting').map((message) => ({ message }));
  }

  say(text: string, phone?: string): void {
    const message: Message = { id: randomUUID(), text, at: new Date().toISOString(), status: 'waiting' };
    this.#messages.push(message);
    this.#items.push({ message, phone });
    this.#onChange();
  }

  tell(news: News, phone?: string): void {
    this.#items.push({ news, phone });
  }

  hasDeedsOn(phone: string): boolean {
    return this.#items.some((item) => 'news' in item && 'did' in item.news && item.phone === phone);
  }

  /** Without a `phone`, what is for any of them. `wordsOf` gives a message the vars that it names. */
  read(phone: string | undefined, wordsOf: (text: string) => Addition): News[] {
    const isDue = (item: Item) => phone === undefined || (item.phone ?? phone) === phone;
    const due = this.#items.filter(isDue);
    this.#items = this.#items.filter((item) => !isDue(item));
    for (const item of due) if ('message' in item) item.message.status = 'read';
    if (due.length) this.#onChange();
    return due.map((item) => ('message' in item ? { said: wordsOf(item.message.text) } : item.news));
  }

  /** Takes out the messages that were never read. */
  forward(): Unread[] {
    const unread = this.#messages.filter(({ status }) => status === 'waiting');
    for (const message of unread) this.#messages.splice(this.#messages.indexOf(message), 1);
    return this.#items
      .splice(0)
      .flatMap((item) => ('message' in item ? { text: item.message.text, phone: item.phone } : []));
  }
}
