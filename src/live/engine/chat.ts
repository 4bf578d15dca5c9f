import { randomUUID } from 'node:crypto';
import { Commons } from '../../agent/commons.js';
import type { Earlier, Worded } from '../../agent/companion/companion.js';
import { Pupil } from '../../agent/context/pupil.js';
import { rootOf, Memory } from '../../agent/memory.js';
import type { Device } from '../../bridge/device.js';
import type { GoalRecord } from '../../core/record.js';
import { Secrets } from '../../core/secrets.js';
import { quote, shorten } from '../../core/text.js';
import { noUsage } from '../../core/usage.js';
import { placeholdersIn } from '../../core/vars.js';
import { FlowBook } from '../../flows/store/book.js';
import { RequestError } from '../live.js';
import { sinceReset } from '../progress.js';
import { Logbook } from '../save/logbook.js';
import type { Chat, ChatSummary, LiveEvent, LiveTask } from '../shapes.js';
import { CHAT_VERSION, type ChatStore, type Script, type StoredChat } from '../store/store.js';
import type { Venue } from '../venue.js';
import { ChatVars } from './chat-vars.js';
import { earlierTurns } from './earlier.js';
import type { LivePhone } from './phone.js';
import { newTask, Task, type TaskStart } from './task.js';
import { totalOf } from './usage.js';

const UNTITLED = 'New chat';
const LONGEST_TITLE = 80;

/** What all chats have. */
export interface Lodging {
  venue: Venue;
  store: ChatStore;
  phones: ReadonlyMap<string, LivePhone>;
  emit: (event: LiveEvent) => void;
}

function isOpenWorkflow({ data, hasEnded }: Task): boolean {
  return data.kind === 'workflow' && !hasEnded;
}

export function blankChat(phone: string): Chat {
  const created = new Date().toISOString();
  const empty = { title: UNTITLED, needsAnswer: false, usage: noUsage(), tasks: [] };
  return { id: randomUUID(), phone, created, updated: created, ...empty };
}

/** Its own, unless it has only made plans, and those on which it has taken a step since the app was last reset. */
function phonesInUse({ phone, tasks }: Chat): string[] {
  if (tasks.every(({ kind, steps }) => kind === 'workflow' && steps.length === 0)) return [];
  return [phone, ...sinceReset(tasks).flatMap(({ steps }) => steps.map((step) => step.phone))];
}

/** A test in the making: its tasks, with a test's limits, record, memory and flows. */
export class LiveChat {
  readonly id: string;
  /** In the order in which they run. */
  readonly tasks: Task[];
  /** By the task's id. */
  readonly scripts: Record<string, Script>;
  readonly vars: ChatVars;
  readonly commons: Commons;
  readonly memory: Memory;
  /** Holds what the goals that passed have recorded. Only saving writes any of it. */
  readonly book: FlowBook;
  readonly pupil: Pupil | undefined;
  readonly approvedApps: Set<string>;
  /** Each with the id of its task. */
  readonly goals: (GoalRecord & { task?: string })[];
  readonly logbook: Logbook;
  readonly #lodging: Lodging;
  readonly #head: Pick<Chat, 'phone' | 'created' | 'updated'>;
  /** The phones whose app it has reset, or leaves as it is. */
  readonly #prepared: Set<string>;
  #gap: string | undefined;
  #isDeleted = false;

