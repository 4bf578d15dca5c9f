// Runs the chosen tasks again from a fresh app, as tasks of the chat.
import { abortable } from '../../core/abort.js';
import { quote } from '../../core/text.js';
import type { LiveChat } from '../engine/chat.js';
import type { Booking, Line } from '../engine/line.js';
import type { LivePhone } from '../engine/phone.js';
import type { Task } from '../engine/task.js';
import { RequestError, type Live } from '../live.js';
import { othersOf } from '../several/workflows.js';
import type { ChatStore } from '../store/store.js';
import { answersOf, isSameAnswer } from './answers.js';
import type { PreparedDraft, Review } from './draft.js';
import { repeat } from './repeat.js';
import { nameOf, type Turn } from './turn.js';

export interface Stage {
  store: ChatStore;
  phones: ReadonlyMap<string, LivePhone>;
  line: Line;
  subscribe: Live['subscribe'];
  /** Throws if the chat has been deleted, or live mode is ending. */
  expectOpen(chat: LiveChat): void;
}

/** One run of all the turns. */
interface Take {
  /** One for each turn. */
  tasks: Task[];
  failed: Task | undefined;
}

function unsaved(why: string): RequestError {
  return new RequestError('conflict', `Nothing was saved. ${why}`);
}

export class Rehearsal {
  readonly #chat: LiveChat;
  readonly #prepared: PreparedDraft;
  readonly #stage: Stage;

  constructor(chat: LiveChat, prepared: PreparedDraft, stage: Stage) {
    this.#chat = chat;
    this.#prepared = prepared;
    this.#stage = stage;
  }

  /** Resolves to the ids of the new tasks, or throws unless all pass. */
  async run(): Promise<string[]> {
    await this.#chat.logbook.routes.yieldToProject();
    const first = await this.#take();
    const { tasks, failed } = this.#forgetRoutesAfter(first) ? await this.#take() : first;
    if (!failed) return tasks.map(({ id }) => id);
    const { error } = failed.data;
    throw unsaved(error ? `From a fresh app, this failed: ${error.message}` : `${nameOf(failed.data)} was stopped.`);
  }

  /**
   * A route that the chat made may expect what a task that is left out had done, which a replay takes for a fault in
   * the app. Nobody has reviewed it yet, so the model may record it and those after it anew. False if none failed.
   */
  #forgetRoutesAfter({ tasks, failed }: Take): boolean {
    const at = failed?.data.status === 'failed' ? tasks.indexOf(failed) : -1;
    const turns = at === -1 ? [] : this.#prepared.turns.slice(at);
    const { routes } = this.#chat.logbook;
    if (!turns[0] || !routes.forget(turns[0].flows)) return false;
    routes.forget(turns.flatMap(({ flows }) => flows));
    return true;
  }

  /** The tasks join the line at once, so that none comes between them. */
  async #take(): Promise<Take> {
    const [chat, { line, phones }] = [this.#chat, this.#stage];
    const { turns } = this.#prepared;
    const others = turns.map(({ script }) => (script.kind === 'workflow' ? othersOf(script, phones) : []));
    this.#expectReady([chat.phone, ...others.flat()]);
    const reset = chat.add({ kind: 'reset', goal: 'Start over, to try the test' });
    const work = () => abortable(reset.signal, () => chat.startOver()).then(() => undefined);
    const bookings = turns.map((turn, at) => ({ ...this.#bookingOf(turn), others: others[at] }));
    for (const booking of [{ chat, task: reset, work }, ...bookings]) line.join(booking);
    const tasks = bookings.map(({ task }) => task);
    return { tasks, failed: await this.#firstToFail([reset, ...tasks]) };
  }

  #expectReady(phones: LivePhone[]): void {
    this.#stage.expectOpen(this.#chat);
    this.#chat.phone.expectTouchable('have its app reset');
    const taken = phones.find(({ helm }) => helm.isTaken);
    if (taken) throw unsaved(`The app has to be reset first. Hand the phone ${quote(taken.name)} back.`);
  }

  #bookingOf(turn: Turn): Booking {
    const chat = this.#chat;
    const { kind, goal, effort, files } = turn.task;
    const vars = this.#prepared.body.values.varsOf(turn);
    const task = chat.add({ kind, goal, effort, files });
    chat.scripts[task.id] = turn.script;
    chat.logbook.keepVars(task.id, vars);
    void this.#stage.store.keepFiles(chat.id, task.id, turn.files);
    const { signal } = task;
    return { chat, task, work: (own, others) => repeat(turn, { chat, stints: [own, ...others], vars, signal }) };
  }

  /** Resolves to the first that does not pass, once those after it are called off. */
  #firstToFail(tasks: Task[]): Promise<Task | undefined> {
    const { subscribe, line } = this.#stage;
    return new Promise((resolve) => {
      const unsubscribe = subscribe(() => {
        const failed = tasks.find(({ hasEnded, data }) => hasEnded && data.status !== 'passed');
        if (!failed && !tasks.every(({ hasEnded }) => hasEnded)) return;
        unsubscribe();
        const stopped = Promise.all(tasks.map((task) => task.stop('cancelled')));
        resolve(stopped.then(() => line.advance()).then(() => failed));
      });
    });
  }
}

function differenceOf(was: Turn, now: Turn): string | undefined {
  const answers = answersOf(now);
  const [other] = answersOf(was).flatMap(({ step, text }) => {
    const again = answers.find((answer) => answer.step === step)?.text ?? '';
    return isSameAnswer(text, again) ? [] : `answered ${quote(text)} before, and ${quote(again)} from a fresh app`;
  });
  return other;
}

/** Throws unless the rehearsal has done just what the drafted code says. */
export function expectAsDrafted({ turns }: PreparedDraft, again: Review): void {
  if (again.problems.length) throw unsaved(again.problems.join('\n'));
  if (again.gap) throw unsaved(`The goals passed, but not as a test would run them: ${again.gap}. Save again.`);
  for (const [at, was] of turns.entries()) {
    const difference = differenceOf(was, again.turns[at] ?? was);
    if (difference)
      throw unsaved(`${nameOf(was.task)} ${difference}. If that is right, save the tasks that have just run.`);
  }
}
