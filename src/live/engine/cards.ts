import { randomUUID } from 'node:crypto';
import { abortable } from '../../core/abort.js';
import { quote } from '../../core/text.js';
import { RequestError, type Answer } from '../live.js';
import { openCard } from '../progress.js';
import type { Card, LiveTask } from '../shapes.js';

type Without<Each, Key extends PropertyKey> = Each extends unknown ? Omit<Each, Key> : never;

/** A card before it is shown. */
export type Prompt = Without<Card, 'id' | 'at' | 'status' | 'answer'>;

const NOT_OPEN: Record<Exclude<Card['status'], 'open'>, string> = {
  answered: 'That card has been answered already.',
  expired: 'That approval has expired, so the step was not done. Send the goal again to be asked anew.',
  closed: 'That card has closed, and needs no answer any more.',
};

/** Only these can still be answered after a restart. */
export function outlivesRestart({ kind }: Card, task: Pick<LiveTask, 'kind'>): boolean {
  return kind === 'plan' || (task.kind === 'goal' && (kind === 'question' || kind === 'sign-in'));
}

/** One task's cards, and who waits for their answers. */
export class Cards {
  readonly #all: Card[];
  readonly #onChange: () => void;
  readonly #waiters = new Map<Card, (answer: Answer | undefined) => void>();

  constructor(all: Card[], onChange: () => void) {
    this.#all = all;
    this.#onChange = onChange;
  }

  get open(): Card | undefined {
    return openCard({ cards: this.#all });
  }

  openOn(phone: string): Card | undefined {
    return this.#all.find((card) => card.status === 'open' && card.phone === phone);
  }

  /** Shows a card for whose answer nothing waits. */
  leave(prompt: Prompt): void {
    this.#show(prompt, () => {});
  }

  /** The card stays open if the signal aborts. It resolves to undefined once the card has closed or expired. */
  async ask(prompt: Prompt, signal: AbortSignal): Promise<Answer | undefined> {
    signal.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    const answer = new Promise<Answer | undefined>((resolve) => {
      const card = this.#show(prompt, resolve);
      if (card.kind === 'approval')
        timer = setTimeout(() => this.#end(card, 'expired'), Date.parse(card.expires) - Date.now());
    });
    return abortable(signal, () => answer).finally(() => clearTimeout(timer));
  }

  /** Shows a card that takes no answer, for as long as `pending` is. */
  async tell(prompt: Prompt, pending: Promise<void>): Promise<void> {
    const card = this.#show(prompt, () => {});
    await pending.finally(() => this.#end(card, 'closed'));
  }

  /** The card that an answer is for, or else why none can be given. */
  awaiting(id: string | undefined): Card {
    const card = id === undefined ? (this.open ?? this.#all.at(-1)) : this.#all.find((each) => each.id === id);
    if (!card && id !== undefined) throw new RequestError('unknown', `The task has no card ${quote(id)}.`, 'card');
    if (!card) throw new RequestError('conflict', 'The task has asked nothing, so it takes no answer.');
    if (card.status !== 'open') throw new RequestError('conflict', NOT_OPEN[card.status]);
    return card;
  }

  /** `words` are what the card shows of the answer. */
  answer(card: Card, answer: Answer, words: string): void {
    card.answer = words;
    this.#end(card, 'answered', answer);
  }

  close(which: (card: Card) => boolean): void {
    for (const card of this.#all.filter(which)) this.#end(card, 'closed');
  }

  #show(prompt: Prompt, waiter: (answer: Answer | undefined) => void): Card {
    const card: Card = { ...prompt, id: randomUUID(), at: new Date().toISOString(), status: 'open' };
    this.#all.push(card);
    this.#waiters.set(card, waiter);
    this.#onChange();
    return card;
  }

  #end(card: Card, status: Card['status'], answer?: Answer): void {
    if (card.status !== 'open') return;
    card.status = status;
    this.#waiters.get(card)?.(answer);
    this.#waiters.delete(card);
    this.#onChange();
  }
}
