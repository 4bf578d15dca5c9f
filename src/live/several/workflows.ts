import type { Addition } from '../../agent/companion/companion.js';
import { sentenceOf } from '../../agent/goal.js';
import { messageOf } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import type { LiveChat } from '../engine/chat.js';
import type { Order } from '../engine/goals.js';
import type { Line, Booking } from '../engine/line.js';
import type { LivePhone } from '../engine/phone.js';
import type { Task } from '../engine/task.js';
import { RequestError, type Answer } from '../live.js';
import type { ChatStore } from '../store/store.js';
import type { Venue } from '../venue.js';
import { runPlan } from './crew.js';
import { expectNoneViewOnly } from './named.js';
import { phonesAtWork, type Plan } from './plan.js';
import { answerOf, cardOf } from './present.js';
import { Proposal } from './proposal.js';

interface Parts {
  venue: Venue;
  store: ChatStore;
  phones: ReadonlyMap<string, LivePhone>;
  line: Line;
  /** A model has been asked outside of any turn. */
  onSpent: () => Promise<void>;
}

/** The phones that a plan needs beside the chat's own. They may have changed since it was made. */
export function othersOf(plan: Plan, phones: Parts['phones']): LivePhone[] {
  const names = phonesAtWork(plan).filter((name) => name !== plan.phones[0]);
  return names.map((name) => {
    const phone = phones.get(name);
    if (!phone)
      throw new RequestError('conflict', `The plan needs the phone ${quote(name)}, which is not in the pool now.`);
    phone.expectTouchable('be given a goal');
    return phone;
  });
}

/** Makes tasks of goals for several phones. Such a task has no phone until its plan is started, and then takes all at once. */
export class Workflows {
  readonly #parts: Parts;
  readonly #proposals = new WeakMap<Task, Proposal>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  start(chat: LiveChat, { goal, effort, files = [], phones = [] }: Order, place: { isNext: boolean }): Task {
    const task = chat.add({ kind: 'workflow', goal, effort, files: files.map(({ name }) => name) }, place);
    const sentence = sentenceOf({ kind: 'run', sentence: goal });
    const proposal = new Proposal({ chat, task }, { sentence, phones: [chat.phone.name, ...phones] });
    this.#proposals.set(task, proposal);
    void this.#parts.store.keepFiles(chat.id, task.id, files);
    void this.#propose(proposal, []);
    return task;
  }

  /** What follows from the answer to a plan card. It throws before anything has changed, so the card stays open. */
  replyTo(chat: LiveChat, task: Task, answer: Answer): () => void {
    const { venue, line, phones } = this.#parts;
    if ('choice' in answer && answer.choice === 'decline')
      return () => void task.stop('cancelled').then(() => line.advance());
    const proposal = this.#proposals.get(task) ?? Proposal.recall(chat, task);
    this.#proposals.set(task, proposal);
    if ('choice' in answer && answer.choice === 'change') {
      expectNoneViewOnly(answer.text, venue.berths);
      return () => void this.#propose(proposal, [chat.vars.wordsOf(answer.text.trim())]);
    }
    const others = othersOf(proposal.plan, phones);
    return () => line.join({ chat, task, others, work: this.#workOf(proposal) });
  }

  async #propose(proposal: Proposal, changes: Addition[]): Promise<void> {
    const { chat, task } = proposal;
    let fault: string | undefined;
    const work = async () => void (fault = await this.#draw(proposal, changes));
    // Where no plan comes of it, unread messages stay: as changes to a plan they must not run as goals.
    await task.carryOut(work, () => {
      if (task.data.status === 'passed') task.sleepOn(cardOf(proposal.plan, (text) => chat.secrets.mask(text), fault));
    });
    this.#parts.line.advance();
  }

  /** Resolves to why the changes could not be made, which leaves the earlier plan. Throws where there is none. */
  async #draw(proposal: Proposal, changes: Addition[]): Promise<string | undefined> {
    const { chat, task } = proposal;
    const { venue, onSpent } = this.#parts;
    const fault = await proposal
      .draw(changes, venue)
      .then(
        () => undefined,
        (error: unknown) => (changes.length ? messageOf(error) : Promise.reject(error)),
      )
      .finally(onSpent);
    task.signal.throwIfAborted();
    // What is said while the model plans is a change too, and may explain one that has failed.
    const news = task.inbox.read(undefined, (text) => chat.vars.wordsOf(text));
    const said = news.flatMap((each) => ('said' in each ? each.said : []));
    return said.length ? this.#draw(proposal, fault === undefined ? said : [...changes, ...said]) : fault;
  }

  #workOf(proposal: Proposal): Booking['work'] {
    const { chat, task, plan, vars } = proposal;
    chat.logbook.keepVars(task.id, vars);
    return async (own, others) => {
      const options = { effort: task.data.effort, files: await this.#parts.store.files(chat.id, task.id) };
      const stage = { chat, stints: [own, ...others], signal: task.signal, vars, options };
      return answerOf(plan, await runPlan(plan, { ...stage, onAmended: (step, goal) => proposal.amend(step, goal) }));
    };
  }
}
