import type { Companion } from '../../agent/companion/companion.js';
import { GoalRunner, type Call } from '../../agent/runner.js';
import type { Device } from '../../bridge/device.js';
import { abortable } from '../../core/abort.js';
import { DeviceError } from '../../core/errors.js';
import type { Listener } from '../../core/listener.js';
import type { GoalRecord } from '../../core/record.js';
import { quote } from '../../core/text.js';
import type { Venue } from '../venue.js';
import { approvalsOf } from './approvals.js';
import type { LiveChat } from './chat.js';
import { isStep } from './chronicle.js';
import { companionOf } from './companion.js';
import type { LivePhone } from './phone.js';
import type { Task } from './task.js';

export interface Assignment {
  chat: LiveChat;
  task: Task;
  phone: LivePhone;
}

export interface Performed {
  /** With true private values, so it is for code. What may be shown is the record's `output`. */
  result: unknown;
  record: GoalRecord | undefined;
}

/** One task's time on one phone. The agent has the phone while it acts, and leaves it to others while it waits. */
export class Stint {
  readonly phone: LivePhone;
  readonly companion: Companion;
  readonly #chat: LiveChat;
  readonly #task: Task;
  readonly #runner: GoalRunner;
  readonly #records: GoalRecord[] = [];
  readonly #abort = new AbortController();
  readonly #signal: AbortSignal;
  #device: Promise<Device> | undefined;
  #openSteps = 0;
  #openWaits = 0;

  constructor({ chat, task, phone }: Assignment, { around, flows }: Venue) {
    this.phone = phone;
    this.#chat = chat;
    this.#task = task;
    this.#signal = AbortSignal.any([task.signal, this.#abort.signal]);
    this.companion = companionOf({ chat, task, phone: phone.name, aside: (work) => this.#aside(work) });
    const own = {
      device: () => this.ready(),
      phoneName: phone.name,
      mask: phone.berth.mask,
      memory: chat.memory,
      pupil: chat.pupil,
      approvals: approvalsOf(around.approvals, { cards: task.cards, phone: phone.name }, chat.approvedApps),
      flows: { ...flows, book: chat.book },
      signal: this.#signal,
      // A step is never cut in two, even where it waits for a healer or an approval.
      hold: <T>(work: () => Promise<T>) => (this.#openSteps ? this.#wait(work) : this.#aside(work)),
    };
    this.#runner = new GoalRunner({ ...around, ...own }, chat.commons);
  }

  /** Starts the phone, if no goal has. */
  ready(): Promise<Device> {
    const prepare = () => this.#task.waitFor('phone', this.#chat.prepare(this.phone));
    return abortable(this.#signal, () => (this.#device ??= prepare()));
  }

  /** Ends its goal, and not the task. */
  abort(reason: Error): void {
    this.#abort.abort(reason);
  }

  /** Runs one call as a spec would, with its steps shown in the task. Without a `companion`, nobody is asked or heard. */
  async perform(call: Omit<Call, 'listener'>): Promise<Performed> {
    const { helm, feed } = this.phone;
    const known = this.#records.length;
    await helm.grip(this.#signal);
    await feed.claim();
    feed.takeCrash();
    try {
      const result = await this.#runner.perform({ ...call, listener: this.#listener() });
      return { result, record: this.#records[known] };
    } catch (error) {
      if (error instanceof DeviceError && !this.#task.signal.aborted) await this.phone.probe();
      throw error;
    } finally {
      feed.unclaim();
      helm.letGo();
    }
  }

  /** Notes who leaves the app as it is. Call it once the task has ended. */
  end(): void {
    const { custody, name } = this.phone;
    const hasDeeds = this.#task.inbox.hasDeedsOn(name);
    if (!hasDeeds && !this.#records.some(({ steps }) => steps.length)) return;
    this.#chat.noteActOn(this.phone);
    // No route has these deeds, though a later step on another phone may have passed because of them.
    if (hasDeeds && this.#task.data.kind === 'workflow')
      this.#chat.noteGap(`a person acted on the phone ${quote(name)} after its last step`);
    if (this.#task.data.status !== 'passed')
      custody.spoil('a goal that did not pass has acted on the phone in between');
    else if (hasDeeds) custody.spoil('a person acted on the phone as a goal ended');
  }

  #listener(): Listener {
    const told = this.#task.chronicle.listenerOn(this.phone);
    return {
      ...told,
      goal: (record, work) => {
        this.#records.push(record);
        return told.goal(record, work);
      },
      get wantsPictures() {
        return told.wantsPictures;
      },
      entry: (entry, work) => {
        if (!isStep(entry)) return told.entry(entry, work);
        this.#openSteps++;
        return told.entry(entry, work).finally(() => this.#openSteps--);
      },
    };
  }

  /** Waits with the phone free for a person, and then for as long as they have it. */
  #aside<T>(work: () => Promise<T>): Promise<T> {
    const { helm } = this.phone;
    return this.#wait(async () => {
      // The work starts first, so that a take-over finds the card that it is to close.
      const pending = work();
      helm.letGo();
      try {
        return await pending;
      } finally {
        await helm.grip(this.#signal);
      }
    });
  }

  /** Waits with the phone free for the feed. */
  async #wait<T>(work: () => Promise<T>): Promise<T> {
    const { feed } = this.phone;
    if (this.#openWaits++ === 0) feed.unclaim();
    const result = await work().finally(async () => {
      if (--this.#openWaits === 0) await feed.claim();
    });
    const crash = feed.takeCrash();
    if (crash) throw crash;
    return result;
  }
}
