import type { Gesture } from '../../agent/companion/companion.js';
import { abortable } from '../../core/abort.js';
import { quote } from '../../core/text.js';
import type { Quote } from '../../model/model.js';
import { RequestError, type Answer, type Live, type SaveRequest, type TaskRequest } from '../live.js';
import { Saver } from '../save/saver.js';
import { expectNoneViewOnly, furtherPhones } from '../several/named.js';
import { Workflows } from '../several/workflows.js';
import type { Chat, ChatSummary, Draft, LiveEvent, LiveTask, Overview, Saved } from '../shapes.js';
import { replayPage } from '../store/replay.js';
import type { ChatStore } from '../store/store.js';
import type { Venue } from '../venue.js';
import { replyTo } from './answers.js';
import { Cap } from './cap.js';
import type { LiveChat } from './chat.js';
import { Dispatcher } from './dispatcher.js';
import { Goals } from './goals.js';
import { expectNoSignIn, Intake, givenVarsOf } from './intake.js';
import { Line } from './line.js';
import { overviewOf } from './overview.js';
import { LivePhone } from './phone.js';
import { Registry } from './registry.js';
import { Takeover } from './takeover.js';
import type { Stop } from './task.js';

export interface EngineParts {
  venue: Venue;
  store: ChatStore;
  /** The one that acts. Unset where none can be called. */
  model: Quote['model'] | undefined;
}

/** Checks each request, and hands it to the part whose job it is. */
export class Engine implements Live {
  readonly cap: Cap;
  readonly #parts: EngineParts;
  readonly #listeners = new Set<(event: LiveEvent) => void>();
  readonly #ending = new AbortController();
  readonly #registry: Registry;
  readonly #line: Line;
  readonly #goals: Goals;
  readonly #saver: Saver;
  readonly #workflows: Workflows;
  readonly #dispatcher: Dispatcher;
  readonly #takeovers = new Map<LivePhone, Takeover>();
  #closed: Promise<void> | undefined;

