import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { RequestError } from '../live.js';
import { blankChat, LiveChat, type Lodging } from './chat.js';
import type { LivePhone } from './phone.js';
import { restored } from './restore.js';
import type { Task } from './task.js';

/** The phones, chats and tasks that a request can name. */
export class Registry {
  readonly #lodging: Lodging;
  readonly #chats = new Map<string, LiveChat>();

  constructor(lodging: Lodging) {
    this.#lodging = lodging;
    for (const stored of lodging.store.load()) this.#chats.set(stored.chat.id, new LiveChat(restored(stored), lodging));
  }

  get phones(): LivePhone[] {
    return [...this.#lodging.phones.values()];
  }

  /** Newest first. */
  get chats(): LiveChat[] {
    return [...this.#chats.values()].toReversed();
  }

  /** Without a name, the first that is not view-only. */
  phone(name: string | undefined, field = 'phone'): LivePhone {
    const { phones } = this;
    const phone =
      name === undefined ? (phones.find(({ berth }) => !berth.viewOnly) ?? phones[0]) : this.#lodging.phones.get(name);
    if (phone) return phone;
    if (name === undefined) throw new RequestError('conflict', 'The project has no phone. Add one to devicePool.');
    const names = phones.map((each) => each.name);
    const known = `The phones are ${names.map(quote).join(', ')}.`;
    throw new RequestError('unknown', `There is no phone ${quote(name)}.${didYouMean(name, names)} ${known}`, field);
  }

  chat(id: string): LiveChat {
    const chat = this.#chats.get(id);
    if (!chat) throw new RequestError('unknown', `There is no chat ${quote(id)}. It may have been deleted.`, 'chat');
    return chat;
  }

  /** A chat that a request names together with a phone. */
  chatOn(id: string, phone: string | undefined): LiveChat {
    const chat = this.chat(id);
    if (phone === undefined || chat.phone === this.phone(phone)) return chat;
    const message = `That chat belongs to the phone ${quote(chat.phone.name)}. Open another for ${quote(phone)}.`;
    throw new RequestError('invalid', message, 'chat');
  }

  task(id: string): { chat: LiveChat; task: Task } {
    for (const chat of this.#chats.values()) {
      const task = chat.tasks.find((each) => each.id === id);
      if (task) return { chat, task };
    }
    throw new RequestError('unknown', `There is no task ${quote(id)}. Its chat may have been deleted.`, 'task');
  }

  /** It is neither listed nor stored until it is admitted, so that a bad request leaves no empty chat. */
  draftChat(phone: LivePhone): LiveChat {
    return new LiveChat({ chat: blankChat(phone.name) }, this.#lodging);
  }

  admit(chat: LiveChat): LiveChat {
    if (this.#chats.has(chat.id)) return chat;
    this.#chats.set(chat.id, chat);
    chat.changed();
    return chat;
  }

  forget(chat: LiveChat): void {
    this.#chats.delete(chat.id);
  }
}
