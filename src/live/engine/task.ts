import { randomUUID } from 'node:crypto';
import { AgentError, messageOf } from '../../core/errors.js';
import type { GoalRecord } from '../../core/record.js';
import type { PictureMode } from '../../core/settings.js';
import { noUsage } from '../../core/usage.js';
import { hasEnded } from '../progress.js';
import type { LiveTask } from '../shapes.js';
import { Cards, outlivesRestart, type Prompt } from './cards.js';
import { Chronicle } from './chronicle.js';
import { Flag } from './flag.js';
import { Inbox } from './inbox.js';

const STOPS = { cancelled: 'It was stopped.', interrupted: 'Live mode ended while this was running.' };

export type Stop = keyof typeof STOPS;
export type TaskStart = Pick<LiveTask, 'kind' | 'goal' | 'effort'> & Partial<Pick<LiveTask, 'files'>>;

/** What a task needs of its chat. */
export interface TaskHome {
  pictures: PictureMode;
  keepPicture(jpeg: Buffer): string;
  onGoal(record: GoalRecord): void;
  mask(text: string): string;
  onChange(task: Task): void;
}

export function newTask(start: TaskStart, place: Pick<LiveTask, 'chat' | 'phone'>): LiveTask {
  const lists = { files: [], steps: [], messages: [], cards: [], notes: [] };
  const own = { id: randomUUID(), created: new Date().toISOString(), worked: 0, usage: noUsage() };
  return { ...own, ...place, status: 'queued', ...lists, ...start };
}

/** One turn of a chat, from its place in line to its end. */
export class Task {
  readonly data: LiveTask;
  readonly cards: Cards;
  readonly inbox: Inbox;
  readonly chronicle: Chronicle;
  readonly #home: TaskHome;
  readonly #running = new Flag();
  readonly #abort = new AbortController();
  readonly #waits = { person: 0, phone: 0 };
  #stop: Stop | undefined;
  #workingSince: number | undefined;

  constructor(data: LiveTask, home: TaskHome) {
    this.data = data;
    this.#home = home;
    const onChange = () => this.changed();
    this.cards = new Cards(data.cards, onChange);
    this.inbox = new Inbox(data.messages, onChange);
    this.chronicle = new Chronicle(data, { ...home, onChange });
  }

  get id(): string {
    return this.data.id;
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  get hasEnded(): boolean {
    return hasEnded(this.data);
  }

  /** Its card is a plan, or a question from before a restart, so nothing runs that would hear the answer. */
  get isDormant(): boolean {
    return this.data.status === 'waiting' && !this.#running.isUp;
  }

  get snapshot(): LiveTask {
    return structuredClone(this.data);
  }

  /** Leaves it dormant, with this card open. */
  sleepOn(prompt: Prompt): void {
    this.data.status = 'waiting';
    this.cards.leave(prompt);
  }

  /** Puts a dormant task back in line. */
  requeue(): void {
    this.data.status = 'queued';
  }

  /**
   * Does the work, which resolves to the answer, and never rejects. `onEnd` is called just before the end is told, so
   * that whoever hears of it finds the rest in order.
   */
  async carryOut(work: () => Promise<string | undefined>, onEnd?: () => void): Promise<void> {
    this.#running.raise();
    this.changed();
    const outcome = await work().then(
      (answer) => ({ status: this.chronicle.hasSkipped ? 'partial' : 'passed', answer }) as const,
      (error: unknown) => ({ status: 'failed', error: this.#present(error) }) as const,
    );
    const stop = outcome.status === 'failed' ? this.#stop : undefined;
    await this.chronicle.finish(outcome.status === 'failed' && !stop);
    this.#running.lower();
    if (stop) this.#halt(stop);
    else Object.assign(this.data, outcome);
    if (!stop) this.cards.close(() => true);
    onEnd?.();
    this.changed();
  }

  /** Resolves once it no longer runs. */
  stop(how: Stop): Promise<void> {
    if (this.hasEnded || (this.isDormant && how === 'interrupted')) return Promise.resolve();
    this.#stop ??= how;
    this.#abort.abort(new Error(STOPS[how]));
    if (!this.#running.isUp) this.#halt(how);
    this.changed();
    return this.#running.lowered;
  }

  /** Whether someone asked for its end, even if it then passed. */
  get wasStopped(): boolean {
    return this.#stop !== undefined;
  }

  /** The time that this takes does not count as worked. */
  async waitFor<T>(what: 'person' | 'phone', pending: Promise<T>): Promise<T> {
    this.#waits[what]++;
    this.changed();
    try {
      return await pending;
    } finally {
      this.#waits[what]--;
      this.changed();
    }
  }

  changed(): void {
    const { data } = this;
    if (this.#running.isUp) data.status = this.cards.open || this.#waits.person ? 'waiting' : 'working';
    const now = Math.round(performance.now());
    data.worked += now - (this.#workingSince ?? now);
    this.#workingSince = data.status === 'working' && !this.#waits.phone ? now : undefined;
    this.chronicle.update();
    this.#home.onChange(this);
  }

  /** A question or a plan outlives the server, and with it its task. */
  #halt(how: Stop): void {
    const { open } = this.cards;
    const lives = how === 'interrupted' && open && outlivesRestart(open, this.data);
    this.data.status = lives ? 'waiting' : how;
    if (!lives) this.cards.close(() => true);
  }

  #present(error: unknown): LiveTask['error'] {
    const name = error instanceof Error ? error.name : 'Error';
    const code = error instanceof AgentError ? error.code : undefined;
    return { name, code, message: this.#home.mask(messageOf(error)) };
  }
}