  constructor(parts: EngineParts) {
    const { venue, store, model } = (this.#parts = parts);
    const announce = () => this.#emit({ type: 'overview', overview: this.overview() });
    const phones = new Map(venue.berths.map((berth) => [berth.name, new LivePhone(berth, announce)]));
    this.cap = new Cap(venue.around.limits.purse, model, announce);
    this.#registry = new Registry({ venue, store, phones, emit: (event) => this.#emit(event) });
    this.#line = new Line(venue, {
      onDone: () => this.cap.check(),
      onEnd: ({ chat, task }) => this.#dispatcher.followUp(chat, task),
    });
    this.#goals = new Goals(this.#line, store);
    this.#workflows = new Workflows({ venue, store, phones, line: this.#line, onSpent: () => this.cap.check() });
    this.#dispatcher = new Dispatcher({ berths: venue.berths, goals: this.#goals, workflows: this.#workflows });
    this.#saver = new Saver({
      venue,
      store,
      phones,
      line: this.#line,
      subscribe: (listener) => this.subscribe(listener),
      expectOpen: ({ id }) => {
        this.#expectOpen();
        this.#registry.chat(id);
      },
    });
  }

  overview(): Overview {
    const phones = this.#registry.phones.map(({ summary }) => summary);
    return overviewOf(this.#parts.venue, { phones, model: this.#parts.model?.name, capped: this.cap.notice });
  }

  subscribe(listener: (event: LiveEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  chats(): ChatSummary[] {
    return this.#registry.chats.map(({ summary }) => summary);
  }

  chat(id: string): Chat {
    return structuredClone(this.#registry.chat(id).stored.chat);
  }

  async openChat(phone: string): Promise<Chat> {
    this.#expectOpen();
    return this.chat(this.#registry.admit(this.#registry.draftChat(this.#registry.phone(phone))).id);
  }

  async deleteChat(id: string): Promise<void> {
    this.#expectOpen();
    const chat = this.#registry.chat(id);
    this.#registry.forget(chat);
    await this.#stop([chat], 'cancelled');
    for (const takeover of this.#takeovers.values()) await takeover.leave(chat);
    await chat.delete();
  }

  async startOver(id: string): Promise<LiveTask> {
    this.#expectOpen();
    const chat = this.#registry.chat(id);
    chat.phone.expectTouchable('have its app reset');
    if (this.#parts.venue.pause)
      throw new RequestError('conflict', 'The app is not reset in a paused test, which goes on from this screen.');
    const task = chat.add({ kind: 'reset', goal: 'Start over' });
    this.#line.join({ chat, task, work: () => abortable(task.signal, () => chat.startOver()).then(() => undefined) });
    return task.snapshot;
  }

  async picture(id: string, name: string): Promise<Buffer> {
    const jpeg = await this.#parts.store.picture(this.#registry.chat(id).id, name);
    if (jpeg) return jpeg;
    throw new RequestError('unknown', `The chat has no picture ${quote(name)}. Retention may have removed it.`, 'name');
  }

  async replay(id: string): Promise<string> {
    return replayPage(this.#registry.chat(id).stored, this.#parts.store);
  }

  async draft(id: string, request: SaveRequest): Promise<Draft> {
    return this.#saver.draft(this.#registry.chat(id), request);
  }

  async save(id: string, request: SaveRequest): Promise<Saved> {
    this.#expectOpen();
    return this.#saver.save(this.#registry.chat(id), request);
  }

  async start(request: TaskRequest): Promise<LiveTask> {
    this.#expectOpen();
    const registry = this.#registry;
    const { chat: id, phone, goal, files = [] } = request;
    const chat = id === undefined ? registry.draftChat(registry.phone(phone)) : registry.chatOn(id, phone);
    chat.phone.expectTouchable('be given a goal');
    const given = givenVarsOf(request, chat);
    const intake = new Intake(chat, this.#parts.venue, given);
    intake.goal(goal, 'goal');
    intake.files(files);
    const phones = furtherPhones(request, chat.phone.name, this.#parts.venue.berths);
    chat.vars.add(given);
    chat.secrets.add(given);
    return this.#dispatcher.begin(registry.admit(chat), { goal, files, effort: request.effort, phones }).snapshot;
  }

  task(id: string): LiveTask {
    return this.#registry.task(id).task.snapshot;
  }

  async steer(id: string, text: string): Promise<LiveTask> {
    this.#expectOpen();
    const { chat, task } = this.#registry.task(id);
    if (task.hasEnded || task.wasStopped)
      throw new RequestError('conflict', 'The task has ended, and reads no more. Send this as a new goal.');
    expectNoSignIn(chat);
    const phone = this.#dispatcher.addressee(task, text);
    const card = phone === undefined ? task.cards.open : task.cards.openOn(phone);
    if (card?.kind === 'question') return this.answer(id, { text }, card.id);
    if (task.cards.open?.kind === 'plan') return this.answer(id, { choice: 'change', text });
    new Intake(chat, this.#parts.venue).goal(text, 'text');
    if (task.data.kind === 'workflow') expectNoneViewOnly(text, this.#parts.venue.berths);
    task.inbox.say(text.trim(), phone);
    return task.snapshot;
  }

  async answer(id: string, answer: Answer, cardId?: string): Promise<LiveTask> {
    this.#expectOpen();
    const { chat, task } = this.#registry.task(id);
    const card = task.cards.awaiting(cardId);
    if (task.isDormant) chat.phone.expectTouchable('carry a goal on');
    if ('text' in answer) new Intake(chat, this.#parts.venue).expectVars(answer.text, 'text');
    const { words, addition } = replyTo(card, answer, chat);
    const onPlan = card.kind === 'plan' ? this.#workflows.replyTo(chat, task, answer) : undefined;
    const { isDormant } = task;
    if (isDormant) task.requeue();
    else if (addition) task.inbox.tell({ said: addition }, card.phone);
    task.cards.answer(card, answer, words);
    if (isDormant && addition) this.#goals.resume(chat, task, addition);
    onPlan?.();
    return task.snapshot;
  }

  async cancel(id: string): Promise<LiveTask> {
    const { task } = this.#registry.task(id);
    await task.stop('cancelled');
    this.#line.advance();
    return task.snapshot;
  }

  async connect(name: string): Promise<void> {
    this.#expectOpen();
    const phone = this.#registry.phone(name);
    // A task connects by itself, and must not have its session changed under it.
    if (!phone.task) await phone.connect();
  }

  async release(name: string): Promise<void> {
    const phone = this.#registry.phone(name);
    if (this.#parts.venue.pause) throw new RequestError('conflict', 'The paused test has this phone. Resume the test.');
    if (!phone.isFree)
      throw new RequestError('conflict', `The phone ${quote(name)} is in use. Stop its task or hand it back first.`);
    await phone.release();
  }

  async screen(name: string): Promise<Buffer | undefined> {
    return this.#registry.phone(name).feed.picture();
  }

  async takeOver(name: string, id?: string): Promise<void> {
    const registry = this.#registry;
    const phone = registry.phone(name);
    phone.expectTouchable('be taken over');
    const named = id === undefined || id === phone.task?.data.chat ? undefined : registry.chatOn(id, name);
    const chatOf = () => {
      const wanted = phone.task?.data.chat ?? named?.id ?? phone.custody.chat;
      const chat = registry.chats.find((each) => each.id === wanted);
      // A chat of another phone has this one only while its workflow runs.
      return chat && (phone.task || chat.phone === phone) ? chat : registry.admit(registry.draftChat(phone));
    };
    await this.#takeoverOf(phone).begin(chatOf);
  }

  async gesture(name: string, gesture: Gesture): Promise<void> {
    const phone = this.#registry.phone(name);
    if (gesture.do !== 'launch') phone.expectTouchable('be touched');
    await this.#takeoverOf(phone).gesture(gesture);
  }

  async handBack(name: string, note?: string): Promise<void> {
    const takeover = this.#takeoverOf(this.#registry.phone(name));
    const text = note?.trim() || undefined;
    await takeover.end(text, (chat) => text && new Intake(chat, this.#parts.venue).goal(text, 'note'));
  }

  resume(): void {
    const { pause } = this.#parts.venue;
    if (!pause) throw new RequestError('conflict', 'No test is paused, so there is nothing to resume.');
    pause.resume();
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    this.#ending.abort(new RequestError('conflict', 'Live mode is ending.'));
    this.cap.close();
    const stopped = this.#stop(this.#registry.chats, 'interrupted');
    await Promise.allSettled([stopped, ...this.#registry.phones.map((phone) => stopped.then(() => phone.release()))]);
    await Promise.all([...this.#takeovers.values()].map((takeover) => takeover.idle()));
    await this.#parts.store.close();
    this.#listeners.clear();
  }

  /** All are stopped before any has ended, so that none of them starts in another's place. */
  async #stop(chats: LiveChat[], how: Stop): Promise<void> {
    await Promise.all(chats.flatMap(({ tasks }) => tasks.map((task) => task.stop(how))));
    this.#line.advance();
  }

  #takeoverOf(phone: LivePhone): Takeover {
    this.#expectOpen();
    const takeover =
      this.#takeovers.get(phone) ??
      new Takeover(phone, {
        region: this.#parts.venue.around.region,
        signal: this.#ending.signal,
        carryOn: (chat, texts) => {
          // It may have been deleted while the hand-back waited for a gesture, and nobody could then see or stop a task of it.
          if (this.#registry.chats.includes(chat)) this.#dispatcher.carryOn(chat, texts);
        },
        onFree: () => this.#line.advance(),
      });
    this.#takeovers.set(phone, takeover);
    return takeover;
  }

  #expectOpen(): void {
    this.#ending.signal.throwIfAborted();
  }

  #emit(event: LiveEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
