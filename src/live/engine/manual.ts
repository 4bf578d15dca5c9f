import type { Deed } from '../../agent/companion/companion.js';
import { newGoalRecord, type GoalRecord, type StepRecord } from '../../core/record.js';
import type { Script } from '../store/store.js';
import type { LiveChat } from './chat.js';
import { Flag } from './flag.js';
import type { LivePhone } from './phone.js';
import type { Task } from './task.js';

const TITLE = 'Steps by hand';

/** What a person does between two goals, as a task of the chat. */
export class ManualTask {
  readonly #chat: LiveChat;
  readonly #task: Task;
  readonly #record: GoalRecord;
  readonly #script: Extract<Script, { kind: 'manual' }> = { kind: 'manual', deeds: [], vars: {}, secrets: [] };
  readonly #open = new Flag();
  readonly #ended: Promise<void>;

  constructor(chat: LiveChat) {
    this.#chat = chat;
    const task = (this.#task = chat.add({ kind: 'manual', goal: TITLE }, { isNext: true }));
    this.#record = { ...newGoalRecord(TITLE, 'step'), status: 'passed', source: 'scripted', start: this.#now };
    chat.goals.push(this.#record);
    chat.scripts[task.id] = this.#script;
    this.#open.raise();
    task.signal.addEventListener('abort', () => this.#open.lower());
    this.#ended = task.carryOut(() => task.waitFor('person', this.#open.lowered).then(() => undefined));
  }

  get isOpen(): boolean {
    return this.#open.isUp;
  }

  add(deed: Deed, phone: LivePhone): void {
    const { title, effect, move, written, vars = {} } = deed;
    const [record, script, start] = [this.#record, this.#script, this.#now];
    const step: StepRecord = { title, effect, action: move.action.do, source: 'scripted', start, duration: 0 };
    record.steps.push(step);
    record.duration = start - (record.start ?? start);
    script.deeds.push({ title, action: written });
    script.secrets = [...new Set([...script.secrets, ...Object.keys(vars)])];
    this.#chat.vars.add(vars);
    this.#chat.logbook.keepVars(this.#task.id, vars);
    this.#chat.noteActOn(phone);
    this.#task.chronicle.addDeed(deed, phone, step);
  }

  /** Resolves to the messages that were sent to it, which no agent was there to read. */
  async end(): Promise<string[]> {
    this.#open.lower();
    await this.#ended;
    const unread = this.#task.wasStopped ? [] : this.#task.inbox.forward().map(({ text }) => text);
    if (unread.length) this.#task.changed();
    return unread;
  }

  get #now(): number {
    return Math.round(performance.now() - this.#chat.commons.origin);
  }
}