  constructor({ chat, record, scripts, kept }: Pick<StoredChat, 'chat'> & Partial<StoredChat>, lodging: Lodging) {
    const { around, flows, pause } = lodging.venue;
    const isResumed = chat.tasks.length > 0;
    this.id = chat.id;
    this.#lodging = lodging;
    this.#head = { phone: chat.phone, created: chat.created, updated: chat.updated };
    this.tasks = chat.tasks.map((data) => this.#taskOf(data));
    this.scripts = { ...scripts };
    this.vars = new ChatVars(around.vars, kept);
    this.approvedApps = new Set(kept?.approved);
    this.goals = [...(record?.goals ?? [])];
    this.commons = (pause?.commons.aside() ?? new Commons({ ...around.limits, owner: 'chat' })).after(record);
    this.memory = pause?.memory ?? new Memory();
    this.book = new FlowBook(flows.book);
    this.logbook = new Logbook(this.book);
    const appNotes = around.context?.appNotes;
    this.pupil = appNotes ? new Pupil(appNotes, this) : undefined;
    this.#prepared = new Set(pause ? lodging.phones.keys() : isResumed ? phonesInUse(chat) : []);
    this.#gap = isResumed ? 'live mode was restarted' : undefined;
  }

  /** It may have left the pool since the chat was stored. */
  get phone(): LivePhone {
    const phone = this.#lodging.phones.get(this.#head.phone);
    if (phone) return phone;
    throw new RequestError('conflict', `The chat's phone ${quote(this.#head.phone)} is gone. Open a chat on another.`);
  }

  get secrets(): Secrets {
    return this.#lodging.phones.get(this.#head.phone)?.secrets ?? new Secrets();
  }

  /**
   * Why the tasks that passed since the app was last reset might not follow one another in a spec, as a clause.
   * Undefined while the history is unbroken, and then `book` has their routes.
   */
  get gap(): string | undefined {
    return this.#gap;
  }

  get summary(): ChatSummary {
    const tasks = this.tasks.map(({ data }) => data);
    const first = tasks.find(({ kind }) => kind === 'goal' || kind === 'workflow');
    return {
      id: this.id,
      ...this.#head,
      title: first ? shorten(first.goal.replace(/\s+/g, ' '), LONGEST_TITLE) : UNTITLED,
      needsAnswer: this.tasks.some(({ cards }) => cards.open),
      usage: totalOf(tasks.map(({ usage }) => usage)),
    };
  }

  /** It is not a copy. */
  get stored(): StoredChat {
    const chat = { ...this.summary, tasks: this.tasks.map(({ data }) => data) };
    const record = { ...this.commons.record, usage: chat.usage, goals: this.goals };
    const kept = { ...this.vars.written, approved: [...this.approvedApps] };
    return { version: CHAT_VERSION, chat, record, scripts: this.scripts, kept };
  }

  /** One that `isNext` goes before those that are in line. Nobody hears of it before its first change. */
  add(start: TaskStart, { isNext = false } = {}): Task {
    const task = this.#taskOf(newTask(start, { chat: this.id, phone: this.#head.phone }));
    const queued = isNext ? this.tasks.findIndex((each) => each.data.status === 'queued' || isOpenWorkflow(each)) : -1;
    this.tasks.splice(queued === -1 ? this.tasks.length : queued, 0, task);
    this.logbook.open(task.id);
    return task;
  }

  /** Notes what a spec would have to say to run the task. */
  keepGoal(task: Task, { sentence, vars }: Worded): void {
    const named = placeholdersIn(sentence);
    const isOwn = (name: string) => named.includes(name) && !Object.hasOwn(this.memory.values, rootOf(name));
    const own = Object.entries(vars).filter(([name]) => isOwn(name));
    this.logbook.keepVars(task.id, vars);
    this.scripts[task.id] = { kind: 'goal', sentence, ...this.vars.write(Object.fromEntries(own)) };
  }

  goalsOf(task: string): GoalRecord[] {
    return this.goals.filter((goal) => goal.task === task);
  }

  /** A workflow keeps its place in the chat while its plan is made and answered, though it is in no line. */
  isHeldBack(task: Task): boolean {
    return this.tasks.slice(0, this.tasks.indexOf(task)).some(isOpenWorkflow);
  }

  before(task: Task): Earlier[] {
    const ended = this.tasks.slice(0, this.tasks.indexOf(task)).filter(({ hasEnded }) => hasEnded);
    return earlierTurns(
      ended.map(({ data }) => data),
      this.scripts,
    );
  }

  /** Gets a phone ready for one of its tasks. Before the first, the app is reset. */
  async prepare(phone: LivePhone): Promise<Device> {
    if (!this.#prepared.has(phone.name) && !phone.berth.viewOnly) return this.#reset(phone);
    const device = await phone.connect();
    this.#gap ??= phone.custody.gapBefore(this.id);
    return device;
  }

  /** The app is now as this chat has left it. */
  noteActOn({ custody }: LivePhone): void {
    this.#gap ??= custody.gapBefore(this.id);
    custody.pass(this.id);
  }

  /** `why` is a clause. */
  noteGap(why: string): void {
    this.#gap ??= why;
  }

  /** Resets the app, from where the history is unbroken again. */
  async startOver(): Promise<void> {
    this.#prepared.clear();
    await this.#reset(this.phone);
    this.#gap = undefined;
  }

  /** Tells of a change, and stores it. */
  changed(task?: Task): void {
    if (task?.data.status === 'passed') this.logbook.notePassed(task.id, this.goalsOf(task.id), this.#gap);
    if (this.#isDeleted) return;
    const { store, emit } = this.#lodging;
    this.#head.updated = new Date().toISOString();
    const { stored, summary } = this;
    void store.write(stored);
    emit({ type: 'chat', chat: summary });
    if (task) emit({ type: 'task', task: task.snapshot });
  }

  async delete(): Promise<void> {
    this.#isDeleted = true;
    await this.#lodging.store.remove(this.id);
    this.#lodging.emit({ type: 'deleted', chat: this.id });
  }

  async #reset(phone: LivePhone): Promise<Device> {
    phone.custody.spoil('a reset of the app failed in between');
    const device = await phone.connect({ resets: true, isFurther: phone !== this.phone });
    this.#prepared.add(phone.name);
    phone.custody.pass(this.id);
    return device;
  }

  #taskOf(data: LiveTask): Task {
    const { venue, store } = this.#lodging;
    return new Task(data, {
      pictures: venue.pictures,
      keepPicture: (jpeg) => store.addPicture(this.id, jpeg),
      onGoal: (record) => this.goals.push(Object.assign(record, { task: data.id })),
      mask: (text) => this.secrets.mask(text),
      onChange: (task) => this.changed(task),
    });
  }
}
