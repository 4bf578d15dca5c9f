import type { Deed, Gesture } from '../../agent/companion/companion.js';
import { Hand } from '../../agent/companion/hand.js';
import { CrashError, DeviceError } from '../../core/errors.js';
import type { Region } from '../../core/moment.js';
import { Serial } from '../../core/serial.js';
import { quote } from '../../core/text.js';
import { Refusal } from '../../drive/refusal.js';
import { RequestError } from '../live.js';
import type { Card } from '../shapes.js';
import type { LiveChat } from './chat.js';
import { ManualTask } from './manual.js';
import type { LivePhone } from './phone.js';

interface Parts {
  region: Region;
  /** Aborts when live mode ends. */
  signal: AbortSignal;
  /** The phone is handed back while no task runs, with these words. */
  carryOn(chat: LiveChat, texts: string[]): void;
  /** The phone is free for tasks again. */
  onFree(): void;
}

/** One stay of a person at the phone. */
interface Stay {
  /** It is another phone's where the stay began in a workflow. */
  chat: LiveChat;
  chatOf: () => LiveChat;
  manual?: ManualTask;
}

/** By taking over, a person deals with these themselves. */
function isResolvedByHand({ kind }: Card): boolean {
  return kind === 'question' || kind === 'sign-in' || kind === 'stuck' || kind === 'frozen';
}

/** A person at one phone: taking over, their gestures, and handing back. Each waits for those before it. */
export class Takeover {
  readonly #phone: LivePhone;
  readonly #parts: Parts;
  readonly #hand: Hand;
  readonly #serial = new Serial();
  #stay: Stay | undefined;

  constructor(phone: LivePhone, parts: Parts) {
    this.#phone = phone;
    this.#parts = parts;
    this.#hand = new Hand(phone.berth.mask, parts.region);
  }

  begin(chatOf: () => LiveChat): Promise<void> {
    return this.#serial.run(async () => {
      if (this.#stay) return;
      this.#expectNoApproval();
      const chat = chatOf();
      // It is noted at once, so that the deletion of its chat finds it.
      this.#stay = { chat, chatOf };
      await this.#seize();
      try {
        await this.#settleIn(chat);
      } catch (error) {
        this.#leave();
        throw error;
      }
    });
  }

  gesture(gesture: Gesture): Promise<void> {
    return this.#serial.run(async () => {
      if (this.#stay) return this.#note(await this.#do(gesture));
      if (gesture.do !== 'launch') throw this.#notTaken();
      this.#expectNoApproval();
      await this.#seize();
      try {
        if (!this.#phone.task) await this.#phone.connect();
        this.#note(await this.#do(gesture));
      } finally {
        this.#leave();
      }
    });
  }

  /** The note goes to the task that runs, or else becomes one. If `check` throws, the person keeps the phone. */
  end(note: string | undefined, check: (chat: LiveChat) => void): Promise<void> {
    return this.#serial.run(async () => {
      const stay = this.#stay;
      if (!stay) throw this.#notTaken();
      const { chat, manual } = stay;
      check(chat);
      const unread = (await manual?.end()) ?? [];
      this.#parts.signal.throwIfAborted();
      this.#deliver(stay, note ? [...unread, note] : unread);
      this.#leave();
    });
  }

  /** Gives the phone back if the person has it in this chat, which is being deleted. */
  async leave(chat: LiveChat): Promise<void> {
    if (this.#stay?.chat !== chat) return;
    await this.#serial.run(async () => {
      if (this.#stay?.chat !== chat) return;
      await this.#stay.manual?.end();
      this.#leave();
    });
  }

  /** Resolves once no gesture is under way. */
  idle(): Promise<void> {
    return this.#serial.idle();
  }

  async #seize(): Promise<void> {
    await this.#phone.helm.take();
    this.#parts.signal.throwIfAborted();
    this.#phone.changed();
  }

  async #settleIn(chat: LiveChat): Promise<void> {
    const { task, helm, name } = this.#phone;
    void task?.waitFor('person', helm.returned);
    task?.cards.close((card) => card.phone === name && isResolvedByHand(card));
    await (task ? this.#phone.idle() : chat.prepare(this.#phone));
  }

  #deliver({ chat, chatOf }: Stay, texts: string[]): void {
    const { task, name } = this.#phone;
    if (task && !task.wasStopped) for (const text of texts) task.inbox.say(text, name);
    else if (chat.phone === this.#phone) this.#parts.carryOn(chat, texts);
    else if (texts.length) this.#parts.carryOn(chatOf(), texts);
  }

  #leave(): void {
    this.#stay = undefined;
    this.#phone.helm.giveBack();
    this.#phone.changed();
    this.#parts.onFree();
  }

  #do(gesture: Gesture): Promise<Deed> {
    const phone = this.#phone;
    return phone.use(async (device) => {
      try {
        return await this.#hand.do(device, gesture, this.#parts.signal);
      } catch (error) {
        phone.secrets.maskError(error);
        if (error instanceof Refusal) throw new RequestError('conflict', `${error.message}.`);
        if (error instanceof CrashError) phone.feed.keepCrash(error);
        if (error instanceof DeviceError) await phone.probe();
        phone.custody.spoil('a gesture failed half-way');
        throw error;
      }
    });
  }

  #note(deed: Deed): void {
    const [phone, stay] = [this.#phone, this.#stay];
    const { task } = phone;
    if (task) {
      task.inbox.tell({ did: deed }, phone.name);
      return task.chronicle.addDeed(deed, phone);
    }
    if (!stay) return phone.custody.spoil('an app was launched in between');
    if (stay.chat.phone !== phone) return phone.custody.spoil('a person acted on another phone in between');
    if (!stay.manual?.isOpen) stay.manual = new ManualTask(stay.chat);
    stay.manual.add(deed, phone);
  }

  /** The step that waits for it is in progress, and a yes must not come after the person has done it themselves. */
  #expectNoApproval(): void {
    if (this.#phone.task?.cards.openOn(this.#phone.name)?.kind !== 'approval') return;
    throw new RequestError('conflict', 'A step is waiting for an approval. Answer that, or stop the task, first.');
  }

  #notTaken(): RequestError {
    return new RequestError('conflict', `Nobody has taken over the phone ${quote(this.#phone.name)}. Take over first.`);
  }
}
