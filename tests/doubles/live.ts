import { RequestError, type Live } from '../../dist/live/live.js';
import type { Card, Chat, LiveEvent, LiveTask, Overview } from '../../dist/live/shapes.js';

const AT = '2026-01-02T03:04:05.000Z';
const USAGE = { calls: 2, inputTokens: 900, outputTokens: 80, cost: 0.0021, steps: 1 };

export const JPEG = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 1, 2, 3]);

export function cardOf(card: Partial<Card>): Card {
  return { kind: 'question', id: 'k1', at: AT, text: 'Which mug?', status: 'open', ...card } as Card;
}

/** An engine with one phone, the chat "c1" and its task "t1". It notes what it is asked, and a test moves the task. */
export class LiveDouble implements Live {
  readonly calls: [method: string, ...args: unknown[]][] = [];
  readonly listeners = new Set<(event: LiveEvent) => void>();
  current: LiveTask = {
    id: 't1',
    chat: 'c1',
    phone: 'pixel',
    kind: 'goal',
    goal: 'Open the cart',
    files: [],
    created: AT,
    status: 'working',
    steps: [{ title: 'Tap link "Cart"', by: 'model', at: AT, phone: 'pixel', effect: 'heading "Cart" appeared' }],
    messages: [],
    cards: [],
    notes: [],
    worked: 1200,
    usage: USAGE,
  };

  emit(event: LiveEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  change(changes: Partial<LiveTask>): void {
    this.current = { ...this.current, ...changes };
    this.emit({ type: 'task', task: this.current });
  }

  overview = (): Overview => ({
    project: 'shop',
    phones: [{ name: 'pixel', platform: 'android', viewOnly: false, status: 'ready' }],
    limits: { dollars: 1 },
  });

  subscribe = (listener: (event: LiveEvent) => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  chats = () => [
    { id: 'c1', phone: 'pixel', title: 'Cart', created: AT, updated: AT, needsAnswer: false, usage: USAGE },
  ];

  chat = (): Chat => ({ ...this.chats()[0]!, tasks: [this.current] });

  task = (id: string): LiveTask => {
    if (id !== this.current.id) throw new RequestError('unknown', `There is no task "${id}".`, 'id');
    return this.current;
  };

  openChat: Live['openChat'] = this.#noted('openChat', () => this.chat());
  deleteChat: Live['deleteChat'] = this.#noted('deleteChat', () => {});
  startOver: Live['startOver'] = this.#noted('startOver', () => this.current);
  picture: Live['picture'] = this.#noted('picture', () => JPEG);
  replay: Live['replay'] = this.#noted('replay', () => '<!doctype html><title>Replay</title>');
  draft: Live['draft'] = this.#noted('draft', () => ({
    file: 'cart.spec.ts',
    title: 'Cart',
    code: 'test()',
    env: [],
    problems: [],
  }));
  save: Live['save'] = this.#noted('save', () => ({
    spec: 'e2e/cart.spec.ts',
    code: 'test()',
    flows: [],
    env: [],
    command: 'npx playwright test',
  }));
  start: Live['start'] = this.#noted('start', () => this.current);
  steer: Live['steer'] = this.#noted('steer', () => this.current);
  answer: Live['answer'] = this.#noted('answer', () => this.current);
  cancel: Live['cancel'] = this.#noted('cancel', () => (this.change({ status: 'cancelled' }), this.current));
  connect: Live['connect'] = this.#noted('connect', () => {});
  release: Live['release'] = this.#noted('release', () => {});
  screen: Live['screen'] = this.#noted('screen', () => JPEG);
  takeOver: Live['takeOver'] = this.#noted('takeOver', () => {});
  gesture: Live['gesture'] = this.#noted('gesture', () => {});
  handBack: Live['handBack'] = this.#noted('handBack', () => {});
  resume = () => void this.calls.push(['resume']);
  close = async () => {};

  #noted<Result>(method: string, result: () => Result) {
    return async (...args: unknown[]) => {
      this.calls.push([method, ...args]);
      return result();
    };
  }
}
